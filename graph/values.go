package graph

import (
	"strconv"
	"strings"
	"time"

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
		return taggedLiteral(string(v.Value), v.Lang)
	case quad.TypedString:
		return typedLiteral(string(v.Value), string(v.Type))
	}
	return String(quad.StringOf(value))
}

func taggedLiteral(text, language string) Term {
	return Term{KindLiteral, string(appendQuoted(nil, text)) + "@" + language}
}

func typedLiteral(text, datatype string) Term {
	if datatype == compoundType {
		return Compound(text)
	}
	kind := xsdKind(datatype)
	if kind == "string" {
		return String(text)
	}
	if number, ok := numberTerm(text, kind); ok {
		return number
	}
	return literalAsWritten(text, datatype)
}

func literalAsWritten(text, datatype string) Term {
	return Term{KindLiteral, string(appendIRI(append(appendQuoted(nil, text), "^^"...), datatype))}
}

// MisspeltCompound returns the literal whose type is <reason:term>, but whose text is no term of the language.
func MisspeltCompound(text string) Term { return literalAsWritten(text, compoundType) }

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
	text, language, datatype := t.literalParts()
	if language != "" {
		return quad.LangString{Value: quad.String(text), Lang: language}
	}
	typed := quad.TypedString{Value: quad.String(text), Type: quad.IRI(datatype)}
	if native, err := typed.ParseValue(); err == nil && TermOf(native) == t {
		return native
	}
	return typed
}

// literalParts takes a term of KindLiteral apart. It has either a language or a datatype.
func (t Term) literalParts() (text, language, datatype string) {
	quoted, _ := strconv.QuotedPrefix(t.Text) // Go reads each escape that appendQuoted and appendIRI write
	text, _ = strconv.Unquote(quoted)
	if language, ok := strings.CutPrefix(t.Text[len(quoted):], "@"); ok {
		return text, language, ""
	}
	datatype, _ = strconv.Unquote(`"` + strings.Trim(t.Text[len(quoted):], "^<>") + `"`)
	return text, "", datatype
}
