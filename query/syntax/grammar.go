package syntax

import (
	"sync"

	"github.com/alecthomas/participle/v2"
)

// The grammar. Each struct is a production, and each level of operators binds more tightly than the one above it.
// docs/language.md shows the same as EBNF.

// clause is what a rule file is a row of.
type clause struct {
	Directive *directive `parser:"( @@"`
	Rule      *rule      `parser:"| @@ ) '.'"`
}

// directive is ":- use(roles)" or ":- dynamic edge/2".
type directive struct {
	Declared *body `parser:"':-' ( ( 'dynamic' | 'table' | 'discontiguous' ) @@"`
	Term     *term `parser:"     | @@ )"`
}

// rule is "head :- body". Without a body it is a fact.
type rule struct {
	Head *goal `parser:"@@"`
	Body *body `parser:"( ':-' @@ )?"`
}

// body is "a ; b". Prolog's "|" and "->" are read too: Aleph's files hold them, and a rule that does gets a hint.
type body struct {
	First *branch   `parser:"@@"`
	Bar   *branch   `parser:"( '|' @@ )?"`
	Rest  []*branch `parser:"( ';' @@ )*"`
}

// branch is "a, b", perhaps followed by "-> c".
type branch struct {
	Goals []*goal `parser:"@@ ( ',' @@ )*"`
	Then  *branch `parser:"( '->' @@ )?"`
}

// goal is a comparison such as "X is Y + 1", or one side alone, such as a call. Comparisons cannot be chained.
type goal struct {
	Left  *sum `parser:"@@"`
	Right *sum `parser:"( ( Comparator | 'is' | 'as' ) @@ (?! Comparator | 'is' | 'as' ) )?"`
}

// sum is "a + b - c", which groups to the left.
type sum struct {
	Products []*product `parser:"@@ ( ( '+' | '-' ) @@ )*"`
}

// product is "a * b / c", which groups to the left.
type product struct {
	Factors []*factor `parser:"@@ ( ( '*' | '/' | '//' | 'mod' | 'rem' | 'div' ) @@ )*"`
}

// factor is "a ** b" or "file:p(X)", which group to the right, or something that starts with an operator.
type factor struct {
	Base      *operand   `parser:"  @@"`
	Exponent  *factor    `parser:"  ( ( '**' | '^' | ':' ) @@ )?"`
	Negated   *goal      `parser:"| '\\\\+' @@"`
	Signed    *factor    `parser:"| ( '-' | '+' | '#' ) @@"`
	Asked     *term      `parser:"| '?-' @@"`
	Directive *directive `parser:"| @@"`
}

// operand is a value, a call, or anything in brackets.
type operand struct {
	Single    bool       `parser:"  @( Atom | Variable | Number | String )"`
	Call      *call      `parser:"| @@"`
	Aggregate *aggregate `parser:"| @@"`
	List      *list      `parser:"| @@"`
	Bracketed *term      `parser:"| '(' @@ ')'"`
}

// call is "p(X, f(a))". A Functor is a name with the bracket that touches it.
type call struct {
	Arguments []*goal `parser:"Functor @@ ( ',' @@ )* ')'"`
}

// aggregate is "sum(W * S)" or "top(3, Score, Item)".
type aggregate struct {
	Arguments []*goal `parser:"Aggregator @@ ( ',' @@ )* ')'"`
}

// list is "[a, b]".
type list struct {
	Items []*goal `parser:"'[' ( @@ ( ',' @@ )* )? ']'"`
}

// term is a query, or whatever stands in brackets.
type term struct {
	Left  *body `parser:"@@"`
	Right *body `parser:"( ':-' @@ (?! ':-' ) )?"`
}

// One token always tells the parser which way to go, so it never backs up, and it stops at the token that is at fault.
var (
	clauseGrammar = sync.OnceValue(func() *participle.Parser[clause] {
		return participle.MustBuild[clause](participle.Lexer(asciiLexer()), participle.UseLookahead(0))
	})
	termGrammar = sync.OnceValue(func() *participle.Parser[term] {
		parser, _ := participle.ParserForProduction[term](clauseGrammar()) // a clause can hold a term
		return parser
	})
)
