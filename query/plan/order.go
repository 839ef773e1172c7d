package plan

import (
	"slices"
	"sync"

	"procreason/query/logic"
)

// ordering is the start of an order for a body.
type ordering struct {
	literals []int
	bound    logic.Bound
	done     literalSet
	Estimate
}

// literalSet is a set of a body's literals. It has room for the longest body, and for the literals that aggregates and
// rewritings add.
type literalSet [(logic.MaxGoals+logic.MaxArity)/64 + 1]uint64

func (s *literalSet) has(i int) bool { return s[i/64]>>(i%64)&1 != 0 }

func (s literalSet) with(i int) literalSet {
	s[i/64] |= 1 << (i % 64)
	return s
}

// extension is an ordering and one more literal. Most are dropped before they are worth making into orderings.
type extension struct {
	from *ordering
	next int
	done literalSet
	Estimate
}

// within holds the predicates whose procedures are being planned, and which can only be guessed at.
type within = *logic.Component

// beamWidth is the number of orderings kept at each length. It makes the search exact up to five calls.
const beamWidth = 12

// search is the scratch space of one body. Planning a call starts other searches, so there are several at a time.
type search struct {
	beams      [2][beamWidth]ordering
	extensions []extension
	choices    []int
}

var searches = sync.Pool{New: func() any { return new(search) }}

// order returns the cheapest order that it finds for a body, or false if the body cannot run from these bindings.
func (pl *Planner) order(r *logic.Rule, bound logic.Bound, open within) (ordering, bool) {
	s := searches.Get().(*search)
	defer searches.Put(s)
	beam, longer := s.beams[0][:1], s.beams[1][:0]
	beam[0].start(bound)
	width := max(1, min(beamWidth, 100/max(1, len(r.Body))))
	recursive := open != nil || slices.ContainsFunc(r.Body, func(l logic.Literal) bool {
		return l.Predicate != nil && l.Predicate.Kind == logic.Temporary
	})
	for range r.Body {
		s.extensions = s.extensions[:0]
		for i := range beam {
			s.choices = pl.choices(s.choices[:0], r, &beam[i])
			if recursive {
				s.choices = connected(s.choices, r, beam[i].bound)
			}
			for _, next := range s.choices {
				s.consider(pl.extend(r, &beam[i], next, open), width)
			}
		}
		if len(s.extensions) == 0 {
			return ordering{}, false
		}
		longer = longer[:len(s.extensions)]
		for i := range longer {
			longer[i].become(s.extensions[i], r)
		}
		beam, longer = longer, beam[:0]
	}
	best := beam[0]
	best.literals, best.bound = slices.Clone(best.literals), slices.Clone(best.bound)
	return best, true
}

// consider keeps the cheapest few extensions in order, and only one for each set of literals. Of equals the earlier wins.
func (s *search) consider(e extension, width int) {
	kept, total := s.extensions, e.total()
	at := len(kept)
	for at > 0 && kept[at-1].total() > total {
		at--
	}
	if at == width {
		return
	}
	gone := 0
	for gone < len(kept) && kept[gone].done != e.done {
		gone++
	}
	switch {
	case gone < at:
		return
	case gone == width:
		gone--
	case gone == len(kept):
		kept = append(kept, e)
	}
	copy(kept[at+1:], kept[at:gone])
	kept[at], s.extensions = e, kept
}

func (e Estimate) total() float64 { return e.Cost + e.Setup + e.Rows }

