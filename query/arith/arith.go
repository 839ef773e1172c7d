// Package arith does the language's arithmetic on 64-bit integers and floats, by SWI-Prolog's rules.
package arith

import (
	"cmp"
	"math"
	"math/big"

	"procreason/graph"
)

// Number is an integer, a finite float, or (the zero Number) undefined.
type Number struct {
	Kind Kind
	// Rounded is set for a literal with more digits than Float keeps. Only graph.Term.Exact tells two close ones apart.
	Rounded bool
	Int     int64
	Float   float64 // also set for an integer
}

// Kind says what a Number holds.
type Kind uint8

// The kinds of number.
const (
	Undefined Kind = iota
	Integer
	Real
)

// Int returns an integer.
func Int(n int64) Number { return Number{Kind: Integer, Int: n, Float: float64(n)} }

// Float returns a float, which is undefined unless it is finite.
func Float(x float64) Number {
	if x-x != 0 {
		return Number{}
	}
	if x == 0 {
		x = 0 // without a sign, or equal results would not join
	}
	return Number{Kind: Real, Float: x}
}

// Of returns a term's number, which is undefined if the term is none.
func Of(t graph.Term) Number {
	if n, ok := t.Int(); ok {
		return Int(n)
	}
	if x, ok := t.Float(); ok {
		return Float(x)
	}
	if x, ok := t.LongNumber(); ok {
		n := Float(x)
		n.Rounded = true
		return n
	}
	return Number{}
}

// Compare orders two defined numbers by size, exactly.
func Compare(a, b Number) int {
	switch {
	case a.Kind == Integer && b.Kind == Integer:
		return cmp.Compare(a.Int, b.Int)
	case a.Float != b.Float || a.Kind == b.Kind || math.Abs(a.Float) < 1<<53:
		return cmp.Compare(a.Float, b.Float)
	}
	return a.exact().Cmp(b.exact())
}

func (n Number) exact() *big.Float {
	if n.Kind == Integer {
		return new(big.Float).SetInt64(n.Int)
	}
	return big.NewFloat(n.Float)
}
