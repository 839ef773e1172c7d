package graph

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// exactDigits is the number of decimal digits that a float64 always keeps.
const exactDigits = 15

// integerRange returns the least and the greatest value of an XSD integer type, such as "byte".
func integerRange(kind string) (least, most float64, ok bool) {
	switch kind {
	case "integer":
		return math.Inf(-1), math.Inf(1), true
	case "long":
		return math.MinInt64, math.MaxInt64, true
	case "int":
		return math.MinInt32, math.MaxInt32, true
	case "short":
		return math.MinInt16, math.MaxInt16, true
	case "byte":
		return math.MinInt8, math.MaxInt8, true
	case "unsignedLong":
		return 0, math.MaxUint64, true
	case "unsignedInt":
		return 0, math.MaxUint32, true
	case "unsignedShort":
		return 0, math.MaxUint16, true
	case "unsignedByte":
		return 0, math.MaxUint8, true
	case "positiveInteger":
		return 1, math.Inf(1), true
	case "nonNegativeInteger":
		return 0, math.Inf(1), true
	case "negativeInteger":
		return math.Inf(-1), -1, true
	case "nonPositiveInteger":
		return math.Inf(-1), 0, true
	}
	return 0, 0, false
}

// xsdKind returns the name of an XSD datatype, or "". It also takes the short form xsd:integer, which Cayley writes.
func xsdKind(datatype string) string {
	for _, prefix := range []string{xsd, "xsd:"} {
		if kind, ok := strings.CutPrefix(datatype, prefix); ok {
			return kind
		}
	}
	return ""
}

// xsdNumber returns the float nearest to a literal, if XML Schema counts it as a number of that kind.
// Go's parser takes more than XML Schema does, such as "0x1p4" and "infinity", so the characters are checked first.
func xsdNumber(text, kind string) (float64, bool) {
	const digits = "+-0123456789"
	least, most, whole := integerRange(kind)
	var allowed bool
	switch {
	case whole:
		allowed = strings.Trim(text, digits) == ""
	case kind == "decimal":
		allowed = strings.Trim(text, digits+".") == ""
	case kind == "double" || kind == "float":
		allowed = strings.Trim(text, digits+".eE") == "" || text == "NaN" || strings.TrimLeft(text, "+-") == "INF"
	}
	if !allowed {
		return 0, false
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil && (!whole || least <= x && x <= most)
}

// numberTerm returns the integer or float for a literal, unless it is no number or that would lose digits.
func numberTerm(text, kind string) (Term, bool) {
	x, ok := xsdNumber(text, kind)
	switch {
	case !ok:
		return Term{}, false
	case kind == "double" || kind == "float":
		return Float(x), true
	case kind == "decimal":
		significant := strings.Trim(strings.Replace(text, ".", "", 1), "+-0")
		return Float(x), len(significant) <= exactDigits && (significant == "" || math.Abs(x) > 1e-300)
	}
	n, err := strconv.ParseInt(text, 10, 64)
	return Int(n), err == nil
}

// LongNumber returns the float nearest to a literal that is a number with too many digits for an integer or a float.
func (t Term) LongNumber() (float64, bool) {
	if t.Kind != KindLiteral || t.Text < firstLongNumber.Text || t.Text >= afterLongNumbers.Text {
		return 0, false
	}
	text, _, datatype := t.literalParts()
	return xsdNumber(text, xsdKind(datatype))
}

// A long number starts with a sign, a point or a digit, so in the dictionary's order it lies between these two terms.
var firstLongNumber, afterLongNumbers = Term{KindLiteral, `"+`}, Term{KindLiteral, `":`}

// Exact returns the value of an integer, a finite float or a long number, with no rounding. Other terms give nil.
func (t Term) Exact() *big.Rat {
	text := t.Text
	if _, long := t.LongNumber(); long {
		text, _, _ = t.literalParts()
	} else if x, ok := t.Float(); !ok {
		return nil
	} else if t.Kind == KindFloat {
		return new(big.Rat).SetFloat64(x)
	}
	exact, _ := new(big.Rat).SetString(text)
	return exact
}

// numberText spells an integer or a float as XML Schema wants it for a datatype.
func numberText(t Term, datatype string) string {
	if t.Kind == KindInt {
		return t.Text
	}
	if strings.Contains(t.Text, "e") && xsdKind(datatype) == "decimal" { // a decimal has no exponent
		x, _ := t.Float()
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return strings.TrimPrefix(strings.Replace(t.Text, "Inf", "INF", 1), "+")
}

// usualDatatype returns the datatype that a number has when no file gave it another, and "" for other terms.
func usualDatatype(t Term) string {
	switch t.Kind {
	case KindInt:
		return xsd + "integer"
	case KindFloat:
		return xsd + "double"
	}
	return ""
}
