package reason

import (
	"testing"

	"procreason/reason/answer"
)

func TestALessonInMemoryAloneJudgesKeys(t *testing.T) {
	r, err := Open(Options{Store: t.TempDir()})
	if err == nil {
		err = r.Init(t.Context(), BuiltinNone)
	}
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	lesson := Lesson{Name: "pots.md", Text: "# Pots\n\nGlaze makes a pot waterproof.\n"}
	for key, want := range map[string]answer.Verdict{"A": answer.Supported, "B": answer.Contradicted} {
		q, err := ParseQuestion("What makes a pot waterproof?\nA) glaze\nB) sand\nAnswer: " + key)
		if err != nil {
			t.Fatal(err)
		}
		got, err := r.Answer(t.Context(), q, AnswerOptions{Lesson: lesson, CheckKeys: true})
		if err != nil {
			t.Fatal(err)
		}
		if s := got.Support; s.Verdict != want || s.Sentence == nil || s.Sentence.File != "pots.md" || s.Sentence.Line != 3 {
			t.Errorf("key %s: got %+v from %+v, want %s from pots.md:3", key, s, s.Sentence, want)
		}
	}
	if sources, _ := r.Sources(t.Context()); len(sources) > 0 {
		t.Errorf("the lesson was stored: %v", sources)
	}
}
