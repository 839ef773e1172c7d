package syntax

import (
	"errors"
	"strconv"
	"sync"
	"sync/atomic"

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
	Infix   partNumber `parser:"@Operator"`
	Operand *operand   `parser:"@@"`
}

type operand struct {
	Prefixes []partNumber `parser:"@Operator*"`
	Start    partNumber   `parser:"( @Plain | @( Functor | Open | OpenList )"`
	Inside   *sequence    `parser:"  @@?"`
	Close    partNumber   `parser:"  @Close )"`
}

func (o *operand) first() partNumber {
	if len(o.Prefixes) > 0 {
		return o.Prefixes[0]
	}
	return o.Start
}

// partNumber is a part's place in its clause. It is all that the grammar captures.
type partNumber int

const (
	stopSymbol lexer.TokenType = -2 - iota
	plainSymbol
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
		"EOF": lexer.EOF, "Stop": stopSymbol, "Plain": plainSymbol, "Functor": functorSymbol,
		"Operator": operatorSymbol, "Open": openSymbol, "OpenList": openListSymbol, "Close": closeSymbol,
	}
}

var grammar = sync.OnceValue(func() *participle.Parser[sentence] {
	return participle.MustBuild[sentence](participle.Lexer(symbols{}), participle.UseLookahead(0))
})

func (t *token) symbol() lexer.TokenType {
	switch {
	case t.kind == constantToken || t.kind == variableToken:
		return plainSymbol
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

// partStream feeds one clause's parts to participle.
type partStream struct {
	parts []part
	next  int
}

func (s *partStream) Next() (lexer.Token, error) {
	at := lexer.Position{Offset: min(s.next, len(s.parts)-1)}
	if s.next == len(s.parts) {
		return lexer.EOFToken(at), nil
	}
	s.next++
	return lexer.Token{Type: s.parts[at.Offset].symbol, Value: strconv.Itoa(at.Offset), Pos: at}, nil
}

// term parses the current clause's tokens.
func (p *parser) term() (Term, error) {
	if err := p.findParts(); err != nil {
		return Term{}, err
	}
	if len(p.parts) == 2 && p.parts[0].symbol == plainSymbol {
		return p.parts[0].term, nil
	}
	parsed, err := p.sentence()
	if err != nil {
		return Term{}, err
	}
	return p.chain(parsed.Terms).arrange(clausePriority, 0)
}

// sentences remembers what the grammar made of short rows of symbols. It is slow, and most clauses look alike to it.
var sentences struct {
	bySymbols sync.Map
	count     atomic.Int32
}

const mostSentences, longestSentence = 1000, 64

// sentence applies the grammar to the current clause. Callers must not change the result.
func (p *parser) sentence() (*sentence, error) {
	symbols := make([]byte, len(p.parts))
	for i := range p.parts {
		symbols[i] = byte(p.parts[i].symbol)
	}
	if known, ok := sentences.bySymbols.Load(string(symbols)); ok {
		return known.(*sentence), nil
	}
	stream, err := lexer.Upgrade(&partStream{parts: p.parts})
	if err != nil {
		return nil, err
	}
	parsed, err := grammar().ParseFromLexer(stream)
	if fault, ok := errors.AsType[participle.Error](err); ok {
		return nil, p.unexpected(p.parts[fault.Position().Offset].token)
	}
	if err == nil && len(symbols) <= longestSentence && sentences.count.Load() < mostSentences {
		sentences.count.Add(1)
		sentences.bySymbols.Store(string(symbols), parsed)
	}
	return parsed, err
}

func (p *parser) tokenOf(n partNumber) *token { return &p.tokens[p.parts[n].token] }

func (p *parser) primary(o *operand, depth int) (t Term, err error) {
	start := &p.parts[o.Start]
	if start.symbol == plainSymbol {
		return start.term, nil
	}
	t = p.tokenOf(o.Start).opened(p.tokenOf(o.Close))
	switch span := t.Span; {
	case o.Inside == nil && start.symbol != openListSymbol:
		err = p.Errorf(span, "nothing stands between these brackets").WithHint("leave them out, or write _ for any value, as in count(_)")
	case start.symbol == openSymbol:
		t, err = p.chain(o.Inside).arrange(clausePriority, depth+1)
		t.Span = span
	case o.Inside != nil:
		t.Args, err = p.chain(o.Inside).arguments(depth + 1)
	}
	return t, err
}
