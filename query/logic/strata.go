package logic

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// maxLayers bounds a chain of predicates that call each other, since planning and evaluation recurse along it.
const maxLayers = 2000

// linker translates what a predicate needs and finds its recursive components, by Tarjan's algorithm.
type linker struct {
	stack []*Predicate
	place map[*Predicate]int
}

func link(p *Predicate) error {
	if p.linked {
		return nil
	}
	_, err := (&linker{place: map[*Predicate]int{}}).visit(p, 0)
	return err
}

// calls yields each literal of a predicate's rules that names a predicate.
func (p *Predicate) calls() iter.Seq2[*Rule, *Literal] {
	return func(yield func(*Rule, *Literal) bool) {
		for _, r := range p.Rules {
			for i := range r.Body {
				if r.Body[i].Predicate != nil && !yield(r, &r.Body[i]) {
					return
				}
			}
		}
	}
}

// visit returns the lowest place on the stack that a predicate leads to.
func (k *linker) visit(p *Predicate, depth int) (int, error) {
	if err := cmp.Or(p.unreadable, p.translate()); err != nil {
		return 0, err
	}
	own := len(k.stack)
	k.place[p], k.stack = own, append(k.stack, p)
	lowest, recursive := own, false
	for r, l := range p.calls() {
		reached, open := k.place[l.Predicate]
		if r.Source != nil && depth+l.Predicate.depth > maxLayers {
			return 0, r.Source.Errorf(l.Term.Span, "rules are nested more than %d deep", maxLayers).WithHint("use recursion in place of a long chain of predicates")
		}
		if !open && !l.Predicate.linked {
			var err error
			if reached, err = k.visit(l.Predicate, depth+1); err != nil {
				return 0, err
			}
		}
		if !l.Predicate.linked {
			lowest, recursive = min(lowest, reached), true
		}
	}
	if lowest < own {
		return lowest, nil
	}
	members := slices.Clone(k.stack[own:])
	k.stack = k.stack[:own]
	return own, finish(members, recursive)
}

// finish completes the predicates of one component, whose other callees are all linked.
func finish(members []*Predicate, recursive bool) error {
	perRun, endless, depth := false, false, 0
	for _, p := range members {
		perRun = perRun || p.Kind == Input
		for r, l := range p.calls() {
			if !l.Predicate.linked && (l.Kind == Negate || len(r.Aggregates) > 0) {
				return unstratified(p, r, l)
			}
			perRun, depth = perRun || l.Predicate.PerRun, max(depth, l.Predicate.depth)
			endless = endless || l.Predicate.Endless || recursive && l.Predicate.linked && !l.Predicate.Accepts(0)
		}
		for _, r := range p.Rules {
			endless = endless || recursive && slices.ContainsFunc(r.Body, func(l Literal) bool { return l.Kind == Assign })
		}
	}
	var component *Component
	if recursive {
		component = &Component{Members: members}
	}
	for _, p := range members {
		p.linked, p.PerRun, p.Endless, p.Component, p.depth = true, perRun, endless, component, depth+len(members)
		p.findPools()
	}
	return nil
}

func unstratified(p *Predicate, r *Rule, l *Literal) error {
	var names []string
	for _, member := range route(l.Predicate, p) {
		if !member.Hidden {
			names = append(names, member.String())
		}
	}
	last := names[len(names)-1]
	through, hint := "negation", `a rule may deny only what does not depend on it: split the predicate in two, or drop the \+`
	if l.Kind != Negate {
		through, hint = "an aggregate", "derive the rows with one recursive predicate, and aggregate them in another"
	}
	return r.Source.Errorf(l.Term.Span, "not stratified: %s depends on itself through %s, in the cycle %s -> %s",
		last, through, last, strings.Join(names, " -> ")).WithHint("%s", hint)
}

// route returns a shortest chain of calls between two predicates, with both ends.
func route(from, to *Predicate) []*Predicate {
	caller := map[*Predicate]*Predicate{from: nil}
	for queue := []*Predicate{from}; queue[0] != to; queue = queue[1:] {
		for _, l := range queue[0].calls() {
			if _, seen := caller[l.Predicate]; !seen {
				caller[l.Predicate], queue = queue[0], append(queue, l.Predicate)
			}
		}
	}
	var chain []*Predicate
	for p := to; p != nil; p = caller[p] {
		chain = append(chain, p)
	}
	slices.Reverse(chain)
	return chain
}
