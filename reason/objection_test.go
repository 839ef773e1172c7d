package reason

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"procreason/ingest/format/questions"
	"procreason/ingest/knowledge/library"
	"procreason/ingest/process"
)

// variedQuestions asks about each process in several ways, among rivals that are drawn at random and may repeat.
func variedQuestions(processes []process.Process) (asked []Question) {
	random := rand.New(rand.NewPCG(1, 2))
	ask := func(stem string, options ...string) {
		q := Question{Stem: stem}
		for i, text := range options {
			q.Options = append(q.Options, questions.Option{Label: string(rune('A' + i)), Text: text})
		}
		asked = append(asked, q)
	}
	example := func(p *process.Process) string { return p.Frames[len(p.Frames)-1].Text }
	for i := range processes {
		p, rival, other := &processes[i], &processes[random.IntN(len(processes))], &processes[random.IntN(len(processes))]
		name := p.Names()[0]
		ask(example(p), name, rival.Names()[0], other.Names()[0])
		ask(example(p), name, name, rival.Names()[0])
		ask(example(rival), name, other.Names()[0], []string{"all of the above", "none of these"}[i%2])
		ask("Which is an example of "+name+"?", example(p), example(rival))
		ask("Which is NOT a change of state?", name, rival.Names()[0], "melting")
		ask("What does "+name+" need?", "heat", "cooling", "vapor")
		ask("If there is more heat, "+name+" will", "increase", "decrease")
	}
	var events []string
	for i := range 14 {
		events = append(events, fmt.Sprintf("worker%c lifts crate%c", 'a'+i, 'a'+i))
	}
	inOrder := strings.Join(events, ", ")
	passage := "The " + strings.Join(events, ". The ") + "."
	slices.Reverse(events)
	ask("What is the correct order of events?", inOrder, strings.Join(events, ", "))
	asked[len(asked)-1].Passage = passage
	return asked
}

func TestExplanationsAreShortAndSayWhyTheRunnerUpLost(t *testing.T) {
	text, err := library.BuiltinText("changes-of-state")
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(err)
	path := filepath.Join(t.TempDir(), "topic.txt")
	must(os.WriteFile(path, []byte(text), 0o644))
	r, err := Open(Options{Store: t.TempDir()})
	must(err)
	defer r.Close()
	must(r.Init(t.Context(), BuiltinNone))
	_, err = r.Ingest(t.Context(), path)
	must(err)
	processes, err := library.Read(path, text)
	must(err)
	answerer, err := r.Answerer(t.Context(), AnswerOptions{Explain: true})
	must(err)
	defer answerer.Close()

	derived, weighed := 0, 0
	for _, q := range variedQuestions(processes) {
		answer, err := answerer.Answer(t.Context(), q)
		must(err)
		total := 0.0
		for _, option := range answer.Ranking {
			total += option.Confidence
		}
		if total > 1.0001 {
			t.Errorf("%s %v: the confidences add up to %.3f", q.Stem, q.Options, total)
		}
		if answer.Abstention != "" {
			continue
		}
		e := answer.Explanation
		if len(e.Steps) > 0 {
			derived++
		} else {
			weighed++
		}
		// The question takes one more line.
		if lines := strings.Count(e.String(), "\n"); lines > 24 {
			t.Errorf("%s %v: the explanation has %d lines", q.Stem, q.Options, lines)
		}
		if e.Objection == "" || strings.Contains(e.Objection, "scoring") || strings.Contains(e.Objection, "_") {
			t.Errorf("%s %v: the runner-up lost because %q", q.Stem, q.Options, e.Objection)
		}
	}
	if derived < 10 || weighed < 30 {
		t.Errorf("only %d derived and %d weighed answers were explained", derived, weighed)
	}
}
