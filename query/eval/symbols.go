package eval

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/query/arith"
	"procreason/query/tuple"
)

// Symbols converts between terms and values. Most numbers are their own values. A stored term's value is its ID, and
// any other term gets the next free number from graph.MaxID up.
type Symbols struct {
	store  *Store
	values map[graph.Term]tuple.Value
	terms  []graph.Term
	// free holds the numbers that sweep has taken back, and constants those that compiled rules hold.
	free      []tuple.Value
	constants map[tuple.Value]bool
	// bytes is what the symbols take.
	bytes int
	// owner is the machine whose memory budget pays for new symbols.
	owner *Machine
}

// symbolSize is roughly what a term costs beside its text.
const symbolSize = 96

// unboxed returns the value of a number that fits in a tuple.Value itself, and so needs no entry in a table.
func unboxed(t graph.Term) (tuple.Value, bool) {
	if n, ok := t.Int(); ok {
		return tuple.Int(n)
	}
	if x, ok := t.Float(); ok && !math.IsNaN(x) {
		return tuple.Float(x), true
	}
	return 0, false
}

// Value returns a term's value.
func (s *Symbols) Value(t graph.Term) tuple.Value {
	v, ok := unboxed(t)
	if ok {
		return v
	}
	if v, ok = s.values[t]; ok {
		return v
	}
	s.owner.Spend(symbolSize + len(t.Text))
	s.bytes += symbolSize + len(t.Text)
	s.owner.Borrow(len(t.Text))    // the text that was passed in stays until it is collected
	t.Text = strings.Clone(t.Text) // it may be a slice of a whole file
	if id := read(s.store.lookup(t)); id != 0 {
		v = tuple.Value(id)
	} else if n := len(s.free) - 1; n >= 0 {
		v, s.free = s.free[n], s.free[:n]
		s.terms[v-tuple.Value(graph.MaxID)] = t
	} else {
		v, s.terms = tuple.Value(graph.MaxID)+tuple.Value(len(s.terms)), append(s.terms, t)
	}
	put(&s.values, t, v)
	return v
}

// isOwn reports whether a value is a symbol that the store lacks.
func isOwn(v tuple.Value) bool { return v >= tuple.Value(graph.MaxID) && v.IsSymbol() }

// sweep forgets all symbols but the constants and those that some holder returns. Most others were words and phrases
// of one run's input. It returns the bytes that it has freed.
func (s *Symbols) sweep(holders []func() []tuple.Value) (freed int) {
	held := make([]bool, len(s.terms))
	for v := range s.constants {
		held[v-tuple.Value(graph.MaxID)] = true
	}
	for _, values := range holders {
		for _, v := range values() {
			if isOwn(v) {
				held[v-tuple.Value(graph.MaxID)] = true
			}
		}
	}
	clear(s.values)
	freed, s.bytes, s.free = s.bytes, 0, s.free[:0]
	for i, t := range s.terms {
		if v := tuple.Value(graph.MaxID) + tuple.Value(i); held[i] {
			s.values[t], s.bytes = v, s.bytes+symbolSize+len(t.Text)
		} else {
			s.terms[i], s.free = graph.Term{}, append(s.free, v)
		}
	}
	return freed - s.bytes
}

// Term returns a value's term, within Guard.
func (s *Symbols) Term(v tuple.Value) graph.Term { return read(s.ReadTerm(v)) }

// ReadTerm is Term for use outside Guard.
func (s *Symbols) ReadTerm(v tuple.Value) (graph.Term, error) {
	switch {
	case v < tuple.Value(graph.MaxID):
		return s.store.facts.Term(graph.ID(v))
	case v.IsSymbol():
		return s.terms[v-tuple.Value(graph.MaxID)], nil
	case v.IsInt():
		return graph.Int(v.Int()), nil
	}
	return graph.Float(v.Float()), nil
}

// Terms returns the terms of a row.
func (s *Symbols) Terms(row []tuple.Value) []graph.Term {
	terms := make([]graph.Term, len(row))
	for i, v := range row {
		terms[i] = s.Term(v)
	}
	return terms
}

// Number returns a value's number, which is undefined if it is none.
func (s *Symbols) Number(v tuple.Value) arith.Number {
	switch {
	case v.IsFloat():
		return arith.Number{Kind: arith.Real, Float: v.Float()}
	case v.IsInt():
		return arith.Int(v.Int())
	}
	return arith.Of(s.Term(v))
}

func (s *Symbols) numberValue(n arith.Number) tuple.Value {
	if n.Kind == arith.Real {
		return tuple.Float(n.Float)
	}
	if v, ok := tuple.Int(n.Int); ok {
		return v
	}
	return s.Value(graph.Term{Kind: graph.KindInt, Text: strconv.FormatInt(n.Int, 10)})
}

// Compare gives the standard order: numbers by size, a float before the equal integer; then other terms by kind
// and text; then NaN.
func (s *Symbols) Compare(a, b tuple.Value) int {
	switch {
	case a == b || a.IsInt() && b.IsInt() || s.OrdersByID(a, b):
		return cmp.Compare(a, b)
	case a.IsFloat() && b.IsFloat() && a.Float() != b.Float():
		return cmp.Compare(a.Float(), b.Float())
	case a.IsSymbol() && b.IsSymbol():
		if t, u := s.Term(a), s.Term(b); !isBoxedNumber(t) && !isBoxedNumber(u) {
			return CompareTexts(t, u)
		}
	}
	x, y := s.Number(a), s.Number(b)
	switch {
	case x.Kind == arith.Undefined:
		return 1
	case y.Kind == arith.Undefined:
		return -1
	case (x.Rounded || y.Rounded) && x.Float == y.Float:
		t, u := s.Term(a), s.Term(b)
		return cmp.Or(t.Exact().Cmp(u.Exact()), cmp.Compare(u.Kind, t.Kind), strings.Compare(t.Text, u.Text))
	}
	return cmp.Or(arith.Compare(x, y), cmp.Compare(b, a))
}

// isBoxedNumber reports whether a symbol's term is a number, which is then too large or too long for a tuple.Value.
func isBoxedNumber(t graph.Term) bool {
	_, long := t.LongNumber()
	return long || t.Kind == graph.KindInt
}

// IsNaN reports whether a value is NaN, the only float that is a symbol.
func (s *Symbols) IsNaN(v tuple.Value) bool { return v.IsSymbol() && s.Term(v).Kind == graph.KindFloat }

// OrdersByID reports whether two values, and all between them, are stored terms whose IDs are in the standard order.
// They can then be compared without reading their texts.
func (s *Symbols) OrdersByID(x, y tuple.Value) bool {
	return max(x, y) < tuple.Value(graph.MaxID) && s.store.shortcuts.InOrder(graph.ID(x), graph.ID(y))
}

// CompareTexts gives the standard order of two terms that are not numbers.
func CompareTexts(t, u graph.Term) int {
	switch {
	case t.Kind == u.Kind:
		return strings.Compare(t.Text, u.Text)
	case t.Kind == graph.KindFloat: // NaN
		return 1
	case u.Kind == graph.KindFloat:
		return -1
	}
	return cmp.Compare(t.Kind, u.Kind)
}
