package rdf

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/cayleygraph/quad"
	"github.com/cayleygraph/quad/nquads"

	"procreason/query/diag"
)

var errNoCharacter = errors.New("an escape names no character")

// parseStatement uses Cayley's strict grammar: the lenient one takes any three words for a triple, and leaves the
// escapes in IRIs.
func parseStatement(statement string) (q quad.Quad, err error) {
	defer func() {
		if recover() != nil { // Cayley panics on \UFFFFFFFF
			err = errNoCharacter
		}
	}()
	if statement, err = checkEscapes(statement); err != nil {
		return q, err
	}
	// Cayley removes a term's escapes and then guesses its kind from its text, so it would take the string "@en" for a
	// language tag. A space is put at the start of the literal to prevent that, and unpad takes it out again.
	if q, err = nquads.ParseRaw(strings.Replace(statement, `"`, `" `, 1)); err != nil {
		return nquads.ParseRaw(statement) // for the error's position
	}
	for _, d := range quad.Directions {
		if q.Get(d) == quad.String("<>") {
			q.Set(d, quad.IRI(""))
		}
	}
	q.Object = unpad(q.Object)
	return q, nil
}

var escapes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\\\\|\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}|\\u[dD][89a-fA-F][[:xdigit:]]{2}|\\U[[:xdigit:]]{8}`)
})

// checkEscapes joins the two halves in which Java and JavaScript write a character beyond U+FFFF, such as
// \uD83D\uDE00, and refuses an escape that names no character. Cayley would put U+FFFD in place of either.
func checkEscapes(statement string) (_ string, err error) {
	if !strings.Contains(statement, `\uD`) && !strings.Contains(statement, `\ud`) && !strings.Contains(statement, `\U`) {
		return statement, nil
	}
	joined := escapes().ReplaceAllStringFunc(statement, func(escape string) string {
		code, _ := strconv.ParseUint(strings.ReplaceAll(escape[2:], `\u`, ""), 16, 32)
		if len(escape) == len(`\uD83D\uDE00`) {
			return fmt.Sprintf(`\U%08X`, utf16.DecodeRune(rune(code>>16), rune(code&0xFFFF)))
		}
		if !utf8.ValidRune(rune(code)) {
			err = errNoCharacter
		}
		return escape
	})
	return joined, err
}

// unpad removes the space that parseStatement put in a literal. It also mends a literal whose own text holds "@ or
// "^^<: Cayley starts the tag or type at the first of those, where it starts at the last.
func unpad(value quad.Value) quad.Value {
	var whole string
	switch v := value.(type) {
	case quad.String:
		return v[1:]
	case quad.LangString:
		whole = string(v.Value[1:]) + `"@` + v.Lang
	case quad.TypedString:
		whole = string(v.Value[1:]) + `"^^<` + string(v.Type) + ">"
	default:
		return value
	}
	if at := strings.LastIndex(whole, `"^^<`); strings.HasSuffix(whole, ">") {
		return quad.TypedString{Value: quad.String(whole[:at]), Type: quad.IRI(whole[at+4 : len(whole)-1])}
	}
	at := strings.LastIndex(whole, `"@`)
	return quad.LangString{Value: quad.String(whole[:at]), Lang: whole[at+2:]}
}

func syntaxError(source string, number int, line string, cause error) error {
	e := diag.At(source, number, "%v", cause).WithHint(`a statement is <subject> <predicate> <object> or "text", an optional <label>, and a full stop`)
	e.Excerpt = line
	// Cayley gives the position only as the end of its message.
	message := cause.Error()
	offset, err := strconv.Atoi(message[strings.LastIndex(message, " ")+1:])
	indent := utf8.RuneCountInString(line) - utf8.RuneCountInString(strings.TrimLeftFunc(line, unicode.IsSpace))
	if runes := []rune(line); err == nil && indent+offset < len(runes) {
		e.Column = indent + offset + 1
		e.Message = fmt.Sprintf("unexpected %q", runes[e.Column-1])
	} else if errors.Is(cause, quad.ErrIncomplete) || errors.Is(cause, quad.ErrInvalid) {
		e.Column, e.Message = len(runes)+1, "the statement is not finished"
	}
	if lower := strings.ToLower(strings.TrimLeft(line, " \t@")); strings.HasPrefix(lower, "prefix") || strings.HasPrefix(lower, "base") {
		e.Hint = "this looks like Turtle: save it as N-Triples"
	}
	return e
}
