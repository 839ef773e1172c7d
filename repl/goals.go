package repl

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"procreason/query"
	"procreason/query/diag"
	"procreason/query/syntax"
	"procreason/reason"
	"procreason/repl/output"
)

// withGoal plans a goal over the store and the session's rules.
func (s *Session) withGoal(ctx context.Context, goal statement, use func(*query.Run, *query.Goal) error) error {
	q := reason.Query{Goal: goal.text, Rules: s.rules.sources(), Memory: s.memory}
	err := s.reasoner.Query(ctx, q, func(run *query.Run, planned *query.Goal) error {
		s.messages.Clear()
		return use(run, planned)
	})
	if fault, ok := errors.AsType[*diag.Error](err); ok && fault.File == "goal" && !s.interactive {
		fault.File, fault.Line = inputName, fault.Line+goal.line-1
	}
	return err
}

func (s *Session) ask(ctx context.Context, goal statement) error {
	err := s.withGoal(ctx, goal, func(run *query.Run, planned *query.Goal) error {
		rows, err := run.Query(planned)
		if err != nil {
			return err
		}
		if err := output.Answers(output.Stoppable(ctx, s.out), s.format, planned.Columns, rows, s.shown(rows.Len())); err != nil {
			return err
		}
		if len(planned.Columns) > 0 {
			s.countRows(rows.Len())
		}
		return nil
	})
	if fault, ok := errors.AsType[*diag.Error](err); ok && strings.HasPrefix(fault.Message, "unknown predicate") && isFact(goal) {
		fault.Hint += "\n  a fact on its own is a question; to state it, write :add " + strings.TrimSpace(goal.text)
	} else if ok && isEnglishQuestion(goal.text) {
		fault.Hint = "to ask in English, write :answer " + strings.TrimSpace(goal.text)
	}
	return err
}

func isEnglishQuestion(text string) bool {
	return strings.HasSuffix(strings.TrimSpace(text), "?") && !strings.ContainsAny(text, "(=")
}

// shown returns how many of some rows the limit lets through.
func (s *Session) shown(rows int) int { return min(rows, cmp.Or(s.limit, rows)) }

func (s *Session) countRows(rows int) {
	if s.shown(rows) < rows {
		s.say("... these are the first %d of %d rows; :limit off shows them all", s.shown(rows), rows)
	} else {
		s.confirm("%s", plural(rows, "row"))
	}
}

func isFact(st statement) bool {
	for c, err := range syntax.Clauses(st.source()) {
		if err == nil && c.Head != nil {
			_, ok := c.Fact()
			return ok
		}
	}
	return false
}

func (s *Session) why(ctx context.Context, goal statement) error {
	words := strings.Fields(goal.text)
	negated := len(words) > 1 && words[0] == "not"
	if negated {
		goal.text = strings.TrimSpace(strings.TrimPrefix(goal.text, "not"))
	}
	return s.withGoal(ctx, goal, func(run *query.Run, planned *query.Goal) error {
		explanation, err := run.Why(planned)
		if err != nil {
			return err
		}
		if negated && explanation.Holds {
			s.say("the goal does hold; this is why")
		}
		return output.Explanation(s.out, s.format, explanation)
	})
}

func (s *Session) plan(ctx context.Context, goal statement) error {
	return s.withGoal(ctx, goal, func(_ *query.Run, planned *query.Goal) error { return s.print(planned.Plan()) })
}
