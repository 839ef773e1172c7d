package repl

import (
	"bufio"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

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
	out := output.NewAnswerWriter(s.out, s.format, output.AnswerColumns{Key: question.Key != "", Origin: len(question.Options) == 0, Explanation: true, Top: rankedProcesses})
	return errors.Join(out.Write(&answer), out.Close())
}

func isAnswerCommand(text string) bool {
	name, _, ok := statement{text: text}.command()
	return ok && name == "answer"
}

// isPastedQuestion reports whether an input of several lines is one :answer, with its options below the question.
func isPastedQuestion(input string) bool {
	first, rest, _ := strings.Cut(strings.TrimSpace(input), "\n")
	if !isAnswerCommand(first) || strings.Contains("\n"+rest, "\n:") {
		return false
	}
	alone, _ := reason.ParseQuestion(first)
	whole, _ := reason.ParseQuestion(input)
	return len(whole.Options) > len(alone.Options)
}

var optionStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[ \t]*(?:[-*•] |\(?[A-Ja-j1-9](?:\)|\. ?\pL| - ))`)
})

// optionFollows reports whether the next line of a script is an option of the :answer before it. It never waits for input.
func optionFollows(command string, script *bufio.Reader) bool {
	next, _ := script.Peek(script.Buffered())
	return isAnswerCommand(command) && optionStart().Match(next)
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
