package syntax

import (
	"slices"
	"strings"

	"procreason/graph"
)

// Most facts and goals are plain calls: a name with simple constants and variables, as in edge(a, "b", X). The lexer's
// regular expressions take several times as long over one as the shortcut in this file, which makes it a single token.
// Whatever the shortcut is not sure of, it leaves to the lexer, and a test holds the two to the same result.

// takePlainCall adds a plain call, and the comma, ":-" or full stop after it, if the text up to end starts with those.
func (s *scanner) takePlainCall(end int) bool {
	if n := len(s.tokens); s.noShortcut || n > 0 && !s.tokens[n-1].isOperator() {
		return false
	}
	start := s.at
	for start < end && isBlank(s.Text[start]) {
		start++
	}
	call, ok := s.plainCall(start, end)
	if !ok {
		return false
	}
	var next token
	switch rest, at := s.Text[call.End:end], call.End; {
	case strings.HasPrefix(rest, ","):
		next = token{"Comma", Term{Name: ",", Span: Span{at, at + 1}}}
	case len(rest) > 1 && rest[0] == '.' && isBlank(rest[1]):
		next = token{"Stop", Term{Name: ".", Span: Span{at, at + 1}}}
	case strings.HasPrefix(rest, " :-"):
		next = token{"Operator", Term{Name: ":-", Span: Span{at + 1, at + 3}}}
	default:
		return false
	}
	s.at, s.tokens = next.End, append(s.tokens, token{"Atom", call}, next) // to the grammar, it is as good as an atom
	return true
}

func (s *scanner) plainCall(start, end int) (call Term, ok bool) {
	text := s.Text[:end]
	at := wordEnd(text, start)
	if at == start || at == end || text[start] < 'a' || text[at] != '(' || slices.Contains(aggregateNames, text[start:at]) {
		return call, false
	}
	call = Term{Kind: Compound, Name: text[start:at]}
	args := make([]Term, 0, 16)
	for at < end && (text[at] == ',' || len(args) == 0) {
		for at++; at < end && text[at] == ' '; {
			at++
		}
		arg, ok := s.plainValue(text, at)
		if !ok {
			return call, false
		}
		args, at = append(args, arg), arg.End
	}
	call.Args, call.Span = slices.Clone(args), Span{start, at + 1}
	return call, at < end && text[at] == ')'
}

// plainValue reads an ASCII name or variable, a decimal number, or a quoted text with no escape.
func (s *scanner) plainValue(text string, start int) (t Term, ok bool) {
	if start == len(text) {
		return t, false
	}
	switch first := text[start]; {
	case first == '\'' || first == '"':
		inside, _, closed := strings.Cut(text[start+1:], text[start:start+1])
		if t = (Term{Name: inside, Span: Span{start, start + len(inside) + 2}}); first == '"' {
			t.ValueKind = graph.KindString
		}
		return t, closed && !strings.ContainsAny(inside, "\\\n")
	case first == '-' || isDigit(rune(first)):
		end := start + 1
		for end+1 < len(text) && (isDigit(rune(text[end])) || text[end] == '.' && text[end-1] != '-' && isDigit(rune(text[end+1]))) {
			end++
		}
		t = Term{Name: text[start:end], Span: Span{start, end}}
		return t, t.Name != "-" && readNumber(&t)
	}
	end := wordEnd(text, start)
	if t = (Term{Name: text[start:end], Span: Span{start, end}}); text[start] < 'a' {
		t.Kind = Variable
	}
	return t, end > start
}

func wordEnd(text string, at int) int {
	for at < len(text) && text[at] < 0x80 && continuesName(rune(text[at])) {
		at++
	}
	return at
}

func isBlank(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }
