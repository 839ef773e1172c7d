package syntax

import "github.com/alecthomas/participle/v2/lexer"

// part is what the grammar sees of a clause: a token, or a whole plain term, which has no operator but commas.
type part struct {
	symbol lexer.TokenType
	// token is the number of its first token.
	token int
	// term is set if the symbol is plainSymbol.
	term Term
}

// maxParts bounds one clause, well below the repetitions that participle allows.
const maxParts = 200_000

// findParts matches the current clause's brackets, before the grammar recurses into them.
func (p *parser) findParts() error {
	p.parts, p.open = p.parts[:0], p.open[:0]
	for n := range p.tokens {
		t := &p.tokens[n]
		next := part{symbol: t.symbol(), token: n}
		switch next.symbol {
		case plainSymbol:
			next.term = t.atomic()
		case functorSymbol, openSymbol, openListSymbol:
			if p.open = append(p.open, len(p.parts)); len(p.open) > maxDepth {
				return p.tooDeep(t)
			}
		case closeSymbol:
			if len(p.open) == 0 {
				return p.Errorf(t.Span, "this %s closes nothing", t.text).WithHint("remove it, or add the bracket that opens it")
			}
			opener := p.open[len(p.open)-1]
			if want := p.parts[opener].closer(); t.text != want {
				return p.Errorf(t.Span, "unexpected %s", t.text).WithHint("the open bracket needs %s", want)
			}
			if p.open = p.open[:len(p.open)-1]; p.fold(opener, t) {
				continue
			}
		}
		p.parts = append(p.parts, next)
	}
	if len(p.open) > 0 {
		last := p.parts[p.open[len(p.open)-1]]
		end := p.tokens[last.token].End
		return p.Errorf(Span{end - 1, end}, "this bracket is never closed").WithHint("add the missing %s", last.closer())
	}
	if len(p.parts) > maxParts {
		return p.Errorf(p.tokens[0].Span, "this clause has more than %d parts", maxParts).WithHint("split it into several")
	}
	return nil
}

func (opener *part) closer() string {
	if opener.symbol == openListSymbol {
		return "]"
	}
	return ")"
}

// fold makes one part of a compound or list that has just closed, if it is plain.
func (p *parser) fold(at int, closer *token) bool {
	opener, inside := &p.parts[at], p.parts[at+1:]
	if opener.symbol == openSymbol || len(inside)%2 == 0 {
		return false
	}
	for i := range inside {
		if i%2 == 0 && inside[i].symbol != plainSymbol || i%2 == 1 && !p.tokens[inside[i].token].is(operatorToken, ",") {
			return false
		}
	}
	first := &p.tokens[opener.token]
	opener.term = first.opened(closer)
	opener.term.Args = make([]Term, len(inside)/2+1)
	for i := range opener.term.Args {
		opener.term.Args[i] = inside[2*i].term
	}
	opener.symbol, p.parts = plainSymbol, p.parts[:at+1]
	return true
}

func (t *token) atomic() Term {
	if t.kind == variableToken {
		return Term{Kind: Variable, Name: t.text, Span: t.Span}
	}
	return Term{ValueKind: t.valueKind, Name: t.text, Span: t.Span}
}

// opened returns the compound or list that a token opens, without its arguments.
func (t *token) opened(closer *token) Term {
	if t.kind == functorToken {
		return Term{Kind: Compound, Name: t.text, Span: Span{t.Start, closer.End}}
	}
	return Term{Kind: List, Span: Span{t.Start, closer.End}}
}
