package query

import (
	"slices"

	"procreason/query/eval"
	"procreason/query/logic"
	"procreason/query/plan"
	"procreason/query/syntax"
	"procreason/query/tuple"
)

// Goal is a planned query, which any number of runs may answer at once.
type Goal struct {
	// Columns names the goal's variables in order, but for those that start with _.
	Columns []string

	program *Program
	source  *syntax.Source
	term    *syntax.Term
	// call is set if the goal is a single call. Its rule is then made only when a proof or a plan needs it.
	call call
	rule *rule
	// order holds the sort keys that order_by gave.
	order []sortKey
	limit int // -1 for none
}

// rule is a goal as the body of a hidden predicate.
type rule struct {
	predicate *logic.Predicate
	procedure *plan.Procedure
	planner   *plan.Planner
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
	g := &Goal{program: p, source: source, limit: -1}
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

	if g.term = term; !g.planCall() {
		if err := g.planRule(); err != nil {
			return nil, err
		}
		rule := g.rule.predicate.Rules[0]
		for _, slot := range rule.Head {
			g.Columns = append(g.Columns, rule.Slots[slot].Name)
		}
	}
	return g, g.setOrder(keys)
}

func (g *Goal) planRule() error {
	p := g.program
	p.mu.Lock()
	defer p.mu.Unlock()
	if g.rule != nil {
		return nil
	}
	predicate, err := p.logic.Goal(g.source, g.term)
	if err == nil {
		planner := p.planner.ForGoal()
		g.rule = &rule{predicate, planner.Procedure(predicate, 0), planner}
	}
	return err
}

func (g *Goal) asRule() *rule {
	_ = g.planRule() // Prepare has checked the goal
	return g.rule
}

func (g *Goal) setOrder(keys []syntax.Term) error {
	for i := range keys {
		variable := &keys[i]
		if variable.Is("asc", 1) || variable.Is("desc", 1) {
			variable = &variable.Args[0]
		}
		column := slices.Index(g.Columns, variable.Name)
		if column < 0 || variable.Kind != syntax.Variable {
			return g.source.Errorf(variable.Span, "%s is not a column of this goal", variable).
				WithHint("order by asc(X) or desc(X), where X is one of the goal's named variables")
		}
		g.order = withKey(g.order, sortKey{column, keys[i].Is("desc", 1)})
	}
	return nil
}

// fullOrder sorts by the keys that were asked for, and then by the other columns from left to right.
func (g *Goal) fullOrder() []sortKey {
	order := slices.Clip(g.order)
	for column := range g.Columns {
		order = withKey(order, sortKey{column: column})
	}
	return order
}

func withKey(order []sortKey, key sortKey) []sortKey {
	if slices.ContainsFunc(order, func(k sortKey) bool { return k.column == key.column }) {
		return order
	}
	return append(order, key)
}

// answers returns the goal's rows, flat and in no set order.
func (g *Goal) answers(m *eval.Machine) []tuple.Value {
	if g.call.procedure != nil {
		return g.call.answers(m)
	}
	return m.Call(g.rule.procedure, nil)
}

// count returns the number of rows in some answers, or the goal's limit if that is less.
func (g *Goal) count(cells []tuple.Value) int {
	count := len(cells) / max(1, len(g.Columns))
	if g.limit >= 0 {
		return min(count, g.limit)
	}
	return count
}

// Plan describes how the goal will be evaluated.
func (g *Goal) Plan() string { return g.asRule().procedure.String() }
