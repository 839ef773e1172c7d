package repl

import (
	"context"
	"errors"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/query"
	"procreason/reason"
	"procreason/repl/output"
)

// rankedProcesses is the number of processes listed for a question without options.
const rankedProcesses = 10

func (s *Session) answer(ctx context.Context, text statement) error {
	question, err := reason.ParseQuestion(text.text)
	if err != nil {
		return err
	}
	own, err := s.rulesDefining(ctx, "score", 3)
	if err != nil {
		return err
	}
	answer, err := s.reasoner.Answer(ctx, question, reason.AnswerOptions{Rules: own.Name, RulesText: own.Text, Explain: true})
	if err != nil {
		return err
	}
	for _, warning := range answer.Warnings {
		s.say("warning: %s", warning)
	}
	s.messages.Clear()
	out := output.NewAnswerWriter(s.out, s.format, output.AnswerColumns{Key: question.Key != "", Explanation: true, Top: rankedProcesses})
	return errors.Join(out.Write(&answer), out.Close())
}

// rulesDefining returns the session's rules as one file if they define a predicate, and otherwise nothing.
func (s *Session) rulesDefining(ctx context.Context, name string, arity int) (joined query.Source, err error) {
	sources := slices.DeleteFunc(s.rules.sources(), func(f query.Source) bool { return f.Text == "" })
	if len(sources) == 0 {
		return joined, nil
	}
	err = s.reasoner.WithRules(ctx, s.rules.sources(), func(_ *graph.Snapshot, p *query.Program) error {
		if p.Defines(name, arity) {
			var names, texts []string
			for _, source := range sources {
				names, texts = append(names, source.Name), append(texts, source.Text)
			}
			joined = query.Source{Name: strings.Join(names, "+"), Text: strings.Join(texts, "\n")}
			s.confirm("using the %s/%d of %s", name, arity, joined.Name)
		}
		return nil
	})
	return joined, err
}
