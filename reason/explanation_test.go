package reason

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"procreason/ingest/english/words"
	"procreason/ingest/format/questions"
	"procreason/ingest/knowledge/library"
)

// TestFirstReasonHasItsStatedShare takes the first reason's words out of each question, and compares the leads.
func TestFirstReasonHasItsStatedShare(t *testing.T) {
	text, err := library.BuiltinText("changes-of-state")
	path := filepath.Join(t.TempDir(), "topic.txt")
	if err == nil {
		err = os.WriteFile(path, []byte(text), 0o644)
	}
	r, _ := Open(Options{Store: t.TempDir()})
	defer r.Close()
	if err == nil {
		err = r.Init(t.Context(), BuiltinNone)
	}
	if err == nil {
		_, err = r.Ingest(t.Context(), path)
	}
	if err != nil {
		t.Fatal(err)
	}
	ask := func(stem string) (Answer, map[string]float64) {
		options := []questions.Option{{Label: "A", Text: "melting"}, {Label: "B", Text: "condensation"}, {Label: "C", Text: "freezing"}}
		answer, err := r.Answer(t.Context(), Question{Stem: stem, Options: options}, AnswerOptions{Explain: true, Prove: true})
		if err != nil {
			t.Fatal(err)
		}
		scores := map[string]float64{}
		for _, option := range answer.Ranking {
			scores[option.Label] = option.Score
		}
		return answer, scores
	}
	for _, stem := range []string{
		"Drops gather on a cold mirror after a shower",
		"Butter goes soft and runny in a hot pan",
		"A pond gets a hard crust of ice on a winter night",
	} {
		answer, before := ask(stem)
		e, first, second := answer.Explanation, answer.Ranking[0].Label, answer.Ranking[1].Label
		gone := words.Content(e.Matches[0].Said)
		_, after := ask(strings.Join(slices.DeleteFunc(strings.Fields(stem), func(word string) bool {
			return slices.Contains(gone, words.Base(strings.ToLower(word)))
		}), " "))
		if lost := 1 - (after[first]-after[second])/(before[first]-before[second]); lost < 0.05 || math.Abs(lost-e.Matches[0].Share) > 0.02 {
			t.Errorf("%s: without %q the lead falls by %.2f, and the explanation says %.2f", stem, e.Matches[0].Said, lost, e.Matches[0].Share)
		}
		if e.Matches[len(e.Matches)-1].Share > e.Matches[0].Share || e.Objection == "" {
			t.Errorf("%s: the reasons are out of order, or the runner-up has none: %+v", stem, e)
		}
		for _, lines := range []int{1, 10, 70} {
			if got := strings.Count(e.Proof.Abridged(lines).String(), "\n"); got > lines || got < lines/2 {
				t.Errorf("%s: a proof abridged to %d lines has %d", stem, lines, got)
			}
		}
	}
}
