package primitives

import (
	"procreason/graph"
	"procreason/graph/factstore"
	"procreason/query"
)

// Sample returns the primitive that draws from a store's facts without reading them all. The store may be nil.
func Sample(store factstore.Store) query.Primitive {
	return query.Primitive{
		Name: "sample", Args: []string{"+Predicate", "+Column", "+Value", "+Most", "Other"}, Whole: 1<<1 | 1<<3,
		Help: "for a built-in stored predicate of two arguments, the other argument of about so many of the facts that have a value in column 1 or 2",
		CallForIDs: func(in []graph.Term) (others []graph.ID) {
			column, _ := in[1].Int()
			most, _ := in[3].Int()
			if store == nil || column != 1 && column != 2 || most < 1 {
				return nil
			}
			// A primitive cannot fail. A store that is damaged says so at every later read too, which ends the run.
			relation, _ := store.Relation(graph.Key{Name: in[0].Text, Arity: 2, Builtin: true})
			value, _ := store.Lookup(in[2])
			if relation == nil || value == 0 {
				return nil
			}
			pairs, _ := factstore.Draw(relation, 2, int(column-1), value, int(min(most, int64(relation.Len()))))
			for i := 2 - int(column); i < len(pairs); i += 2 {
				others = append(others, pairs[i])
			}
			return others
		},
	}
}
