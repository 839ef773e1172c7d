package syntax

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"procreason/graph"
)

// interpret replaces a token's spelling with what it stands for, or explains why it stands for nothing.
func (s *scanner) interpret(t *token) (err error) {
	switch t.rule {
	case "Variable":
		t.Kind = Variable
	case "Number":
		if letters := s.runAt(t.End, continuesName); letters != "" {
			return s.Errorf(Span{t.Start, t.End + len(letters)}, "%s is not a number", t.Name+letters).
				WithHint("write a number in plain decimals, and put a name that starts with a digit in single quotes")
		}
		if !readNumber(&t.Term) {
			return s.Errorf(t.Span, "this number is too large").WithHint("integers and floats have 64 bits; put an identifier in single quotes")
		}
	case "String":
		return s.stringOrLiteral(&t.Term)
	case "Functor", "Aggregator", "Atom":
		if t.isFunctor() {
			t.Name = t.Name[:len(t.Name)-1]
		}
		if t.Name[0] == '\'' {
			t.Name, err = s.unquote(Span{t.Start, t.Start + len(t.Name)})
		}
	case "Operator", "Comparator", "Sign", "Stray", "Comment":
		return s.lexicalFault(t)
	}
	return err
}

// readNumber gives a number its kind and its canonical spelling. It fails if the number does not fit in 64 bits.
func readNumber(t *Term) bool {
	if strings.ContainsAny(t.Name, ".eE") {
		x, err := strconv.ParseFloat(t.Name, 64)
		t.ValueKind, t.Name = graph.KindFloat, graph.Float(x).Text
		return err == nil
	}
	n, err := strconv.ParseInt(t.Name, 10, 64)
	t.ValueKind, t.Name = graph.KindInt, graph.Int(n).Text
	return err == nil
}

// stringOrLiteral reads "text", or an RDF literal: "text"@en or "text"^^<type>.
func (s *scanner) stringOrLiteral(t *Term) error {
	tag := t.Name[strings.LastIndexByte(t.Name, '"')+1:]
	text, err := s.unquote(Span{t.Start, t.End - len(tag)})
	switch {
	case tag == "":
		t.ValueKind, t.Name = graph.KindString, text
	case tag[0] == '^' && !strings.HasSuffix(tag, ">"):
		return s.Errorf(Span{t.End - len(tag), t.End}, "this type is not closed").WithHint(`write "text"^^<type>`)
	default:
		value := literal(text, tag)
		t.ValueKind, t.Name = value.Kind, value.Text
	}
	return err
}

// unquote returns the text between two quotes, with its escapes and doubled quotes undone.
func (s *scanner) unquote(at Span) (string, error) {
	special, rest := `\`+s.Text[at.Start:at.Start+1], s.Text[at.Start+1:at.End-1]
	var text strings.Builder
	for {
		i := strings.IndexAny(rest, special)
		if i < 0 {
			return text.String() + rest, nil
		}
		meaning, size := rest[i:i+1], 2
		if rest[i] == '\\' {
			meaning, size = escape(rest[i:])
		}
		if offset := at.End - 1 - len(rest) + i; size == 0 {
			return "", s.Errorf(Span{offset, offset + 1}, "unknown escape").WithHint(`write \\ for a backslash`)
		}
		text.WriteString(rest[:i] + meaning)
		rest = rest[i+size:]
	}
}

var simpleEscapes = map[byte]string{
	'n': "\n", 't': "\t", 'r': "\r", 'a': "\a", 'b': "\b", 'f': "\f", 'v': "\v", 'e': "\x1b", 's': " ",
	'\\': `\`, '\'': "'", '"': `"`, '`': "`", '\n': "",
}

// escape returns the meaning and the length of the escape that starts a text. The length is 0 if it has no meaning.
func escape(text string) (meaning string, size int) {
	letter, rest := text[1], text[2:]
	if meaning, ok := simpleEscapes[letter]; ok {
		return meaning, 2
	}
	digits, closer := "", 0
	switch {
	case letter == 'u' && len(rest) >= 4:
		digits = rest[:4]
	case letter == 'U' && len(rest) >= 8:
		digits = rest[:8]
	case letter == 'x':
		after := strings.TrimLeft(rest, "0123456789abcdefABCDEF")
		if digits = rest[:len(rest)-len(after)]; strings.HasPrefix(after, `\`) {
			closer = 1
		}
	}
	if code, err := strconv.ParseUint(digits, 16, 31); err == nil && utf8.ValidRune(rune(code)) {
		return string(rune(code)), 2 + len(digits) + closer
	}
	return "", 0
}
