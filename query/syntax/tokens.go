package syntax

import (
	"strings"
	"sync"
	"unicode"

	"github.com/alecthomas/participle/v2/lexer"
)

// alphabet holds the character classes that names and spaces are made of.
type alphabet struct{ small, capital, inName, space string }

// The two lexers agree on ASCII text. Unicode's classes are slow to compile, so most commands need only the first.
var (
	asciiLexer = sync.OnceValue(func() *tokenizer {
		return newTokenizer(alphabet{`[a-z]`, `[A-Z_]`, `\w`, `[\s\v]`})
	})
	unicodeLexer = sync.OnceValue(func() *tokenizer {
		return newTokenizer(alphabet{`[\p{Ll}\p{Lm}\p{Lo}]`, `[\p{Lu}\p{Lt}_]`, `[\pL\p{Nd}\pM_]`, `[\s\v\pZ\x{85}\x{FEFF}\x{200B}]`})
	})
)

func lexerFor(text string) *tokenizer {
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return unicodeLexer()
	}
	return asciiLexer()
}

var aggregateNames = []string{"count", "count_distinct", "sum", "mean", "min", "max", "list", "top_mean", "top", "bottom"}

const (
	comparisons = `=:=|=\\=|\\==|@=<|@>=|\\=|==|=<|>=|@<|@>|[=<>]`
	signs       = `+-*/\^<>=~:.?@#&$`
)

// quoted returns the pattern for a text between quotes. The escape \x41 may be closed by a backslash, as in \x41\.
func quoted(mark string) string {
	plain, doubled, hex := `[^\\\n`+mark+`]`, mark+mark, `\\x[[:xdigit:]]*`
	afterHex := `(?:\\|[^[:xdigit:]\\\n` + mark + `]|` + doubled + `)`
	return mark + `(?:` + plain + `|` + doubled + `|\\[^x]|` + hex + afterHex + `)*(?:` + hex + `)?` + mark
}

// tokenRules defines the tokens. The first rule that matches wins.
//
// The lexer has two states, because the same characters mean one thing where a value is due and another after a value:
// compare "X = -1" with "X -1", and "p(mod)" with "X mod 2".
func tokenRules(a alphabet) lexer.Rules {
	name, endsValue, valueIsDue := a.small+a.inName+`*`, lexer.Push("AfterValue"), lexer.Pop()
	aggregators := `(?:` + strings.Join(aggregateNames, "|") + `)`
	const operators = `:-|\?-|->|\\\+|\*\*|//|[-+*/^:#,;|]`
	return lexer.Rules{
		"Layout": {
			{Name: "space", Pattern: a.space + `+`},
			{Name: "Stop", Pattern: `\.(?:` + a.space + `|%|/\*|$)`},
			{Name: "Comment", Pattern: `%[^\n]*|/\*(?s:.*?\*/)?`},
		},
		"Root": {
			lexer.Include("Layout"),
			{Name: "Aggregator", Pattern: aggregators + `\(|'` + aggregators + `'\(`},
			{Name: "Variable", Pattern: a.capital + a.inName + `*`, Action: endsValue},
			{Name: "Functor", Pattern: `(?:` + name + `|` + quoted(`'`) + `|` + comparisons + `|->|\*\*|//|[-+*/^:!])\(`},
			{Name: "Atom", Pattern: name + `|` + quoted(`'`) + `|!`, Action: endsValue},
			{Name: "Number", Pattern: `-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?`, Action: endsValue},
			{Name: "String", Pattern: quoted(`"`) + `(?:@` + a.inName + `(?:-|` + a.inName + `)*|\^\^<[^>"\n]*>?)?`, Action: endsValue},
			{Name: "Open", Pattern: `[(\[]`},
			{Name: "Close", Pattern: `[)\]]`, Action: endsValue},
			// Signs that are a whole argument are an atom, as in modeb(*, ...).
			{Name: "Signs", Pattern: `[-+*/\\^<>=~:.?@#&$]+ *[,)\]]`},
			{Name: "Comparator", Pattern: comparisons},
			{Name: "Operator", Pattern: operators},
			{Name: "Stray", Pattern: `(?s:.)`},
		},
		"AfterValue": {
			{Name: "Comma", Pattern: `,`, Action: valueIsDue},
			lexer.Include("Layout"),
			{Name: "Close", Pattern: `[)\]]`},
			{Name: "Operator", Pattern: operators, Action: valueIsDue},
			{Name: "Comparator", Pattern: comparisons, Action: valueIsDue},
			{Name: "Word", Pattern: name, Action: valueIsDue},
			{Name: "Open", Pattern: `[(\[]`, Action: valueIsDue},
			{Name: "Sign", Pattern: `[\\~.?@&$]`},
			// Anything else is a fault here. It is still read whole, so that the error can underline it.
			lexer.Return(),
		},
	}
}

// tokenizer is participle's lexer for one alphabet, with the name of each type of token.
type tokenizer struct {
	*lexer.StatefulDefinition
	names []string
}

func newTokenizer(a alphabet) *tokenizer {
	t := &tokenizer{StatefulDefinition: lexer.MustStateful(tokenRules(a))}
	for name, symbol := range t.Symbols() { // participle numbers the types downwards from -1
		t.names = append(t.names, make([]string, max(0, 1-int(symbol)-len(t.names)))...)
		t.names[-symbol] = name
	}
	return t
}
