package learn

import (
	"cmp"
	"encoding/binary"
	"slices"

	"procreason/query/tuple"
)

// argument is a variable, or a constant if variable is noVariable. The head's variables come first, from 0.
type argument struct {
	variable int
	value    tuple.Value
}

const noVariable = -1

// literal is one goal of a body. Its args are never changed once it is made.
type literal struct {
	mode *mode
	args []argument
}

// body is a conjunction in which each literal's inputs come from the head or from an earlier literal.
type body []literal

func (l literal) has(variable int) bool {
	return slices.ContainsFunc(l.args, func(a argument) bool { return a.variable == variable })
}

// joins reports whether two literals share a variable that is not one of the head's.
func (l literal) joins(other literal, heads int) bool {
	return slices.ContainsFunc(l.args, func(a argument) bool { return a.variable >= heads && other.has(a.variable) })
}

// missingInput returns an input variable of a literal that neither the head nor the body binds, or noVariable.
func (b body) missingInput(l literal, heads int) int {
	for _, column := range l.mode.inputs {
		if v := l.args[column].variable; v >= heads && !b.has(v) {
			return v
		}
	}
	return noVariable
}

func (b body) has(variable int) bool {
	return slices.ContainsFunc(b, func(l literal) bool { return l.has(variable) })
}

func (b body) uses(r *relation) bool {
	return r != nil && slices.ContainsFunc(b, func(l literal) bool { return l.mode.relation == r })
}

// and returns the conjunction of two bodies, with their own variables kept apart and numbered in order.
func (b body) and(other body, heads int) body {
	next := heads
	var both body
	for _, side := range []body{b, other} {
		renamed := map[int]int{}
		for _, l := range side {
			l.args = slices.Clone(l.args)
			for i, a := range l.args {
				if a.variable < heads {
					continue
				}
				if _, ok := renamed[a.variable]; !ok {
					renamed[a.variable] = next
					next++
				}
				l.args[i].variable = renamed[a.variable]
			}
			both = append(both, l)
		}
	}
	return both
}

// parts splits a body into the groups of literals that share only the head's variables.
func (b body) parts(heads int) []body {
	group := make([]int, len(b))
	for i := range b {
		group[i] = i
		for j := range i {
			if old := group[j]; b[i].joins(b[j], heads) {
				for k := range i {
					if group[k] == old {
						group[k] = i
					}
				}
			}
		}
	}
	parts := make([]body, len(b))
	for i, l := range b {
		parts[group[i]] = append(parts[group[i]], l)
	}
	return slices.DeleteFunc(parts, func(part body) bool { return part == nil })
}

// appendKey spells a body so that equal keys mean the same test, and most renamings and reorderings get one key.
func (b body) appendKey(key []byte, heads int) []byte {
	sorted := append(make(body, 0, 8), b...)
	slices.SortStableFunc(sorted, func(x, y literal) int {
		if c := cmp.Compare(x.mode.id(), y.mode.id()); c != 0 {
			return c
		}
		return slices.CompareFunc(x.args, y.args, func(p, q argument) int {
			return cmp.Or(cmp.Compare(min(p.variable, heads), min(q.variable, heads)), cmp.Compare(p.value, q.value))
		})
	})
	locals := make([]int, 0, 16)
	for _, l := range sorted {
		key = binary.AppendUvarint(key, uint64(l.mode.id()))
		for _, a := range l.args {
			v := a.variable
			if v >= heads {
				if !slices.Contains(locals, v) {
					locals = append(locals, v)
				}
				v = heads + slices.Index(locals, v)
			}
			if key = binary.AppendUvarint(key, uint64(v+1)); v == noVariable {
				key = binary.LittleEndian.AppendUint64(key, uint64(a.value))
			}
		}
	}
	return key
}

// headSet is a set of the head's variables.
type headSet uint64

// binds returns the head variables to which a body gives values, when it runs as a rule with those of given bound.
func (b body) binds(given headSet, heads int) headSet {
	bound := make([]int, 0, 32)
	isBound := func(v int) bool {
		return v == noVariable || v < heads && given&(1<<v) != 0 || slices.Contains(bound, v)
	}
	for before := -1; before < len(bound); {
		before = len(bound)
		for _, l := range b {
			r := l.mode.relation
			if r == nil || r.needsInputs && slices.ContainsFunc(l.mode.inputs, func(c int) bool { return !isBound(l.args[c].variable) }) {
				continue
			}
			for _, a := range l.args {
				if !isBound(a.variable) {
					bound = append(bound, a.variable)
				}
			}
		}
	}
	for _, v := range bound {
		if v < heads {
			given |= 1 << v
		}
	}
	return given
}

// mentions returns the head variables that stand in a body.
func (b body) mentions(heads int) (set headSet) {
	for v := range heads {
		if b.has(v) {
			set |= 1 << v
		}
	}
	return set
}
