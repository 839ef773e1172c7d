package syntax

import (
	"errors"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// production parses clauses, or terms, and remembers the tree for each shape that it has seen.
//
// A shape is a row of tokens without its names and values: "p(a) :- q(b), r." and "s :- t(X), u(1)." have the same one.
// participle takes microseconds for each token, and a file of a million facts has only a few shapes.
type production[N any] struct {
	grammar func() *participle.Parser[N]
	build   func(*builder, *N, int) Term

	mu    sync.RWMutex
	trees map[string]*N
}

const mostShapes, longestShape = 2000, 400

var (
	clauses = production[clause]{grammar: clauseGrammar, build: (*builder).clause}
	terms   = production[term]{grammar: termGrammar, build: (*builder).term}
)

// parse builds the term for the first n tokens of the parser's clause.
func (g *production[N]) parse(p *parser, n int) (Term, error) {
	p.outline = outline(p.outline[:0], p.tokens, n)
	p.shape = appendShape(p.shape[:0], p.tokens, p.outline)
	g.mu.RLock()
	tree := g.trees[string(p.shape)]
	g.mu.RUnlock()
	if tree == nil {
		stream, _ := lexer.Upgrade(&tokenStream{tokens: p.tokens, outline: p.outline}) // the stream cannot fail
		var err error
		if tree, err = g.grammar().ParseFromLexer(stream); err != nil {
			if fault, ok := errors.AsType[participle.Error](err); ok {
				err = p.unexpected(append(p.outline, n)[fault.Position().Offset])
			}
			return Term{}, err
		}
		g.remember(string(p.shape), tree)
	}
	p.builder = builder{source: p.Source, tokens: p.tokens}
	t := g.build(&p.builder, tree, 0)
	if rest := p.builder.tokens; len(rest) > 1 { // simple items after a head, where there is no row to put them in
		return t, p.unexpected(len(p.tokens) - len(rest))
	}
	return t, p.builder.err
}

func (g *production[N]) remember(shape string, tree *N) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.trees == nil || len(g.trees) == mostShapes {
		g.trees = map[string]*N{}
	}
	if len(shape) <= longestShape {
		g.trees[shape] = tree
	}
}

// outline lists the numbers of those of the first n tokens that the grammar must see. It leaves out each simple item
// after the first of a row, so that "p :- a, b, c." and "p :- a." have one shape. The builder puts them back.
func outline(numbers []int, tokens []token, n int) []int {
	for i := 0; i < n; i++ {
		if i > 0 && startsSimpleItem(tokens[i:]) && tokens[i-1].endsValue() {
			i++
			continue
		}
		numbers = append(numbers, i)
	}
	return numbers
}

// startsSimpleItem reports whether some tokens start with a comma and a value that no operator follows.
func startsSimpleItem(t []token) bool {
	return t[0].rule == "Comma" && t[1].isValue() && (t[2].rule == "Comma" || t[2].rule == "Close" || t[2].rule == "Stop")
}

func appendShape(shape []byte, tokens []token, outline []int) []byte {
	for _, i := range outline {
		switch t := &tokens[i]; {
		case t.isValue():
			shape = append(shape, 'V')
		case t.isFunctor() || t.rule == "Comparator":
			shape = append(shape, t.rule[0])
		default:
			shape = append(append(shape, t.Name...), ' ')
		}
	}
	return shape
}

// tokenStream feeds one clause to the grammar. A token's offset is its place in the outline.
type tokenStream struct {
	tokens  []token
	outline []int
	next    int
}

func (s *tokenStream) Next() (lexer.Token, error) {
	at := lexer.Position{Offset: s.next}
	if s.next == len(s.outline) {
		return lexer.EOFToken(at), nil
	}
	t := &s.tokens[s.outline[s.next]]
	s.next++
	return lexer.Token{Type: asciiLexer().Symbols()[t.rule], Value: t.literal(), Pos: at}, nil
}
