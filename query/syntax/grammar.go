package syntax

import (
	"errors"
	"strconv"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar finds brackets and operands. Operators are then arranged by priority, as in any Prolog.

type sentence struct {
	Terms *sequence `parser:"@@ Stop"`
}

type sequence struct {
	First *operand `parser:"@@"`
	Rest  []*link  `parser:"@@*"`
}

type link struct {
	Infix   tokenNumber `parser:"@Operator"`
	Operand *operand    `parser:"@@"`
}

type operand struct {
	Prefixes []tokenNumber `parser:"@Operator*"`
	Start    tokenNumber   `parser:"( @Atomic | @( Functor | Open | OpenList )"`
	Inside   *sequence     `parser:"  @@?"`
	Close    tokenNumber   `parser:"  @Close )"`
}

func (o *operand) first() tokenNumber {
	if len(o.Prefixes) > 0 {
		return o.Prefixes[0]
	}
	return o.Start
}

// tokenNumber is a token's place in its clause. It is all that the grammar captures.
type tokenNumber int

const (
	stopSymbol lexer.TokenType = -2 - iota
	atomicSymbol
	functorSymbol
	operatorSymbol
	openSymbol
	openListSymbol
	closeSymbol
)

// symbols gives participle the names of the token types. The scanner does the lexing.
type symbols struct{ lexer.Definition }

func (symbols) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF": lexer.EOF, "Stop": stopSymbol, "Atomic": atomicSymbol, "Functor": functorSymbol,
		"Operator": operatorSymbol, "Open": openSymbol, "OpenList": openListSymbol, "Close": closeSymbol,
	}
}

var grammar = sync.OnceValue(func() *participle.Parser[sentence] {
	return participle.MustBuild[sentence](participle.Lexer(symbols{}), participle.UseLookahead(0))
})

func (t token) symbol() lexer.TokenType {
	switch {
	case t.kind == constantToken || t.kind == variableToken:
		return atomicSymbol
	case t.kind == functorToken:
		return functorSymbol
	case t.kind == operatorToken:
		return operatorSymbol
	case t.kind != bracketToken:
		return stopSymbol
	case t.text == "(":
		return openSymbol
	case t.text == "[":
		return openListSymbol
	}
	return closeSymbol
}

// tokenStream feeds one clause's tokens to participle.
type tokenStream struct {
	tokens []token
	next   int
}

func (s *tokenStream) Next() (lexer.Token, error) {
	at := lexer.Position{Offset: min(s.next, len(s.tokens)-1)}
	if s.next == len(s.tokens) {
		return lexer.EOFToken(at), nil
	}
	s.next++
	return lexer.Token{Type: s.tokens[at.Offset].symbol(), Value: strconv.Itoa(at.Offset), Pos: at}, nil
}

// term parses the current clause's tokens.
func (p *parser) term() (Term, error) {
	if t, ok := p.plainFact(); ok {
		return t, nil
	}
	if err := p.checkBrackets(); err != nil {
		return Term{}, err
	}
	stream, err := lexer.Upgrade(&tokenStream{tokens: p.tokens})
	if err != nil {
		return Term{}, err
	}
	parsed, err := grammar().ParseFromLexer(stream)
	if fault, ok := errors.AsType[participle.Error](err); ok {
		return Term{}, p.unexpected(fault.Position().Offset)
	} else if err != nil {
		return Term{}, err
	}
	return p.chain(parsed.Terms).arrange(clausePriority, 0)
}

func (p *parser) tokenOf(n tokenNumber) token { return p.tokens[n] }

func (p *parser) chain(s *sequence) *chain {
	return &chain{parser: p, links: append([]*link{{Operand: s.First}}, s.Rest...)}
}

func (p *parser) primary(o *operand, depth int) (t Term, err error) {
	start := p.tokenOf(o.Start)
	if start.symbol() == atomicSymbol {
		return start.atomic(), nil
	}
	span := Span{start.Start, p.tokenOf(o.Close).End}
	switch {
	case start.symbol() == openListSymbol:
		t = Term{Kind: List}
	case o.Inside == nil:
		return t, p.Errorf(span, "nothing stands between these brackets").
			WithHint("leave them out, or write _ for any value, as in count(_)")
	case start.kind == functorToken:
		t = Term{Kind: Compound, Name: start.text}
	default:
		t, err = p.chain(o.Inside).arrange(clausePriority, depth+1)
		t.Span = span
		return t, err
	}
	if t.Span = span; o.Inside != nil {
		t.Args, err = p.chain(o.Inside).arguments(depth + 1)
	}
	return t, err
}

func (t token) atomic() Term {
	if t.kind == variableToken {
		return Term{Kind: Variable, Name: t.text, Span: t.Span}
	}
	return Term{ValueKind: t.valueKind, Name: t.text, Span: t.Span}
}
