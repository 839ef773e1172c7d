package query

import (
	"slices"

	"procreason/query/logic"
	"procreason/query/plan"
	"procreason/query/syntax"
	"procreason/query/tuple"
)

// Goal is a planned query, which any number of runs may answer at once.
type Goal struct {
	// Columns names the goal's variables in order, but for those that start with _.
	Columns []string

	predicate *logic.Predicate
	procedure *plan.Procedure
	order     []sortKey
	limit     int // -1 for none
}

type sortKey struct {
	column     int
	descending bool
}

// Prepare checks and plans a goal. As in SWI-Prolog, order_by([desc(X), asc(Y)], Goal) and limit(N, Goal) may stand around it.
func (p *Program) Prepare(text string) (*Goal, error) {
	source := syntax.NewSource("goal", text)
	term, err := syntax.ParseTerm(source)
	if err != nil {
		return nil, err
	}
	g := &Goal{limit: -1}
	if term.Is("limit", 2) && term.Args[1].Kind == syntax.Compound {
		count, _ := term.Args[0].Ground()
		n, ok := count.Int()
		if !ok || n < 0 {
			return nil, source.Errorf(term.Args[0].Span, "limit needs a number of rows").WithHint("write limit(10, Goal)")
		}
		g.limit, term = int(n), &term.Args[1]
	}
	var keys []syntax.Term
	if term.Is("order_by", 2) && term.Args[1].Kind == syntax.Compound {
		if keys = term.Args[:1]; keys[0].Kind == syntax.List {
			keys = keys[0].Args
		}
		term = &term.Args[1]
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	if g.predicate, err = p.logic.Goal(source, term); err != nil {
		return nil, err
	}
	g.procedure = p.planner.Goal(g.predicate)
	rule := g.predicate.Rules[0]
	for _, slot := range rule.Head {
		g.Columns = append(g.Columns, rule.Slots[slot].Name)
	}
	return g, g.setOrder(source, keys)
}

// setOrder sorts by the keys, and then by the other columns from left to right.
func (g *Goal) setOrder(source *syntax.Source, keys []syntax.Term) error {
	add := func(key sortKey) {
		if !slices.ContainsFunc(g.order, func(k sortKey) bool { return k.column == key.column }) {
			g.order = append(g.order, key)
		}
	}
	for _, key := range keys {
		variable := key
		if key.Is("asc", 1) || key.Is("desc", 1) {
			variable = key.Args[0]
		}
		column := slices.Index(g.Columns, variable.Name)
		if column < 0 || variable.Kind != syntax.Variable {
			return source.Errorf(variable.Span, "%s is not a column of this goal", &variable).
				WithHint("order by asc(X) or desc(X), where X is one of the goal's named variables")
		}
		add(sortKey{column, key.Is("desc", 1)})
	}
	for column := range g.Columns {
		add(sortKey{column: column})
	}
	return nil
}

// count returns the number of answers among the cells of the goal's procedure.
func (g *Goal) count(cells []tuple.Value) int {
	count := len(cells) / g.predicate.Width()
	if g.limit >= 0 {
		return min(count, g.limit)
	}
	return count
}

// Plan describes how the goal will be evaluated.
func (g *Goal) Plan() string { return g.procedure.String() }
