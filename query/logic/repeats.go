package logic

import (
	"fmt"
	"slices"

	"procreason/query/syntax"
)

// dropRepeats keeps the first of each set of rules that differ only in layout and in the names of their variables.
// Rules with the same aggregates pool their bindings, so a rule that came twice, as from a file and its copy, would
// count everything twice.
func (m *module) dropRepeats() {
	for _, d := range m.order {
		d.clauses = withoutRepeats(d.clauses)
	}
}

func withoutRepeats(clauses []clause) []clause {
	if len(clauses) < 2 {
		return clauses
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(clauses, func(c clause) bool {
		variables := map[string]int{}
		shape := appendShape(nil, c.Head, variables)
		if c.Body != nil {
			shape = appendShape(shape, c.Body, variables)
		}
		repeated := seen[string(shape)]
		seen[string(shape)] = true
		return repeated
	})
}

// appendShape spells a term, with each variable as the place where it first stood.
func appendShape(shape []byte, t *syntax.Term, variables map[string]int) []byte {
	if t.Kind == syntax.Variable {
		if _, met := variables[t.Name]; !met || t.Name == "_" {
			variables[t.Name] = len(shape)
		}
		return fmt.Appendf(shape, "_%d ", variables[t.Name])
	}
	shape = fmt.Appendf(shape, "%d %d %q %d ", t.Kind, t.ValueKind, t.Name, len(t.Args))
	for i := range t.Args {
		shape = appendShape(shape, &t.Args[i], variables)
	}
	return shape
}
