// Package plan decides how a goal is evaluated: the order of each body, and what each call is given.
//
// A plan is made of procedures, one for each predicate and set of bound columns. Evaluation calls them top down
// and memoises each call. Within a recursive component it works bottom up, on rules rewritten to follow the call.
package plan

import (
	"procreason/query/logic"
	"procreason/query/tuple"
)

// Optimisation is a set of techniques, each of which can be switched off without changing any result.
type Optimisation uint8

// The optimisations.
const (
	// JoinOrder orders a body by estimated cost. Without it, only needless products are moved from where they are written.
	JoinOrder Optimisation = 1 << iota
	// GoalDirection passes bound arguments into derived predicates that could do without them.
	GoalDirection
	// LinearRecursion evaluates linear recursion by factoring, or one value of an unchanging column at a time.
	LinearRecursion
	// Pruning stops at the first solution where more would add nothing, and skips needless searches for repeats.
	Pruning
	// Parallelism shares large evaluations among the processor's cores.
	Parallelism

	AllOptimisations = Parallelism<<1 - 1
)

// Method says how a procedure finds rows.
type Method uint8

// The methods.
const (
	// Read returns a whole stored, listed or input relation.
	Read Method = iota
	// Seek looks in the store, by the Lead column first.
	Seek
	// Index looks among the rows that Whole returns for a part of the key.
	Index
	// Invoke calls a primitive.
	Invoke
	// Derive runs Seeds, and then Loops until nothing is new. Each call starts afresh.
	Derive
	// Scan is like Derive, for one rule that starts by reading a stored relation whose first column is in the head.
	Scan
	// Extend is like Derive, but each call adds to the tables that the earlier calls left.
	Extend
	// Partition runs Seeds into table 1, and then Loops for the rows of each value of the Pivot columns in turn.
	Partition
)

// Procedure returns the rows of a predicate that have given values in the Key columns.
type Procedure struct {
	Predicate *logic.Predicate
	Key       logic.Mask
	Method    Method
	Estimate

	Lead  int
	Whole *Procedure
	// Unbound, if set, gives all the rows of a recursive predicate. It may take over where many calls prove to cost more.
	Unbound *Procedure
	Pivot   logic.Mask
	// Walk, if set, is a quicker way to run a Partition whose loops only follow edges.
	Walk *Walk
	// Parallel is set if several cores may share a Scan or a Partition.
	Parallel bool
	// Tables are the working relations. The first receives the answers.
	Tables       []*logic.Predicate
	Seeds, Loops []*Rule
	// Pools holds each set of rules that aggregate their bindings together.
	Pools [][]*Rule
	// Technique names the rewriting behind a recursive procedure.
	Technique string
}

// Exact returns the columns in which every row that is returned has the key's value. Callers compare the others.
func (p *Procedure) Exact() logic.Mask {
	switch {
	case p.Method == Seek:
		return 1 << p.Lead
	case p.Method == Index && p.Whole.Key != 0:
		return p.Whole.Key
	}
	return p.Key
}

// Estimate predicts one call.
type Estimate struct {
	Rows, Cost float64
	// Setup is paid once, however many calls there are.
	Setup float64
}

// Rule is a rule with its body in order.
type Rule struct {
	*logic.Rule
	// Entry matches the call's key, or in a loop each new row of table Delta.
	Entry Pattern
	Delta int
	Steps []Step
	// Target is the table that receives the head. Distinct is set if no row need be looked for there first.
	Target   int
	Distinct bool
	// CountsLast is set if the rule's aggregate needs only the number of its last step's rows.
	CountsLast bool
	// ScanOrder, if set, is the column by which the rule groups the stored relation that its first step reads whole.
	ScanOrder logic.Mask
	Estimate
}

// Step runs one literal.
type Step struct {
	*logic.Literal
	// Procedure answers a call, unless it is nil and the call reads working table Table.
	Procedure *Procedure
	Table     int
	// Given marks the arguments that are bound before the step.
	Given logic.Mask
	Pattern
	// Once is set if nothing uses what the step binds, and Decides if nothing from here on changes the head.
	Once, Decides bool
	// Rows estimates the bindings after the step, and each one run of it.
	Rows float64
	each Estimate
}

// Pattern matches a row: it sets some slots from their columns, and then compares others with theirs.
type Pattern struct{ Set, Check []Cell }

// Matches sets and compares the slots.
func (p *Pattern) Matches(row, slots []tuple.Value) bool {
	for _, c := range p.Set {
		slots[c.Slot] = row[c.Column]
	}
	for _, c := range p.Check {
		if slots[c.Slot] != row[c.Column] {
			return false
		}
	}
	return true
}

// Cell pairs a column with a slot.
type Cell struct{ Column, Slot int }

// match returns the pattern for a row of slots, but for the columns to skip, and marks the slots that it sets.
func match(slots []int, skip logic.Mask, bound logic.Bound) Pattern {
	var p Pattern
	for column, slot := range slots {
		switch {
		case skip.Has(column):
		case bound[slot]:
			p.Check = append(p.Check, Cell{column, slot})
		default:
			p.Set, bound[slot] = append(p.Set, Cell{column, slot}), true
		}
	}
	return p
}
