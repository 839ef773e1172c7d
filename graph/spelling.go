package graph

import (
	"encoding/hex"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cayleygraph/quad"

	"procreason/graph/vocab"
)

// This file spells terms in N-Quads so that every RDF parser takes them, and ReadTerm gets the same terms back.
// Cayley's own writer cannot do that: it escapes nothing in an IRI, and an atom may be any text.
const (
	// namePrefix makes an absolute IRI of a name that is none: 'water cycle' is <reason:name/water%20cycle>.
	namePrefix = vocab.Prefix + "name/"
	// escapedType is the datatype for what N-Quads cannot hold, such as a string that is not UTF-8. Its text is the
	// number of the term's kind, and then the term's text with percent escapes.
	escapedType = vocab.Prefix + "escaped"

	hexDigits = "0123456789ABCDEF"
)

// ReadTerm returns the term for a value in an RDF file. It is TermOf, but also undoes the spellings of an export.
// For a number it returns the datatype too, unless that is the one that an export would choose anyway.
func ReadTerm(value quad.Value) (t Term, datatype string) {
	switch v := value.(type) {
	case quad.IRI:
		return Atom(readName(string(v))), ""
	case quad.TypedString:
		if v.Type == escapedType && v.Value != "" {
			kind := Kind(v.Value[0] - '0')
			if text, err := url.PathUnescape(string(v.Value[1:])); err == nil && (kind == KindString || kind == KindLiteral || kind == KindCompound) {
				return Term{kind, text}, ""
			}
		}
		datatype = readName(string(v.Type))
		t = typedLiteral(string(v.Value), datatype)
		if usual := usualDatatype(t); usual == "" || usual == datatype {
			return t, ""
		}
		return t, datatype
	}
	return TermOf(value), ""
}

func readName(iri string) string {
	if escaped, ok := strings.CutPrefix(iri, namePrefix); ok {
		if name, err := url.PathUnescape(escaped); err == nil {
			return name
		}
	}
	return iri
}

// appendTerm spells a term. The datatype is for a number, and may be empty.
func appendTerm(out []byte, t Term, datatype string) []byte {
	switch usual := usualDatatype(t); {
	case t.Kind == KindAtom:
		return appendName(out, t.Text)
	case t.Kind == KindBlank && isBlankName(t.Text):
		return append(append(out, "_:"...), t.Text...)
	case t.Kind == KindBlank: // a blank node's name has no meaning, so any other will do
		return hex.AppendEncode(append(out, "_:x"...), []byte(t.Text))
	case usual != "" && datatype == "":
		out = append(append(out, '"'), numberText(t, usual)...)
		return append(append(append(out, `"^^<`...), usual...), '>')
	case usual != "":
		return appendTyped(out, numberText(t, datatype), datatype)
	case !isText(t.Text): // escaped below
	case t.Kind == KindString:
		return appendQuoted(out, t.Text)
	case t.Kind == KindCompound:
		return appendTyped(out, t.Text, compoundType)
	default:
		text, language, datatype := t.literalParts()
		if isLanguageTag(language) && taggedLiteral(text, language) == t {
			return append(out, t.Text...)
		} else if datatype != escapedType && typedLiteral(text, datatype) == t || MisspeltCompound(text) == t {
			return appendTyped(out, text, datatype)
		}
	}
	return appendTyped(out, string(appendPercentEscaped([]byte{'0' + byte(t.Kind)}, t.Text)), escapedType)
}

func appendTyped(out []byte, text, datatype string) []byte {
	return appendName(append(appendQuoted(out, text), "^^"...), datatype)
}

// appendName spells an atom, a predicate or a source. An absolute IRI stays as it is.
func appendName(out []byte, name string) []byte {
	if isAbsoluteIRI(name) && !strings.HasPrefix(name, namePrefix) {
		return appendIRI(out, name)
	}
	return append(appendPercentEscaped(append(out, "<"+namePrefix...), name), '>')
}

// appendPercentEscaped keeps the letters and digits of every script, and the marks that a path may hold.
func appendPercentEscaped(out []byte, text string) []byte {
	start := 0
	for i, r := range text {
		if isASCIILetter(r) || '-' <= r && r <= ':' || r == '_' || r == '@' || r >= utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			continue
		}
		_, size := utf8.DecodeRuneInString(text[i:])
		out, start = append(out, text[start:i]...), i+size
		for _, b := range []byte(text[i:start]) {
			out = append(out, '%', hexDigits[b>>4], hexDigits[b&15])
		}
	}
	return append(out, text[start:]...)
}

// appendIRI writes an IRI in angle brackets, with \u escapes for the characters that cannot stand there.
func appendIRI(out []byte, iri string) []byte {
	out, start := append(out, '<'), 0
	for i, r := range iri {
		if isBannedInIRI(r) || (r < ' ' || r > '~') && IsControl(r) {
			out, start = appendEscape(append(out, iri[start:i]...), r), i+utf8.RuneLen(r)
		}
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

// IsControl reports whether a terminal would obey a character and not show it. Such a character is
// escaped wherever a term is printed.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

func appendEscape(out []byte, r rune) []byte {
	return append(out, '\\', 'u', hexDigits[r>>12], hexDigits[r>>8&15], hexDigits[r>>4&15], hexDigits[r&15])
}
