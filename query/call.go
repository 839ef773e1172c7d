package query

import (
	"slices"

	"procreason/query/eval"
	"procreason/query/logic"
	"procreason/query/plan"
	"procreason/query/syntax"
	"procreason/query/tuple"
)

// call is a goal such as hypernym(dog, X): one predicate, whose arguments are numbers, stored terms and different named
// variables. Its answers are rows of that predicate, so no rule has to be made for it, which saves most of the time of
// a small query.
type call struct {
	procedure *plan.Procedure
	// key holds the constants.
	key []tuple.Value
}

// planCall plans the goal as a call, if it is one.
func (g *Goal) planCall() bool {
	p, args := g.program, g.term.Args
	if len(args) > logic.MaxArity {
		return false
	}
	var given logic.Mask
	var key []tuple.Value
	var columns []string
	for c := range args {
		if arg := &args[c]; arg.Kind == syntax.Variable && arg.Name[0] != '_' && !slices.Contains(columns, arg.Name) {
			columns = append(columns, arg.Name)
			continue
		}
		constant, ok := args[c].Ground()
		if !ok {
			return false
		}
		v, err := p.store.Value(constant)
		if v == 0 || err != nil {
			return false // the goal is planned as a rule, whose run looks the constant up again and reports any error
		}
		given, key = given|1<<c, append(key, v)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	predicate := p.logic.Called(g.term, given)
	if predicate != nil {
		g.Columns, g.call = columns, call{p.planner.Procedure(predicate, given), key}
	}
	return predicate != nil
}

func (c *call) answers(m *eval.Machine) []tuple.Value {
	rows := m.Matching(c.procedure, c.key)
	width, given := c.procedure.Predicate.Width(), c.procedure.Key
	switch {
	case given == 0:
		return rows
	case len(c.key) == width:
		return rows[:min(1, len(rows))]
	}
	size := len(rows) / width * (width - len(c.key))
	m.Borrow(8 * size)
	cells := make([]tuple.Value, 0, size)
	for ; len(rows) > 0; rows = rows[width:] {
		for column, v := range rows[:width] {
			if !given.Has(column) {
				cells = append(cells, v)
			}
		}
	}
	return cells
}
