package graph

import (
	"cmp"
	"strconv"
	"strings"

	"procreason/graph/vocab"
)

// Kind says what sort of value a Term is. The numbers are part of the store's format.
type Kind uint8

// The kinds of term.
const (
	KindAtom     Kind = iota // an IRI; any text
	KindString               // a plain string literal
	KindInt                  // an int64 in decimal
	KindFloat                // a float64, as Float spells it
	KindBlank                // a blank node; the text is its name without "_:"
	KindLiteral              // any other literal, spelled "text"@language or "text"^^<type>
	KindCompound             // a ground term or list of the language, in canonical spelling
)

// Term is a node or a value. Two terms are the same value exactly when they are ==.
type Term struct {
	Kind Kind
	Text string
}

// Atom returns the atom, or IRI, with this text.
func Atom(text string) Term { return Term{KindAtom, text} }

// String returns a string literal.
func String(text string) Term { return Term{KindString, text} }

// Blank returns the blank node with this name.
func Blank(name string) Term { return Term{KindBlank, name} }

// Compound returns a ground term or list, given in the language's canonical spelling.
func Compound(spelling string) Term { return Term{KindCompound, spelling} }

// Int returns an integer.
func Int(n int64) Term { return Term{KindInt, strconv.FormatInt(n, 10)} }

// Float returns a floating-point number. Its text always holds a point, as in 2.0 and 1.0e+21, unless it is infinite or NaN.
func Float(x float64) Term {
	format := byte('g')
	if size := max(x, -x); size >= 1e-4 && size < 1e15 {
		format = 'f'
	}
	text := strconv.FormatFloat(x, format, -1, 64)
	if !strings.ContainsAny(text, ".IN") {
		digits, _, _ := strings.Cut(text, "e")
		text = digits + ".0" + text[len(digits):]
	}
	return Term{KindFloat, text}
}

// Int returns the value of an integer.
func (t Term) Int() (int64, bool) {
	if t.Kind != KindInt {
		return 0, false
	}
	n, err := strconv.ParseInt(t.Text, 10, 64)
	return n, err == nil
}

// Float returns the value of a number, be it an integer or a float.
func (t Term) Float() (float64, bool) {
	if t.Kind != KindInt && t.Kind != KindFloat {
		return 0, false
	}
	x, err := strconv.ParseFloat(t.Text, 64)
	return x, err == nil
}

// compare orders terms as the dictionary does: by kind, then by bytes.
func (t Term) compare(u Term) int {
	if t.Kind != u.Kind {
		return cmp.Compare(t.Kind, u.Kind)
	}
	return strings.Compare(t.Text, u.Text)
}

// ID numbers a term within one snapshot. IDs start at 1 and stay below MaxID.
type ID uint32

// MaxID bounds every ID, which leaves the top bits free for callers' tags.
const MaxID ID = 1 << 30

// Key identifies a predicate.
type Key struct {
	Name  string
	Arity int
	// Builtin predicates have the IRI vocab.Prefix+Name.
	Builtin bool
}

// KeyOf returns the key of a predicate of the built-in vocabulary.
func KeyOf(p *vocab.Predicate) Key { return Key{Name: p.Name, Arity: len(p.Args), Builtin: true} }

// String spells the key as name/arity.
func (k Key) String() string { return k.Name + "/" + strconv.Itoa(k.Arity) }

func (k Key) compare(l Key) int {
	if c := cmp.Or(strings.Compare(k.Name, l.Name), cmp.Compare(k.Arity, l.Arity)); c != 0 || k.Builtin == l.Builtin {
		return c
	}
	if k.Builtin {
		return -1
	}
	return 1
}
