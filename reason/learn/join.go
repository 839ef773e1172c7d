package learn

import (
	"slices"
	"sync/atomic"

	"procreason/query/plan"
	"procreason/query/tuple"
)

// join is a part compiled for a search of its first solution. Variables and constants each have a slot.
type join struct {
	*tester
	steps []step
	slots []tuple.Value
	stop  *atomic.Bool
}

type step struct {
	*mode
	find finder
	// keySlots fill key for the finder. A comparison tests its two.
	keySlots []int
	key      []tuple.Value
	// Pattern matches the other columns.
	plan.Pattern
	// once is set where no later step reads the new values, so that one row is as good as another.
	once bool
}

// compile orders a part's literals, each time taking the one with the fewest unbound variables.
func (t *tester) compile(part body, stop *atomic.Bool) *join {
	j := &join{tester: t, slots: make([]tuple.Value, t.heads, 16), steps: make([]step, 0, len(part)), stop: stop}
	variables := make([]int, t.heads, 16)
	for v := range variables {
		variables[v] = v
	}
	done, rest := make(body, 0, len(part)), slices.Clone(part)
	for len(rest) > 0 {
		next, fewest := 0, -1
		for i, l := range rest {
			free := 0
			for _, a := range l.args {
				if a.variable >= t.heads && !done.has(a.variable) {
					free++
				}
			}
			if done.missingInput(l, t.heads) == noVariable && (fewest < 0 || free < fewest) {
				next, fewest = i, free
			}
		}
		l := rest[next]
		done, rest = append(done, l), slices.Delete(rest, next, next+1)
		variables = j.add(l, variables, rest)
	}
	return j
}

// add appends the step for a literal. It takes and returns the variable that each slot holds.
func (j *join) add(l literal, variables []int, later body) []int {
	s := step{mode: l.mode, once: true}
	columns := make([]int, 0, len(l.args))
	for column, a := range l.args {
		if a.variable == noVariable || slices.Contains(variables, a.variable) {
			columns = append(columns, column)
		}
	}
	if r := l.mode.relation; r != nil {
		columns = r.keyFor(l.mode, columns)
		s.find, s.key = r.finder(columns), make([]tuple.Value, len(columns))
	}
	for column, a := range l.args {
		slot := slices.Index(variables, a.variable)
		unbound := slot < 0 && a.variable != noVariable
		if unbound || a.variable == noVariable {
			slot, variables, j.slots = len(variables), append(variables, a.variable), append(j.slots, a.value)
		}
		switch {
		case slices.Contains(columns, column):
			s.keySlots = append(s.keySlots, slot)
		case unbound:
			s.Set, s.once = append(s.Set, plan.Cell{Column: column, Slot: slot}), s.once && !later.has(a.variable)
		default:
			s.Check = append(s.Check, plan.Cell{Column: column, Slot: slot})
		}
	}
	j.steps = append(j.steps, s)
	return variables
}

func (j *join) holds(at int) bool {
	if at == len(j.steps) {
		return true
	}
	s, slots := &j.steps[at], j.slots
	if s.comparison != nil {
		return s.comparison.test(j.background, slots[s.keySlots[0]], slots[s.keySlots[1]]) && j.holds(at+1)
	}
	if j.stop.Load() {
		return false
	}
	for rows := s.find(tuple.Project(s.key, slots, s.keySlots)); len(rows) > 0; rows = rows[len(s.Args):] {
		if !s.Matches(rows, slots) || s.relation == j.target && j.isCase(rows, slots) {
			continue
		}
		if held := j.holds(at + 1); held || s.once {
			return held
		}
	}
	return false
}

// isCase reports whether a row of the target is about the very case that is being explained.
func (l *Learner) isCase(row, values []tuple.Value) bool {
	for v, column := range l.examples.columns {
		if row[column] != values[v] {
			return false
		}
	}
	return true
}
