package discourse

import "procreason/graph/vocab"

// Instructional lists the four relations of the paper's set-up.
func Instructional() []string {
	return []string{vocab.Goal.Name, vocab.Step.Name, vocab.Criterion.Name, vocab.Circumstance.Name}
}

// Basis returns the relation that a derived one refines.
func Basis(relation string) string {
	if relation == vocab.Before.Name {
		return vocab.Circumstance.Name
	}
	return relation
}
