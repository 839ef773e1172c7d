package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"procreason/graph"
)

type tokenKind uint8

const (
	endOfText tokenKind = iota
	fullStop
	constantToken
	variableToken
	functorToken // a name together with the "(" that touches it
	operatorToken
	bracketToken
)

type token struct {
	kind      tokenKind
	valueKind graph.Kind
	text      string // with quotes and escapes undone
	Span
}

func (t *token) is(kind tokenKind, text string) bool { return t.kind == kind && t.text == text }

// endsOperand reports whether an infix operator can follow the token.
func (t *token) endsOperand() bool {
	return t.kind == constantToken || t.kind == variableToken || t.is(bracketToken, ")") || t.is(bracketToken, "]")
}

// scanner cuts a source into tokens, a clause at a time.
type scanner struct {
	*Source
	at     int
	tokens []token
	// comment is the run of % lines that touches the current clause.
	comment Span
}

// clause reads up to and including the next full stop or the end of the text.
func (s *scanner) clause() error {
	s.tokens, s.comment = s.tokens[:0], Span{}
	for {
		if err := s.skipLayout(); err != nil {
			return err
		}
		start := s.at
		t, err := s.token()
		if err != nil {
			return err
		}
		t.Span = Span{start, s.at}
		s.tokens = append(s.tokens, t)
		if t.kind == fullStop || t.kind == endOfText {
			return nil
		}
	}
}

func (s *scanner) skipLayout() error {
	for s.at < len(s.Text) {
		rest := s.Text[s.at:]
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case r == '%':
			line, _, _ := strings.Cut(rest, "\n")
			size = len(line)
			s.noteComment(Span{s.at, s.at + size})
		case r == '/' && strings.HasPrefix(rest, "/*"):
			length := strings.Index(rest[2:], "*/")
			if length < 0 {
				return s.Errorf(Span{s.at, s.at + 2}, "this comment never ends").WithHint("close it with */")
			}
			size = length + 4
		case !isLayout(r):
			return nil
		}
		s.at += size
	}
	return nil
}

func isLayout(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' }

func (s *scanner) noteComment(line Span) {
	switch {
	case len(s.tokens) > 0 || strings.TrimSpace(s.Text[s.lineStart(line.Start):line.Start]) != "":
	case s.commentTouches(line.Start):
		s.comment.End = line.End
	default:
		s.comment = line
	}
}

func (s *scanner) commentTouches(offset int) bool {
	return s.comment.End > 0 && strings.Count(s.Text[s.comment.End:offset], "\n") == 1 &&
		strings.TrimSpace(s.Text[s.comment.End:offset]) == ""
}

func (s *scanner) afterOperand() bool {
	return len(s.tokens) > 0 && s.tokens[len(s.tokens)-1].endsOperand()
}

func (s *scanner) peek(ahead int) byte {
	if s.at+ahead < len(s.Text) {
		return s.Text[s.at+ahead]
	}
	return 0
}

func (s *scanner) take(size int) string {
	s.at += size
	return s.Text[s.at-size : s.at]
}

func (s *scanner) takeWhile(belongs func(rune) bool) string {
	for i, r := range s.Text[s.at:] {
		if !belongs(r) {
			return s.take(i)
		}
	}
	return s.take(len(s.Text) - s.at)
}

func (s *scanner) token() (token, error) {
	r, size := utf8.DecodeRuneInString(s.Text[s.at:])
	switch {
	case size == 0:
		return token{kind: endOfText}, nil
	case r == ',' || r == ';' || r == '|':
		return token{kind: operatorToken, text: s.take(1)}, nil
	case r == '(' || r == ')' || r == '[' || r == ']':
		return token{kind: bracketToken, text: s.take(1)}, nil
	case isDigit(r) || r == '-' && isDigit(rune(s.peek(1))) && !s.afterOperand():
		return s.number()
	case startsVariable(r):
		return token{kind: variableToken, text: s.takeWhile(continuesName)}, nil
	case unicode.IsLetter(r):
		return s.word(), nil
	case r == '\'':
		text, err := s.quoted()
		return s.name(text), err
	case r == '"':
		return s.stringOrLiteral()
	case r == '!':
		return s.name(s.take(1)), nil
	case r == '.' && s.stopsAt(s.at):
		return token{kind: fullStop, text: s.take(1)}, nil
	case isSymbol(r):
		return s.symbol()
	}
	err := s.Errorf(Span{s.at, s.at + size}, "unexpected character %q", r)
	if unicode.In(r, unicode.Pi, unicode.Pf) || r == '`' {
		return token{}, err.WithHint(`use straight quotes: 'an atom' or "a string"`)
	}
	return token{}, err.WithHint("put a name that holds it in single quotes")
}

// stopsAt reports whether the point at an offset ends a clause.
func (s *scanner) stopsAt(offset int) bool {
	r, size := utf8.DecodeRuneInString(s.Text[offset+1:])
	return size == 0 || r == '%' || isLayout(r) || strings.HasPrefix(s.Text[offset+1:], "/*")
}

func (s *scanner) name(text string) token {
	if s.peek(0) == '(' {
		s.at++
		return token{kind: functorToken, text: text}
	}
	return token{kind: constantToken, text: text}
}

func (s *scanner) word() token {
	text := s.takeWhile(continuesName)
	if !s.afterOperand() {
		declares := len(s.tokens) == 1 && s.tokens[0].is(operatorToken, ":-") && prefixOperators[text] > 0
		if declares && s.peek(0) != '(' {
			return token{kind: operatorToken, text: text}
		}
	} else if infixOperators[text].priority > 0 {
		return token{kind: operatorToken, text: text}
	}
	return s.name(text)
}

// symbol reads the longest operator, so that "X=-1" and "a:-\+b" need no spaces.
func (s *scanner) symbol() (token, error) {
	start := s.at
	run := s.takeWhile(isSymbol)
	next := strings.TrimLeft(s.Text[s.at:], " ")
	if !s.afterOperand() && next != "" && strings.IndexByte(",)]", next[0]) >= 0 {
		return token{kind: constantToken, text: run}, nil // as the * in modeb(*, ...)
	}
	if hint, ok := foreignOperators[run]; ok {
		return token{}, s.Errorf(Span{start, s.at}, "unknown operator %s", run).WithHint("%s", hint)
	}
	for size := min(len(run), 3); size > 0; size-- {
		if text := run[:size]; infixOperators[text].priority > 0 || prefixOperators[text] > 0 {
			s.at = start + size
			if !s.afterOperand() && (prefixOperators[text] == 0 || text == "-" || text == "+") { // as in =(a, b) and -(2)
				if t := s.name(text); t.kind == functorToken {
					return t, nil
				}
			}
			return token{kind: operatorToken, text: text}, nil
		}
	}
	err := s.Errorf(Span{start, s.at}, "unexpected %s", run)
	if run == "." {
		return token{}, err.WithHint("quote a name that holds a point, as in 'dog.n.01'; put a space after a clause's full stop")
	}
	return token{}, err.WithHint("put a name that holds such signs in single quotes")
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isSymbol(r rune) bool { return strings.ContainsRune(`+-*/\^<>=~:.?@#&$`, r) }

func startsVariable(r rune) bool { return r == '_' || unicode.IsUpper(r) || unicode.IsTitle(r) }

func continuesName(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || isDigit(r) || r == '_'
	}
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}
