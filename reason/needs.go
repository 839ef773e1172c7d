package reason

import (
	"fmt"
	"slices"

	"procreason/query/diag"
	"procreason/reason/steps"
)

// Failure is a step that cannot be done, since it Lacks the results of others.
type Failure struct {
	File  string
	Step  *steps.Step
	Lacks []*steps.Step
}

// Step returns the step with a number. Where several have it, "Task:number" or "line:N" says which.
func (p *Procedure) Step(number string) (*steps.Step, error) {
	var found []*steps.Step
	for _, s := range p.Steps {
		if number == s.Number || number == s.Task+":"+s.Number || number == fmt.Sprint("line:", s.Line) {
			found = append(found, s)
		}
	}
	switch len(found) {
	case 0:
		return nil, diag.At(p.File, 0, "there is no step %q", number).WithHint("reason steps lists the numbers")
	case 1:
		return found[0], nil
	}
	return nil, diag.At(p.File, 0, "%d steps have the number %q", len(found), number).
		WithHint("say which, as in %q or \"line:%d\"", found[0].Task+":"+found[0].Number, found[0].Line)
}

// Without returns the steps that fail if one is skipped, in order. The rules say the same in fails_without/3.
func (p *Procedure) Without(skipped *steps.Step) []Failure {
	var failures []Failure
	missing := map[*steps.Step]bool{skipped: true}
	for _, s := range p.Steps {
		lacks := slices.DeleteFunc(slices.Clone(s.Needs), func(needed *steps.Step) bool { return !missing[needed] })
		if len(lacks) > 0 && s != skipped {
			missing[s], failures = true, append(failures, Failure{p.File, s, lacks})
		}
	}
	return failures
}
