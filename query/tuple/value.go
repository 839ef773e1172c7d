// Package tuple holds rows of machine-word values: sets, indexes, and the budget that their memory comes from.
package tuple

import "math"

// Value is a constant in one word. Two values are the same constant exactly when they are ==. There are three ranges:
//
//	below 1<<48     a symbol: the number of a term in some table
//	the next 1<<48  an integer of up to 48 bits
//	the rest        a float's bits, plus 2<<48
type Value uint64

const (
	firstInt   = 1 << 48
	zeroInt    = firstInt + 1<<47
	firstFloat = 2 << 48
)

// Int returns an integer's value, unless it needs more than 48 bits.
func Int(n int64) (Value, bool) {
	v := Value(n) + zeroInt
	return v, v.IsInt()
}

// Float returns the value of a float that is not NaN.
func Float(x float64) Value { return Value(math.Float64bits(x)) + firstFloat }

// IsSymbol reports whether the value numbers a term.
func (v Value) IsSymbol() bool { return v < firstInt }

// IsInt reports whether the value is a small integer.
func (v Value) IsInt() bool { return v>>48 == 1 }

// IsFloat reports whether the value is a float.
func (v Value) IsFloat() bool { return v >= firstFloat }

// Int returns a small integer.
func (v Value) Int() int64 { return int64(v - zeroInt) }

// Float returns a float.
func (v Value) Float() float64 { return math.Float64frombits(uint64(v - firstFloat)) }
