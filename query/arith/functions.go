package arith

import (
	"cmp"
	"math"
)

// Function takes defined numbers. A function of one argument ignores the second.
type Function func(a, b Number) Number

// Lookup returns the function with a name and arity, or nil.
func Lookup(name string, arity int) Function {
	switch arity {
	case 1:
		return unary(name)
	case 2:
		return binary(name)
	}
	return nil
}

// Names lists the functions for a reader.
const Names = "+ - * / // mod rem div ** min max abs sign sqrt exp log log2 log10 sin cos tan atan tanh float integer round truncate floor ceiling"

func unary(name string) Function {
	switch name {
	case "-":
		return func(a, _ Number) Number { return subtract(Int(0), a) }
	case "+":
		return func(a, _ Number) Number { return a }
	case "abs":
		return func(a, _ Number) Number {
			if a.Float < 0 {
				return subtract(Int(0), a)
			}
			return a
		}
	case "sign":
		return func(a, _ Number) Number {
			sign := Int(int64(cmp.Compare(a.Float, 0)))
			sign.Kind = a.Kind
			return sign
		}
	case "float":
		return func(a, _ Number) Number { return Float(a.Float) }
	}
	if f := roundings[name]; f != nil {
		return func(a, _ Number) Number { return rounded(a, f) }
	}
	if f := realFunctions[name]; f != nil {
		return func(a, _ Number) Number { return Float(f(a.Float)) }
	}
	return nil
}

var roundings = map[string]func(float64) float64{
	"integer": math.Round, "round": math.Round, "truncate": math.Trunc, "floor": math.Floor, "ceiling": math.Ceil,
}

var realFunctions = map[string]func(float64) float64{
	"sqrt": math.Sqrt, "exp": math.Exp, "log": math.Log, "log2": math.Log2, "log10": math.Log10,
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "atan": math.Atan, "tanh": math.Tanh,
}

func rounded(a Number, round func(float64) float64) Number {
	if a.Kind == Integer {
		return a
	}
	if x := round(a.Float); x >= -1<<63 && x < 1<<63 {
		return Int(int64(x))
	}
	return Number{}
}

func binary(name string) Function {
	switch name {
	case "+":
		return Add
	case "-":
		return subtract
	case "*":
		return multiply
	case "/":
		return divide
	case "**", "^":
		return power
	case "log":
		return func(base, a Number) Number { return Float(math.Log(a.Float) / math.Log(base.Float)) }
	case "min":
		return extreme(-1)
	case "max":
		return extreme(1)
	case "//":
		return whole(func(a, b int64) int64 { return a / b })
	case "rem":
		return whole(func(a, b int64) int64 { return a % b })
	case "mod":
		return whole(func(a, b int64) int64 { return a - floorDivide(a, b)*b })
	case "div":
		return whole(floorDivide)
	}
	return nil
}

func integers(a, b Number) bool { return a.Kind == Integer && b.Kind == Integer }

// checked returns an integer result, unless it has overflowed. The estimate is the same calculation in floats, which
// cannot wrap around, so it is far from a result that has.
func checked(n int64, estimate float64) Number {
	if math.Abs(float64(n)-estimate) > 1<<62 {
		return Number{}
	}
	return Int(n)
}

// Add returns the sum of two defined numbers.
func Add(a, b Number) Number {
	if integers(a, b) {
		return checked(a.Int+b.Int, a.Float+b.Float)
	}
	return Float(a.Float + b.Float)
}

func subtract(a, b Number) Number {
	if integers(a, b) {
		return checked(a.Int-b.Int, a.Float-b.Float)
	}
	return Float(a.Float - b.Float)
}

func multiply(a, b Number) Number {
	if integers(a, b) {
		return checked(a.Int*b.Int, a.Float*b.Float)
	}
	return Float(a.Float * b.Float)
}

func divide(a, b Number) Number {
	if integers(a, b) && b.Int != 0 && a.Int%b.Int == 0 {
		return checked(a.Int/b.Int, a.Float/b.Float)
	}
	return Float(a.Float / b.Float)
}

func power(a, b Number) Number {
	if !integers(a, b) || b.Int < 0 {
		return Float(math.Pow(a.Float, b.Float))
	}
	result := Int(1)
	for n := b.Int; n > 0; n /= 2 {
		if a.Kind == Undefined || result.Kind == Undefined {
			return Number{}
		}
		if n%2 == 1 {
			result = multiply(result, a)
		}
		a = multiply(a, a)
	}
	return result
}

func extreme(side int) Function {
	return func(a, b Number) Number {
		if Compare(b, a) == side {
			return b
		}
		return a
	}
}

func floorDivide(a, b int64) int64 {
	if a%b != 0 && (a < 0) != (b < 0) {
		return a/b - 1
	}
	return a / b
}

func whole(f func(a, b int64) int64) Function {
	return func(a, b Number) Number {
		if !integers(a, b) || b.Int == 0 || a.Int == math.MinInt64 && b.Int == -1 {
			return Number{}
		}
		return Int(f(a.Int, b.Int))
	}
}
