package reason

import "procreason/query"

// primitives returns the predicates that Go computes for every program.
func primitives() []query.Primitive { return nil }
