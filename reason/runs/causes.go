package runs

import (
	"cmp"
	"context"

	"procreason/graph"
	"procreason/query"
)

// unexplained is the cause of a wrong case to which the rules give none.
const unexplained = "unexplained"

// FindCauses gives each wrong case its first cause by a program's cause/2, and reads cause_help/2 if there is one.
func (r *Run) FindCauses(ctx context.Context, program *query.Program) error {
	run, err := program.Start(ctx)
	if err != nil {
		return err
	}
	defer run.Close()
	each := func(text string, use func(key graph.Term, value string)) error {
		goal, err := program.Prepare(text)
		if err != nil {
			return err
		}
		rows, err := run.Query(goal)
		for i := 0; err == nil && i < rows.Len(); i++ {
			use(rows.Term(i, 0), rows.Term(i, 1).Text)
		}
		return err
	}
	err = each("cause(Case, Cause)", func(node graph.Term, cause string) {
		if c := r.CaseOf(node); c != nil && c.Wrong {
			c.Cause = cmp.Or(c.Cause, cause)
		}
	})
	for _, c := range r.Cases {
		if c.Wrong {
			c.Cause = cmp.Or(c.Cause, unexplained)
		}
	}
	r.CauseHelp = map[string]string{unexplained: "no rule gives a cause"}
	if err != nil || !program.Defines("cause_help", 2) {
		return err
	}
	return each("cause_help(Cause, Help)", func(cause graph.Term, help string) { r.CauseHelp[cause.Text] = help })
}
