package reason

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph/property"
	"procreason/ingest/format/questions"
	"procreason/ingest/knowledge/library"
)

func TestOrderAndKeyNeverMatter(t *testing.T) {
	const topic = "changes-of-state"
	text, err := library.BuiltinText(topic)
	if err != nil {
		t.Fatal(err)
	}
	path := t.TempDir() + "/" + topic + ".txt"
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	store, err := Open(Options{Store: t.TempDir()})
	if err == nil {
		err = store.Init(t.Context(), BuiltinNone)
	}
	if err == nil {
		_, err = store.Ingest(t.Context(), path)
	}
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	processes, _ := library.Read(path, text)
	var texts, sentences []string
	for _, p := range processes {
		texts, sentences = append(texts, p.Names()[0]), append(sentences, p.Frames[len(p.Frames)-1].Text)
	}
	for _, rules := range []string{"default", "bm25", "roles+bow"} {
		answerer, err := store.Answerer(t.Context(), AnswerOptions{Rules: rules})
		if err != nil {
			t.Fatal(err)
		}
		defer answerer.Close()
		ask := func(t *rapid.T, stem string, options []string, key string) (outcome []string) {
			q := Question{Stem: stem, Key: key}
			for i, text := range options {
				q.Options = append(q.Options, questions.Option{Label: string(rune('A' + i)), Text: text})
			}
			answer, err := answerer.Answer(t.Context(), q)
			if err != nil || len(answer.Warnings) > 0 {
				t.Fatal(err, answer.Warnings)
			}
			for _, option := range answer.Ranking {
				outcome = append(outcome, fmt.Sprint(option.Text, option.Score, option.Confidence))
			}
			return append(outcome, answer.Abstention)
		}
		property.Check(t, func(t *rapid.T) {
			stem := rapid.SampledFrom(append(sentences, "Which is NOT an example of melting?", "What does freezing make?")).Draw(t, "stem")
			options := rapid.SliceOfNDistinct(rapid.SampledFrom(slices.Concat(texts, sentences[:5])), 2, 5, strings.ToLower).Draw(t, "options")
			first, second := ask(t, stem, options, "A"), ask(t, stem, rapid.Permutation(options).Draw(t, "order"), "B")
			if !slices.Equal(first, second) {
				t.Fatalf("%s:\n%q\n%q", rules, first, second)
			}
		})
	}
}
