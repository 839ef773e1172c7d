package reason

import (
	"procreason/query"
	"procreason/reason/entail"
)

// primitives returns the predicates that Go computes for every program.
func primitives() []query.Primitive { return entail.Primitives() }
