package reason

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"procreason/graph"
	"procreason/graph/vocab"
)

// A store with more sentences than a question may look at still answers from a small text in it, with options and without.
func TestALargeStoreAnswersFromASmallText(t *testing.T) {
	r, err := Open(Options{Store: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	if err := r.Init(t.Context(), BuiltinNone); err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	putFile(t, filepath.Join(dir, "lamp.md"), "# Lamp\n\nThe lamp is bright. The water of the lamp is kept in a copper tank. The cord is red.\n")
	putFile(t, filepath.Join(dir, "terms.md"), "# Key terms\n\nglurping: water leaks from a tank\n\nsnarfing: a cord heats a wire\n")
	if _, err := r.Ingest(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	// The lamp's file is made long too, by nodes that are no sentences.
	lamp := sortedRows(t, r, Query{Goal: `steps_read(File), ends_with(File, "lamp.md")`})[0]
	filler := graph.NewBatch("filler")
	for n := range 310_000 {
		node := graph.Atom(fmt.Sprint("filler ", n))
		filler.Add(vocab.Line, node, graph.Int(1))
		filler.Add(vocab.File, node, graph.String(lamp))
		filler.Add(vocab.Mentions, node, graph.Atom("water"))
	}
	if _, err := r.store.Commit(t.Context(), graph.Change{Put: []*graph.Batch{filler}}); err != nil {
		t.Fatal(err)
	}
	if drawn := sortedRows(t, r, Query{Goal: "sample(mentions, 2, water, 10, F)"}); len(drawn) < 10 || len(drawn) > 20 {
		t.Errorf("asked for 10 sentences, sample gave %d", len(drawn))
	}
	for text, want := range map[string]string{
		"Where is the water of the lamp kept?":              "copper tank",
		"A tank leaks its water. (A) snarfing (B) glurping": "glurping",
	} {
		question, err := ParseQuestion(text)
		if err != nil {
			t.Fatal(err)
		}
		answer, err := r.Answer(t.Context(), question, AnswerOptions{Explain: true})
		if err != nil {
			t.Fatal(err)
		}
		if choice, _ := answer.Choice(); !strings.Contains(choice.Text, want) {
			t.Errorf("%s: the answer is %q, want %q", text, choice.Text, want)
		}
	}
}
