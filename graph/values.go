package graph

import (
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/cayleygraph/quad"

	"procreason/graph/vocab"
)

const (
	xsd          = "http://www.w3.org/2001/XMLSchema#"
	compoundType = vocab.Prefix + "term"
)

// TermOf returns the term for one of Cayley's values. A typed literal that spells a number becomes that number,
// unless digits would be lost; any other keeps its text and type.
func TermOf(value quad.Value) Term {
	switch v := value.(type) {
	case quad.IRI:
		return Atom(string(v))
	case quad.String:
		return String(string(v))
	case quad.BNode:
		return Blank(string(v))
	case quad.Int:
		return Int(int64(v))
	case quad.Float:
		return Float(float64(v))
	case quad.Bool:
		return typedLiteral(strconv.FormatBool(bool(v)), xsd+"boolean")
	case quad.Time:
		return typedLiteral(time.Time(v).UTC().Format(time.RFC3339Nano), xsd+"dateTime")
	case quad.LangString:
		return Term{KindLiteral, string(appendQuoted(nil, string(v.Value))) + "@" + v.Lang}
	case quad.TypedString:
		return typedLiteral(string(v.Value), string(v.Type.Full()))
	}
	return String(quad.StringOf(value))
}

func typedLiteral(text, datatype string) Term {
	const exactDigits = 15 // what a float64 always keeps
	switch datatype {
	case compoundType:
		return Compound(text)
	case xsd + "string":
		return String(text)
	case xsd + "integer", xsd + "long", xsd + "int", xsd + "short", xsd + "byte",
		xsd + "unsignedLong", xsd + "unsignedInt", xsd + "unsignedShort", xsd + "unsignedByte",
		xsd + "positiveInteger", xsd + "negativeInteger", xsd + "nonNegativeInteger", xsd + "nonPositiveInteger":
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return Int(n)
		}
	case xsd + "double", xsd + "float", xsd + "decimal":
		exact := datatype != xsd+"decimal" || len(strings.Trim(strings.Replace(text, ".", "", 1), "+-0")) <= exactDigits
		if x, err := strconv.ParseFloat(text, 64); err == nil && exact {
			return Float(x)
		}
	}
	return Term{KindLiteral, string(appendTyped(nil, text, datatype))}
}

// Value returns the term as one of Cayley's values.
func (t Term) Value() quad.Value {
	switch t.Kind {
	case KindAtom:
		return quad.IRI(t.Text)
	case KindBlank:
		return quad.BNode(t.Text)
	case KindInt:
		n, _ := t.Int()
		return quad.Int(n)
	case KindFloat:
		x, _ := t.Float()
		return quad.Float(x)
	case KindCompound:
		return quad.TypedString{Value: quad.String(t.Text), Type: compoundType}
	case KindLiteral:
		return literalValue(t)
	}
	return quad.String(t.Text)
}

func literalValue(t Term) quad.Value {
	quoted, _ := strconv.QuotedPrefix(t.Text) // the escapes written here are Go's as well
	text, _ := strconv.Unquote(quoted)
	if language, ok := strings.CutPrefix(t.Text[len(quoted):], "@"); ok {
		return quad.LangString{Value: quad.String(text), Lang: language}
	}
	datatype, _ := strconv.Unquote(`"` + strings.Trim(t.Text[len(quoted):], "^<>") + `"`)
	typed := quad.TypedString{Value: quad.String(text), Type: quad.IRI(datatype)}
	if native, err := typed.ParseValue(); err == nil && TermOf(native) == t {
		return native
	}
	return typed
}

// appendTerm spells a term in N-Quads. Cayley's own writer escapes nothing in an IRI, and an atom may be any text.
func appendTerm(out []byte, t Term) []byte {
	switch t.Kind {
	case KindAtom:
		return appendIRI(out, t.Text)
	case KindBlank:
		return append(append(out, "_:"...), t.Text...)
	case KindInt:
		return appendTyped(out, t.Text, xsd+"integer")
	case KindFloat:
		return appendTyped(out, strings.TrimPrefix(strings.Replace(t.Text, "Inf", "INF", 1), "+"), xsd+"double")
	case KindCompound:
		return appendTyped(out, t.Text, compoundType)
	case KindLiteral:
		return append(out, t.Text...)
	}
	return appendQuoted(out, t.Text)
}

func appendTyped(out []byte, text, datatype string) []byte {
	return appendIRI(append(appendQuoted(out, text), "^^"...), datatype)
}

// plainInIRI marks the bytes that need no closer look.
const plainInIRI = "" +
	"................................" + ".x.xxxxxxxxxxxxxxxxxxxxxxxxx.x.x" + // not space, ", < or >
	"xxxxxxxxxxxxxxxxxxxxxxxxxxxx.x.x" + ".xxxxxxxxxxxxxxxxxxxxxxxxxx...x." // not \, ^, `, {, | or }

func appendIRI(out []byte, iri string) []byte {
	out, start := append(out, '<'), 0
	for i, r := range iri {
		if r < utf8.RuneSelf && plainInIRI[r] == 'x' || r >= utf8.RuneSelf && !IsControl(r) {
			continue
		}
		out, start = appendEscape(append(out, iri[start:i]...), r), i+utf8.RuneLen(r)
	}
	return append(append(out, iri[start:]...), '>')
}

func appendQuoted(out []byte, text string) []byte {
	const special, letters = "\"\\\n\r\t", `"\nrt`
	out, start := append(out, '"'), 0
	for i, r := range text {
		if r != '"' && r != '\\' && !IsControl(r) {
			continue
		}
		out, start = append(out, text[start:i]...), i+len(string(r))
		if n := strings.IndexRune(special, r); n >= 0 {
			out = append(out, '\\', letters[n])
		} else {
			out = appendEscape(out, r)
		}
	}
	return append(append(out, text[start:]...), '"')
}

// IsControl reports whether a terminal would obey a character and not show it. Whatever spells out a term escapes these.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

func appendEscape(out []byte, r rune) []byte {
	const digits = "0123456789ABCDEF"
	return append(out, '\\', 'u', digits[r>>12], digits[r>>8&15], digits[r>>4&15], digits[r&15])
}
