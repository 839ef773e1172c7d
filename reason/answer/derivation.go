package answer

import (
	"fmt"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english/words"
	"procreason/query/proof"
	"procreason/query/syntax"
)

// Step is one step of the chain of reasoning that gave an answer.
type Step struct {
	Words string `json:"words"`
	// From is what the step rests on, if anything. A sentence of the question's passage has no file, and a line of a process file no text.
	From *Sentence `json:"from,omitempty"`
}

// String gives the step and, on a line below, what it rests on.
func (s Step) String() string {
	switch {
	case s.From == nil:
		return s.Words
	case s.From.File == "":
		return fmt.Sprintf("%s\n    from the passage: \"%s\"", s.Words, s.From.Text)
	case s.From.Text == "":
		return fmt.Sprintf("%s\n    from %s:%d", s.Words, s.From.File, s.From.Line)
	}
	return fmt.Sprintf("%s\n    from \"%s\"  %s:%d", s.Words, s.From.Text, s.From.File, s.From.Line)
}

// Derivation returns the steps that derivation_step/5 gives for an option, in order. Of steps with one number it takes the first.
func (a *Attempt) Derivation(label string) (steps []Step, err error) {
	rows, err := a.ask("derivation_step", 5, "derivation_step(_, %s, N, Words, Source)", label)
	if err != nil {
		return nil, err
	}
	for i := range rows.Len() {
		number, words, source := rows.Term(i, 0), rows.Term(i, 1), rows.Term(i, 2)
		if i > 0 && number == rows.Term(i-1, 0) {
			continue
		}
		from, err := a.sentenceOf(source, "derivation_step", Node, graph.Atom(label), number, words, source)
		if err != nil {
			return nil, err
		}
		steps = append(steps, Step{Words: words.Text, From: from})
	}
	return steps, nil
}

// sentenceOf returns what the source of a derived fact stands for. The line of a process file is found in the fact's proof.
func (a *Attempt) sentenceOf(source graph.Term, predicate string, args ...graph.Term) (*Sentence, error) {
	switch source {
	case graph.String(""):
		return nil, nil
	case graph.String(source.Text):
		return &Sentence{Text: source.Text}, nil
	case graph.Atom("stated"):
		node, err := a.ProveBriefly(predicate, args...)
		if err != nil {
			return nil, err
		}
		return a.wordingOf(nearestStatement(node))
	}
	return a.storedSentence(source)
}

func (a *Attempt) storedSentence(node graph.Term) (*Sentence, error) {
	goal, err := a.scorer.program.Prepare(strings.ReplaceAll("text(@, Text), file(@, File), line(@, Line)", "@", syntax.Spell(node)))
	if err != nil {
		return nil, err
	}
	rows, err := a.Query(goal)
	if err != nil || rows.Len() == 0 {
		return nil, err
	}
	line, _ := rows.Term(0, 2).Int()
	return &Sentence{node.Text, rows.Term(0, 0).Text, rows.Term(0, 1).Text, int(line)}, nil
}

// wordingOf returns the place of a statement and, if it was read from running text, the sentence there that has its words.
func (a *Attempt) wordingOf(statement *proof.Node) (*Sentence, error) {
	if statement == nil {
		return nil, nil
	}
	place := &Sentence{File: statement.Origins[0].Source, Line: statement.Origins[0].Line}
	goal, err := a.scorer.program.Prepare(fmt.Sprintf("line(F, %d), file(F, %s), text(F, Text), frame(_, F)", place.Line, syntax.Spell(graph.String(place.File))))
	if err != nil {
		return nil, err
	}
	rows, err := a.Query(goal)
	if err != nil {
		return nil, err
	}
	most := 0
	for i := range rows.Len() {
		text, shared := rows.Term(i, 1).Text, 0
		for _, arg := range statement.Args {
			for _, word := range words.Content(arg.Text) {
				if slices.Contains(words.Content(text), word) {
					shared++
				}
			}
		}
		if shared > most {
			most, place.Frame, place.Text = shared, rows.Term(i, 0).Text, text
		}
	}
	return place, nil
}

// nearestStatement returns the statement or stage that stands nearest to the top of a proof.
func nearestStatement(top *proof.Node) *proof.Node {
	statements := append([]*vocab.Predicate{vocab.Stage, vocab.KindOf}, vocab.Statements...)
	seen := map[*proof.Node]bool{}
	for queue := []*proof.Node{top}; len(queue) > 0; queue = queue[1:] {
		node := queue[0]
		if seen[node] {
			continue
		}
		seen[node] = true
		if len(node.Origins) > 0 && slices.ContainsFunc(statements, func(p *vocab.Predicate) bool { return p.Name == node.Predicate }) {
			return node
		}
		queue = append(queue, node.Premises...)
	}
	return nil
}
