package proof

import (
	"slices"

	"procreason/query/logic"
	"procreason/query/plan"
	"procreason/query/syntax"
	"procreason/query/tuple"
)

// The bounds on the explanation of a failure, which branches at every rule.
const (
	maxFailureDepth = 5
	maxFailures     = 100
)

// NoAnswer explains why a goal has no answer.
func (pr *Prover) NoAnswer(goal *logic.Predicate) *Node {
	r := goal.Rules[0]
	tried := pr.attempt(r, 0, nil, 0)
	if len(r.Body) == 1 {
		return pr.finish(tried.Premises[0])
	}
	text := r.Source.Slice(r.Clause.Span)
	return pr.finish(&Node{Kind: Missing, Goal: text, Premises: tried.Premises, Explanation: tried.others()})
}

func (n *Node) others() []string {
	if n.Omitted == 0 {
		return nil
	}
	return []string{"several values get this far; here is one"}
}

// missing explains why a predicate has no row that agrees with this one in the given columns.
func (pr *Prover) missing(p *logic.Predicate, given logic.Mask, row []tuple.Value, goal string, depth int) *Node {
	n := &Node{Kind: Missing, Goal: goal}
	// Where only the quotes are wrong, how far each rule got would lead away from that.
	if n.Explanation = pr.withOtherQuotes(p, given, row); n.Explanation != nil {
		return n
	}
	if p.Kind != logic.Derived {
		n.Explanation = pr.nearMisses(p, given, row)
		return n
	}
	n.Repeated = pr.asked[goal]
	if n.Cut = !n.Repeated && (depth >= maxFailureDepth || len(pr.asked) >= maxFailures); n.Cut || n.Repeated {
		return n
	}
	pr.asked[goal] = true
	n.Explanation = pr.instead(p, given&^p.Results, row)
	for _, r := range p.Rules {
		if r.Source == nil && r.Body[0].Predicate.Kind == logic.Derived {
			n.Explanation = append(n.Explanation, "no aggregate gives it")
		} else if r.Source == nil {
			n.Explanation = append(n.Explanation, "no fact says so")
		} else {
			tried := pr.attempt(r, given&r.Grouping(), row, depth+1)
			if n.Premises = append(n.Premises, tried); p.Hidden {
				tried.Rule = nil
			}
		}
	}
	n.Explanation = slices.Compact(n.Explanation)
	return n
}

// nearMisses shows what a relation of facts or a primitive has in place of a row.
func (pr *Prover) nearMisses(p *logic.Predicate, given logic.Mask, row []tuple.Value) []string {
	if p.Kind == logic.Computed {
		return pr.instead(p, p.Primitive.Inputs(), row)
	}
	lines := []string{"no fact says so"}
	if columns := given.Columns(); len(columns) > 1 {
		lines = append(lines, pr.instead(p, given&^(1<<columns[len(columns)-1]), row)...)
	}
	return lines
}

func (pr *Prover) instead(p *logic.Predicate, given logic.Mask, row []tuple.Value) (lines []string) {
	const shown = 3
	for other := range slices.Chunk(pr.matching(p, given, row), p.Width()) {
		if len(lines) == shown {
			return append(lines, "... and more")
		}
		if !p.Hidden {
			lines = append(lines, "what holds is "+syntax.SpellFact(p.Name, pr.m.Terms(other[:p.Arity])))
		}
	}
	return lines
}

// attempt finds the longest start of a rule's body that has a solution.
func (pr *Prover) attempt(r *logic.Rule, given logic.Mask, row []tuple.Value, depth int) *Node {
	n := &Node{Kind: Attempt, Rule: describe(r)}
	planned, key := pr.planner.Witness(r, given), logic.Pick(given, row)
	in := &instance{Rule: r}
	reached := len(planned.Steps)
	for ; reached >= 0; reached-- {
		pr.m.Solve(planned, reached, key, func(slots []tuple.Value) bool {
			if in.slots != nil {
				n.Omitted = 1
				return false
			}
			in.slots = slices.Clone(slots)
			return true
		})
		if in.slots != nil {
			break
		}
	}
	switch reached {
	case -1:
		n.Explanation = []string{"its head, " + r.Source.Slice(r.Clause.Head.Span) + ", does not match"}
	case len(planned.Steps):
		n.Explanation, n.Omitted = []string{"its body holds, but gives other values"}, 0
	default:
		bound := r.Given(given)
		for _, s := range planned.Steps[:reached] {
			bound.Add(s.Literal)
			n.Premises = append(n.Premises, pr.passed(in, s.Literal, bound))
		}
		n.Premises = append(n.Premises, pr.failed(in, &planned.Steps[reached], bound, depth))
	}
	return n
}

// passed names a goal that held on the way, without its proof.
func (pr *Prover) passed(in *instance, l *logic.Literal, bound logic.Bound) *Node {
	if l.Kind != logic.Call {
		return pr.held(in, l, 0)[0]
	}
	if l.Predicate.Kind != logic.Derived {
		return pr.node(pr.fact(l.Predicate, values(in.slots, l.Args)), 0)
	}
	if l.Predicate.Hidden {
		return &Node{Kind: Derived, Goal: l.Term.Format(pr.m.Speller(in.Rule, in.slots, bound))}
	}
	return pr.leaf(l.Predicate, values(in.slots, l.Args))
}

func (pr *Prover) failed(in *instance, s *plan.Step, bound logic.Bound, depth int) *Node {
	goal, row := s.Term.Format(pr.m.Speller(in.Rule, in.slots, bound)), values(in.slots, s.Args)
	switch s.Kind {
	case logic.Call:
		return pr.missing(s.Predicate, s.Given, row, goal, depth)
	case logic.Negate:
		for candidate := range slices.Chunk(pr.matching(s.Predicate, s.Given, row), s.Predicate.Width()) {
			if s.Matches(candidate, slices.Clone(in.slots)) {
				return &Node{Kind: Blocked, Goal: goal, Premises: pr.row(s.Predicate, candidate, depth)}
			}
		}
	}
	return &Node{Kind: False, Goal: goal}
}
