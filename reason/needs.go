package reason

import (
	"context"
	"fmt"
	"sync"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/query"
	"procreason/query/diag"
	"procreason/reason/programs"
	"procreason/reason/rules"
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

// foundNeed gives the rules about order the needs that a procedure is known to have, so that they do not work them out again.
var foundNeed = &vocab.Predicate{Name: "found_need", Args: []string{"Step", "Earlier"}}

var orderRules = sync.OnceValues(func() (*query.Program, error) {
	text, _ := rules.Text("needs")
	files := []query.Source{{Name: "needs.dl", Text: text}, {Name: "found", Text: "step_needs(Step, Earlier) :- found_need(Step, Earlier)."}}
	return query.Compile(programs.WithBuiltins(nil, query.Options{Files: files, Inputs: append(vocab.All(), foundNeed)}))
})

// Without returns the steps that fail if one is skipped, in order, by the rule fails_without/3.
func (p *Procedure) Without(ctx context.Context, skipped *steps.Step) (failures []Failure, err error) {
	program, err := orderRules()
	if err != nil {
		return nil, err
	}
	needs := graph.NewBatch(p.File)
	for _, s := range p.Steps {
		for _, earlier := range s.Needs {
			needs.Add(foundNeed, graph.Int(int64(s.Order)), graph.Int(int64(earlier.Order)))
		}
	}
	run, err := program.Start(ctx, needs)
	if err != nil {
		return nil, err
	}
	defer run.Close()
	err = eachAnswer(program, run, fmt.Sprintf("fails_without(%d, Step, Lacking), Step \\= %[1]d", skipped.Order), func(row []graph.Term) {
		step := p.inPlace(row[0])
		if len(failures) == 0 || failures[len(failures)-1].Step != step {
			failures = append(failures, Failure{File: p.File, Step: step})
		}
		last := &failures[len(failures)-1]
		last.Lacks = append(last.Lacks, p.inPlace(row[1]))
	})
	return failures, err
}

// inPlace returns the step with a step_order.
func (p *Procedure) inPlace(order graph.Term) *steps.Step {
	n, _ := order.Int()
	return p.Steps[n-1]
}

// eachAnswer visits the answers to a goal, in order. The row is reused.
func eachAnswer(program *query.Program, run *query.Run, text string, visit func(row []graph.Term)) error {
	goal, err := program.Prepare(text)
	if err != nil {
		return err
	}
	rows, err := run.Query(goal)
	if err != nil {
		return err
	}
	row := make([]graph.Term, len(goal.Columns))
	for i := range rows.Len() {
		for column := range row {
			row[column] = rows.Term(i, column)
		}
		visit(row)
	}
	return nil
}
