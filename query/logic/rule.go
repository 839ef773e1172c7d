// Package logic turns clauses into checked rules: it resolves names, and finds strata and unsafe variables.
package logic

import (
	"math/bits"
	"slices"

	"procreason/graph"
	"procreason/graph/factstore"
	"procreason/query/arith"
	"procreason/query/syntax"
)

// Kind says where a predicate's rows come from.
type Kind uint8

// The kinds of predicate. One whose rows come from several places is Derived, and has a bridging rule, such as p(X) :-
// stored p(X), for each.
const (
	Derived   Kind = iota
	Stored         // a relation of the store
	Listed         // facts of the program
	Input          // facts of one run
	Computed       // a primitive
	Temporary      // a working relation that the planner has introduced
)

// Predicate is a name and arity, resolved to one definition.
type Predicate struct {
	graph.Key
	Kind Kind
	// Hidden predicates stand for a disjunction or a negated group within a rule.
	Hidden bool

	Rules     []*Rule
	Relation  factstore.Relation
	Batches   []*graph.Batch
	Primitive *Primitive

	// Component holds the predicates that are recursive with this one. It is nil if this one is not recursive.
	Component *Component
	// PerRun is set if the rows depend on a run's input.
	PerRun bool
	// Endless is set if the rows come from a recursion that computes new values, as counting does. It may then end only
	// when some arguments are given.
	Endless bool
	// MemoKey, unless 0, marks the leading columns by which the program asks to have the rows worked out and kept.
	MemoKey Mask
	// Results marks the columns that aggregates fill. If a caller gives a value for one, the aggregate is still computed
	// in full, and then compared with it.
	Results Mask
	// Pools holds a predicate for each set of rules that aggregate their bindings together.
	Pools []*Predicate

	definition *definition // what is still to be translated
	unreadable error       // why the stored facts cannot be read, which fails each goal that needs them
	linked     bool
	depth      int
	accepts    map[Mask]bool
	acceptsAny bool // no column need be bound, which spares a look at accepts
}

// Width is the number of cells in a row. A fact with no arguments takes one.
func (p *Predicate) Width() int { return max(p.Arity, 1) }

// Asked reports whether the predicate was made for a user's query or a part of one. No cache should keep it after that
// query.
func (p *Predicate) Asked() bool { return p.Hidden && p.Rules[0].Asked() }

// Component is a set of predicates that call each other.
type Component struct{ Members []*Predicate }

// Primitive is a predicate written in Go. Its calls are memoised, so it must be pure, and safe for concurrent use.
type Primitive struct {
	Name string
	// Args names the arguments. Those that start with + must be bound.
	Args []string
	Help string
	// Whole marks the + arguments that must be integers. Any other value there gives no row and a warning.
	Whole Mask
	// Single tells the planner that a call has at most one answer.
	Single bool
	// Passing says that later runs seldom make the same calls, so the answers are kept only until the run ends.
	Passing bool
	// Call is given the + arguments, and emits the others once for each answer.
	Call func(in []graph.Term, emit func(out ...graph.Term))
	// CallForIDs stands in for Call where there is one other argument, and that is always a term of the program's store.
	// The term then need not be read.
	CallForIDs func(in []graph.Term) []graph.ID
}

// Inputs returns the columns that must be bound.
func (p *Primitive) Inputs() Mask {
	var mask Mask
	for i, arg := range p.Args {
		if arg[0] == '+' {
			mask |= 1 << i
		}
	}
	return mask
}

// Mask is a set of columns.
type Mask uint64

// MaxArity is the most arguments that a predicate may have.
const MaxArity = 64

// All returns the first n columns.
func All(n int) Mask { return 1<<n - 1 }

// Has reports whether the mask holds a column.
func (m Mask) Has(column int) bool { return m>>column&1 != 0 }

// Len returns the number of columns.
func (m Mask) Len() int { return bits.OnesCount64(uint64(m)) }

// Columns lists the columns in order.
func (m Mask) Columns() []int {
	columns := make([]int, 0, m.Len())
	for ; m != 0; m &= m - 1 {
		columns = append(columns, bits.TrailingZeros64(uint64(m)))
	}
	return columns
}

// Pick returns the items in a mask's columns.
func Pick[T any](m Mask, items []T) []T {
	picked := make([]T, 0, m.Len())
	for ; m != 0; m &= m - 1 {
		picked = append(picked, items[bits.TrailingZeros64(uint64(m))])
	}
	return picked
}

