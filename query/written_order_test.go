package query_test

import (
	"fmt"
	"strings"
	"testing"

	"procreason/query"
	"procreason/query/plan"
)

// The memory budget has room to remember apart/3 for a few pairs for each node, but not for all pairs.
func TestWrittenOrderAvoidsOnlyNeedlessProducts(t *testing.T) {
	const nodes = 2000
	var text strings.Builder
	for n := range nodes {
		fmt.Fprintf(&text, "node(%d, all). link(%d, %d).\n", n, n, n+1)
	}
	text.WriteString(`
		apart(A, B, D) :- D is B - A.
		offset(1).
		linked(A, B) :- node(A, _), node(B, _), apart(A, B, D), D > 0, link(A, B).
		next(A, B) :- node(A, Group), offset(Step), B is A + Step, node(B, Group), apart(A, B, D), D > 0.`)
	program := must(compile(text.String(), query.Options{Disable: plan.GoalDirection | plan.JoinOrder, Memory: 4 << 20}))
	for _, goal := range []string{"linked(A, B)", "next(A, B)"} {
		run := must(program.Start(t.Context()))
		if count, err := run.Count(must(program.Prepare(goal))); count != nodes-1 || err != nil {
			t.Errorf("%s has %d rows, with the error %v", goal, count, err)
		}
		run.Close()
	}
}

func TestAsWrittenFixesTheOrderOfCalls(t *testing.T) {
	var text strings.Builder
	for n := range 200 {
		fmt.Fprintf(&text, "left(%d). right(%d). link(%d, %d).\n", n, n, n, n+1)
	}
	text.WriteString("pair(A, B) :- left(A), right(B), link(A, B).\n")
	for directive, linkIsLast := range map[string]bool{"": false, ":- as_written(pair/2).": true} {
		program := must(compile(text.String()+directive, query.Options{}))
		goal := must(program.Prepare("pair(A, B)"))
		steps := goal.Plan()
		link := strings.LastIndex(steps, "link(")
		if last := link > strings.LastIndex(steps, "left(") && link > strings.LastIndex(steps, "right("); last != linkIsLast {
			t.Errorf("with %q the plan is\n%s", directive, steps)
		}
		run := must(program.Start(t.Context()))
		if count, err := run.Count(goal); count != 199 || err != nil {
			t.Errorf("with %q there are %d rows, and the error %v", directive, count, err)
		}
		run.Close()
	}
}