// choices puts into a buffer the literals that may come next. Tests go first, so that they guard the arithmetic that
// follows. A sum that only the head needs goes last, and any other as soon as it can.
func (pl *Planner) choices(buffer []int, r *logic.Rule, o *ordering) []int {
	for i := range r.Body {
		if l := &r.Body[i]; !o.done.has(i) && testsKind(l) && r.Ready(l, o.bound) {
			return append(buffer, i)
		}
	}
	calls, sum, last := buffer, -1, -1
	for i := range r.Body {
		switch l := &r.Body[i]; {
		case o.done.has(i) || !r.Ready(l, o.bound):
		case l.Predicate == nil && l.Kind != logic.Assign:
			return append(buffer, i)
		case l.Kind != logic.Assign:
			calls = append(calls, i)
		case sum < 0 && (o.bound[l.Args[0]] || usedElsewhere(r, i)):
			sum = i
		case last < 0:
			last = i
		}
	}
	if sum >= 0 {
		last = sum
		calls = slices.DeleteFunc(calls, func(i int) bool {
			l := &r.Body[i]
			return l.Kind == logic.Call && o.bound.Mask(l.Args) != logic.All(len(l.Args))
		})
	}
	switch {
	case len(calls) == 0 && last >= 0:
		return append(buffer, last)
	case r.AsWritten:
		return calls[:min(1, len(calls))]
	case pl.uses(JoinOrder):
		return calls
	}
	return firstJoined(calls, r, o.bound)
}

// testsKind reports whether a literal asks if a value is a number, which guards comparisons too.
func testsKind(l *logic.Literal) bool {
	p := l.Predicate
	return p != nil && p.Kind == logic.Computed && (p.Name == "number" || p.Name == "integer" || p.Name == "float")
}

// usedElsewhere reports whether another literal mentions the target of an assignment.
func usedElsewhere(r *logic.Rule, assignment int) bool {
	for i := range r.Body {
		if i != assignment && slices.Contains(r.Body[i].Args, r.Body[assignment].Args[0]) {
			return true
		}
	}
	return false
}

func (pl *Planner) extend(r *logic.Rule, o *ordering, next int, open within) extension {
	l := &r.Body[next]
	return extension{o, next, o.done.with(next), o.then(pl.estimate(l, o.bound.Mask(l.Args), open))}
}

// start empties an ordering, so that its memory can be used again.
func (o *ordering) start(bound logic.Bound) {
	*o = ordering{literals: o.literals[:0], bound: append(o.bound[:0], bound...), Estimate: Estimate{Rows: 1}}
}

// become overwrites an ordering with the one that an extension describes. That may be an extension of this very
// ordering.
func (o *ordering) become(e extension, r *logic.Rule) {
	o.literals, o.bound = append(append(o.literals[:0], e.from.literals...), e.next), append(o.bound[:0], e.from.bound...)
	o.done, o.Estimate = e.done, e.Estimate
	o.bound.Add(&r.Body[e.next])
}

// then returns the estimate for some steps and one more.
func (e Estimate) then(step Estimate) Estimate {
	calls := max(e.Rows, 0.2) // even where no rows are expected, what follows must be fit for the few that come
	return Estimate{Rows: min(calls*step.Rows, 1e30), Cost: min(e.Cost+calls*step.Cost, 1e40), Setup: min(e.Setup+step.Setup, 1e40)}
}

// estimate predicts one run of a literal.
func (pl *Planner) estimate(l *logic.Literal, given logic.Mask, open within) Estimate {
	tests := given == logic.All(len(l.Args))
	var e Estimate
	switch p := l.Predicate; {
	case p == nil && tests && l.Kind != logic.Differ:
		return Estimate{Rows: selectivity, Cost: 0.5}
	case p == nil:
		return Estimate{Rows: 1, Cost: 0.5}
	case p.Kind == logic.Temporary && tests:
		return Estimate{Rows: selectivity, Cost: lookupCost}
	case p.Kind == logic.Temporary || open != nil && p.Component == open || p.Kind == logic.Derived && !pl.mayTry(p, given):
		if e = (Estimate{Rows: 3, Cost: 10}); given == 0 {
			e = Estimate{Rows: 1e7, Cost: 1e7}
		}
	default:
		proc := pl.Procedure(p, given)
		if e = proc.Estimate; proc.Key == 0 {
			e.Setup, e.Cost = e.Setup+e.Cost, 1
		}
		e.Cost += e.Rows
	}
	if l.Kind == logic.Negate {
		e.Rows = 0.7
	}
	return e
}
