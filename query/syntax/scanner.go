package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"
)

// token is one of the lexer's tokens, with what it stands for.
type token struct {
	// rule names the lexer's rule that matched.
	rule string
	// Term is a whole value, or else just a name and a place.
	Term
}

// isValue reports whether the token is a term by itself.
func (t *token) isValue() bool {
	switch t.rule {
	case "Variable", "Atom", "Number", "String":
		return true
	}
	return false
}

func (t *token) endsValue() bool { return t.isValue() || t.rule == "Close" }

func (t *token) isFunctor() bool { return t.rule == "Functor" || t.rule == "Aggregator" }

// literal returns the text by which the grammar can name the token: that of an operator, a bracket or a full stop.
func (t *token) literal() string {
	if t.isValue() || t.isFunctor() {
		return ""
	}
	return t.Name
}

// scanner runs the lexer over a source, a clause at a time.
type scanner struct {
	*Source
	at int
	// tokens ends with a Stop, which is empty at the end of the text.
	tokens []token
	// comment is the run of % lines that touches the current clause.
	comment Span
	// noShortcut makes the lexer read plain calls too, for the test that compares the two ways.
	noShortcut bool
}

// atEnd reports whether the current clause ends with the text, and not with a full stop.
func (s *scanner) atEnd() bool { return s.tokens[len(s.tokens)-1].Start == len(s.Text) }

// nextClause reads up to and including the next full stop or the end of the text.
//
// Go's regular expressions are several times faster on a short text, so the lexer is shown only as much as the clause
// is likely to take. If it finds no full stop there, it starts again with more.
func (s *scanner) nextClause() error {
	start := s.at
	for size := likelyLength(s.Text[start:]); ; size = 4*size + 256 {
		end := min(start+size, len(s.Text))
		s.at, s.tokens, s.comment = start, s.tokens[:0], Span{}
		if err := s.scan(end); end == len(s.Text) || err == nil && s.at < end {
			return err
		}
	}
}

// likelyLength measures a text to just past the first point that has a space after it and is not on a line of comment.
func likelyLength(text string) int {
	inComment := false
	for i := 0; i < len(text)-1; i++ {
		switch c := text[i]; {
		case c == '%' || c == '\n':
			inComment = c == '%' && (i == 0 || text[i-1] <= ' ')
		case c == '.' && !inComment && (text[i+1] <= ' ' || text[i+1] == '%') && i > 0 && !isSymbol(rune(text[i-1])):
			return i + 2
		}
		if i == 1<<12 {
			return i
		}
	}
	return len(text)
}

// scan adds the tokens from s.at to the first full stop, or to the end that it is given.
func (s *scanner) scan(end int) error {
	var definition *tokenizer
	var stream lexer.Lexer
	for from := 0; ; {
		for s.takePlainCall(end) {
			if stream = nil; s.tokens[len(s.tokens)-1].rule == "Stop" {
				return nil
			}
		}
		if definition == nil {
			definition = lexerFor(s.Text[s.at:end])
		}
		if stream == nil {
			from = s.at
			stream, _ = definition.LexString("", s.Text[from:end]) // it cannot fail
		}
		next, err := stream.Next()
		if err != nil {
			return err
		}
		s.at = from + next.Pos.Offset
		t := token{definition.names[-next.Type], Term{Name: next.Value, Span: Span{s.at, s.at + len(next.Value)}}}
		switch {
		case t.rule == "Comment" && t.Name != "/*":
			s.noteComment(t.Span)
			s.at = t.End
			continue
		case t.rule == "Stop" || t.rule == "EOF":
			s.at = min(s.at+1, end)
			s.tokens = append(s.tokens, token{"Stop", Term{Name: ".", Span: Span{t.Start, s.at}}})
			return nil
		case t.rule == "Signs": // the pattern had to take the comma or bracket too, so the lexer goes back for that
			t.rule, t.Name, stream = "Atom", strings.TrimRight(t.Name, " ,)]"), nil
			t.End = t.Start + len(t.Name)
		case t.rule == "Atom" && s.declares(t.Name): // the word is an operator, so a value is due again
			t.rule, stream = "Word", nil
		default:
			if err := s.interpret(&t); err != nil {
				return err
			}
		}
		s.at, s.tokens = t.End, append(s.tokens, t)
	}
}

// declares reports whether a word is the keyword of a directive such as ":- dynamic p/2".
func (s *scanner) declares(word string) bool {
	return len(s.tokens) == 1 && s.tokens[0].literal() == ":-" && prefixOperators[word] > 0
}

func (s *scanner) noteComment(line Span) {
	switch {
	case len(s.tokens) > 0 || s.Text[line.Start] != '%' || strings.TrimSpace(s.Text[s.lineStart(line.Start):line.Start]) != "":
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

// runAt returns the characters of one sort that start at an offset.
func (s *scanner) runAt(offset int, belongs func(rune) bool) string {
	rest := s.Text[offset:]
	return rest[:len(rest)-len(strings.TrimLeftFunc(rest, belongs))]
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isSymbol(r rune) bool { return strings.ContainsRune(signs, r) }

func startsVariable(r rune) bool { return r == '_' || unicode.IsUpper(r) || unicode.IsTitle(r) }

func continuesName(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || isDigit(r) || r == '_'
	}
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}
