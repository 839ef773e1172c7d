// Package vocab names the predicates that reason itself stores, with one line of help for each.
package vocab

import "slices"

// Prefix starts the IRI of each built-in predicate, so that an imported edge of the same name stays apart from it.
const Prefix = "reason:"

// Predicate is a built-in stored predicate.
type Predicate struct {
	Name string
	// Args names the arguments; its length is the arity.
	Args []string
	Help string
}

func define(name, help string, args ...string) *Predicate {
	return &Predicate{Name: name, Args: args, Help: help}
}

// All returns every built-in stored predicate.
func All() []*Predicate {
	return slices.Concat(lexicon, texts, processes, events, discourse, Steps, things, programs, runs, Asked)
}
