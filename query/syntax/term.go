package syntax

import (
	"iter"

	"procreason/graph"
)

// Kind says what shape a Term has.
type Kind uint8

// The shapes of a term.
const (
	Constant Kind = iota // an atom, a string or a number
	Variable
	Compound // a name with arguments; also an operator with its operands, of which "," and ";" take any number
	List
)

// Term is a node of the syntax tree.
type Term struct {
	Kind Kind
	// ValueKind is the kind of a Constant.
	ValueKind graph.Kind
	// Aggregate is set on a compound that has an aggregate's name, as sum(X) has.
	Aggregate bool
	// Name is a constant's text, or the name of a variable or a compound.
	Name string
	Args []Term
	Span
}

// Clause is a fact (no Body), a directive (no Head) or a rule.
type Clause struct {
	Head, Body *Term
	// Span includes the full stop.
	Span
	Line int
	// Comment holds the % lines right above the clause, joined and without their marks. They start at CommentStart.
	Comment      string
	CommentStart int
}

// Is reports whether the term is a compound with this name and arity.
func (t *Term) Is(name string, arity int) bool {
	return t.Kind == Compound && t.Name == name && len(t.Args) == arity
}

// IsAtom reports whether the term is an atom.
func (t *Term) IsAtom() bool { return t.Kind == Constant && t.ValueKind == graph.KindAtom }

// Callable reports whether the term can name a predicate.
func (t *Term) Callable() bool { return t.Kind == Compound || t.IsAtom() }

// Key returns the predicate that a callable term names.
func (t *Term) Key() graph.Key { return graph.Key{Name: t.Name, Arity: len(t.Args)} }

// Operands returns the parts of a conjunction (",") or disjunction (";"), however they are bracketed.
// Any other term is its own only part.
func (t *Term) Operands(operator string) []*Term {
	if t.Kind != Compound || t.Name != operator || len(t.Args) < 2 {
		return []*Term{t}
	}
	var parts []*Term
	for i := range t.Args {
		parts = append(parts, t.Args[i].Operands(operator)...)
	}
	return parts
}

// Variables yields each occurrence of a variable, from left to right.
func (t *Term) Variables() iter.Seq[*Term] {
	return func(yield func(*Term) bool) { t.visitVariables(yield) }
}

func (t *Term) visitVariables(yield func(*Term) bool) bool {
	if t.Kind == Variable {
		return yield(t)
	}
	for i := range t.Args {
		if !t.Args[i].visitVariables(yield) {
			return false
		}
	}
	return true
}

// Ground returns the value of a term that holds no variable.
func (t *Term) Ground() (graph.Term, bool) {
	if t.Kind == Constant {
		return graph.Term{Kind: t.ValueKind, Text: t.Name}, true
	}
	if !t.visitVariables(func(*Term) bool { return false }) {
		return graph.Term{}, false
	}
	return graph.Compound(t.String()), true
}

// Fact returns the arguments of a clause that is a fact without variables.
func (c *Clause) Fact() (args []graph.Term, ok bool) {
	if c.Body != nil {
		return nil, false
	}
	args = make([]graph.Term, len(c.Head.Args))
	for i := range args {
		if args[i], ok = c.Head.Args[i].Ground(); !ok {
			return nil, false
		}
	}
	return args, true
}