// Rule derives rows. Its variables and constants are numbered as slots, and arguments are slot numbers.
type Rule struct {
	// Head holds NoSlot in each column that an aggregate fills.
	Head       []int
	Body       []Literal
	Slots      []Slot
	Aggregates []Aggregate

	// Clause and Source say where the rule was written. They are nil in a bridging rule.
	Clause *syntax.Clause
	Source *syntax.Source
	// Builtin is set for the rules of built-in files.
	Builtin bool
	// AsWritten is set if the program asks to have the calls run in the order of the body.
	AsWritten bool
}

// Asked reports whether the rule's body is a goal or a part of one.
func (r *Rule) Asked() bool { return r.Clause != nil && r.Clause.Head == nil }

// NoSlot stands in a head for an aggregate's result.
const NoSlot = -1

// Slot is a variable or a constant of a rule.
type Slot struct {
	// Name is empty for a constant.
	Name  string
	Value graph.Term
	// Local variables occur only under negation, where they mean "any".
	Local bool
	// First is where a variable first occurs.
	First *syntax.Term
}

// LiteralKind says what a literal does.
type LiteralKind uint8

// The kinds of literal.
const (
	Call    LiteralKind = iota // Predicate(Args...)
	Negate                     // \+ Predicate(Args...)
	Unify                      // Args[0] = Args[1]
	Differ                     // Args[0] \= Args[1]
	Assign                     // Args[0] is Right
	Compare                    // Left Operator Right, on numbers or on texts
	Order                      // Args[0] @Operator Args[1], in the standard order
)

// Literal is one goal of a body.
type Literal struct {
	Kind      LiteralKind
	Predicate *Predicate
	// Args holds every slot that the literal uses: after an Assign's target come those of its expression.
	Args        []int
	Left, Right *Expression
	// Holds says whether a comparison holds when its left side is less, equal and greater.
	Holds [3]bool
	// Term is the goal as written, if it was.
	Term *syntax.Term
}

// Expression is a slot, or a function of one or two expressions.
type Expression struct {
	Slot        int
	Function    arith.Function
	Left, Right *Expression
}

// Aggregate fills a column of a head from all the bindings of the body.
type Aggregate struct {
	Column   int
	Function AggregateFunction
	// Value is the slot that is aggregated, and Item the one that Top and Bottom return.
	Value, Item int
	// Keep is the K of TopMean, Top and Bottom.
	Keep int
}

// AggregateFunction names an aggregate.
type AggregateFunction string

// The aggregates.
const (
	Count         AggregateFunction = "count"
	CountDistinct AggregateFunction = "count_distinct"
	Sum           AggregateFunction = "sum"
	Min           AggregateFunction = "min"
	Max           AggregateFunction = "max"
	Mean          AggregateFunction = "mean"
	Collect       AggregateFunction = "list"
	TopMean       AggregateFunction = "top_mean"
	Top           AggregateFunction = "top"
	Bottom        AggregateFunction = "bottom"
)

// poolsWith reports whether two rules of a predicate have the same aggregates, and so range over their bindings together.
func (r *Rule) poolsWith(other *Rule) bool {
	if len(r.Aggregates) != len(other.Aggregates) {
		return false
	}
	for i, a := range r.Aggregates {
		if b := other.Aggregates[i]; a.Column != b.Column || a.Function != b.Function || a.Keep != b.Keep {
			return false
		}
	}
	return true
}

// Grouping returns the columns of the head that no aggregate fills.
func (r *Rule) Grouping() Mask {
	mask := All(len(r.Head))
	for _, a := range r.Aggregates {
		mask &^= 1 << a.Column
	}
	return mask
}

// Ungrouped reports whether the rule aggregates everything into one row, which it then has even with no bindings.
func (r *Rule) Ungrouped() bool {
	for _, slot := range r.Head {
		if slot != NoSlot && r.Slots[slot].Name != "" {
			return false
		}
	}
	return len(r.Aggregates) > 0
}

// Recursive reports whether a literal in one of the predicate's rules leads back to it.
func (p *Predicate) Recursive(l *Literal) bool {
	return p.Component != nil && l.Predicate != nil && l.Predicate.Component == p.Component
}

// SplitRules parts the rules that end the predicate's recursion from those that go on with it.
func (p *Predicate) SplitRules() (exits, recursive []*Rule) {
	for _, r := range p.Rules {
		if slices.ContainsFunc(r.Body, func(l Literal) bool { return p.Recursive(&l) }) {
			recursive = append(recursive, r)
		} else {
			exits = append(exits, r)
		}
	}
	return exits, recursive
}

// Bridge returns the rule that gives a predicate all the rows of another.
func Bridge(from *Predicate) *Rule {
	r := &Rule{}
	for i := range from.Arity {
		r.Head, r.Slots = append(r.Head, i), append(r.Slots, Slot{Name: columnName(i)})
	}
	r.Body = []Literal{{Kind: Call, Predicate: from, Args: r.Head}}
	return r
}
