package syntax

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"procreason/graph"
)

func constant(value graph.Term) token {
	return token{kind: constantToken, valueKind: value.Kind, text: value.Text}
}

func (s *scanner) number() (token, error) {
	start := s.at
	s.at++
	s.takeWhile(isDigit)
	whole := s.at
	if s.peek(0) == '.' && isDigit(rune(s.peek(1))) {
		s.at++
		s.takeWhile(isDigit)
	}
	if s.peek(0)|0x20 == 'e' {
		digit := 1
		if s.peek(1) == '+' || s.peek(1) == '-' {
			digit++
		}
		if isDigit(rune(s.peek(digit))) {
			s.at += digit
			s.takeWhile(isDigit)
		}
	}
	text := s.Text[start:s.at]
	if s.takeWhile(continuesName) != "" {
		return token{}, s.Errorf(Span{start, s.at}, "%s is not a number", s.Text[start:s.at]).
			WithHint("write a number in plain decimals, and put a name that starts with a digit in single quotes")
	}
	if s.at == whole {
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return constant(graph.Int(n)), nil
		}
	} else if x, err := strconv.ParseFloat(text, 64); err == nil {
		return constant(graph.Float(x)), nil
	}
	return token{}, s.Errorf(Span{start, s.at}, "this number is too large").
		WithHint("integers and floats have 64 bits; put an identifier in single quotes")
}

// stringOrLiteral reads "text", or an RDF literal: "text"@en or "text"^^<type>.
func (s *scanner) stringOrLiteral() (token, error) {
	text, err := s.quoted()
	start := s.at
	switch rest := s.Text[s.at:]; {
	case err != nil:
		return token{}, err
	case s.peek(0) == '@' && continuesName(rune(s.peek(1))):
		s.at++
		s.takeWhile(func(r rune) bool { return r == '-' || continuesName(r) })
	case strings.HasPrefix(rest, "^^<"):
		s.takeWhile(func(r rune) bool { return r != '>' && r != '"' && r != '\n' })
		if s.peek(0) != '>' {
			return token{}, s.Errorf(Span{start, s.at}, "this type is not closed").WithHint(`write "text"^^<type>`)
		}
		s.at++
	default:
		return constant(graph.String(text)), nil
	}
	return constant(graph.Term{Kind: graph.KindLiteral, Text: `"` + text + `"` + s.Text[start:s.at]}), nil
}

func (s *scanner) quoted() (string, error) {
	start, quote := s.at, s.Text[s.at]
	var unescaped []byte
	s.at++
	for from := s.at; s.at < len(s.Text) && s.peek(0) != '\n'; {
		switch c := s.peek(0); {
		case c == quote && s.peek(1) == quote:
			unescaped = append(unescaped, s.Text[from:s.at+1]...)
			s.at += 2
			from = s.at
		case c == quote:
			s.at++
			if unescaped == nil {
				return s.Text[from : s.at-1], nil
			}
			return string(unescaped) + s.Text[from:s.at-1], nil
		case c == '\\':
			unescaped = append(unescaped, s.Text[from:s.at]...)
			text, err := s.escape()
			if err != nil {
				return "", err
			}
			unescaped, from = append(unescaped, text...), s.at
		default:
			s.at++
		}
	}
	return "", s.Errorf(Span{start, s.at}, "this quote is not closed on its line").
		WithHint(`close it with %c; inside it, write \%c for a quote and \n for a line break`, quote, quote)
}

var simpleEscapes = map[byte]string{
	'n': "\n", 't': "\t", 'r': "\r", 'a': "\a", 'b': "\b", 'f': "\f", 'v': "\v", 'e': "\x1b", 's': " ",
	'\\': `\`, '\'': "'", '"': `"`, '`': "`", '\n': "",
}

func (s *scanner) escape() (string, error) {
	start, letter := s.at, s.peek(1)
	s.at = min(s.at+2, len(s.Text))
	if text, ok := simpleEscapes[letter]; ok {
		return text, nil
	}
	digits := ""
	switch rest := s.Text[s.at:]; {
	case letter == 'u' && len(rest) >= 4:
		digits = s.take(4)
	case letter == 'U' && len(rest) >= 8:
		digits = s.take(8)
	case letter == 'x':
		digits = s.takeWhile(func(r rune) bool { return isDigit(r) || 'a' <= r|0x20 && r|0x20 <= 'f' })
		if s.peek(0) == '\\' {
			s.at++
		}
	}
	if code, err := strconv.ParseUint(digits, 16, 31); err == nil && utf8.ValidRune(rune(code)) {
		return string(rune(code)), nil
	}
	return "", s.Errorf(Span{start, start + 1}, "unknown escape").WithHint(`write \\ for a backslash`)
}
