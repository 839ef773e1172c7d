package query_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/cayleygraph/cayley/graph/memstore"
	"github.com/cayleygraph/quad"

	"procreason/graph"
	"procreason/graph/factstore"
	"procreason/query/logic"
	"procreason/query/syntax"
)

// moveFactsToCayley takes the facts out of a program's text, and puts them in Cayley's own memstore. Each is labelled
// with its file and line, so that proofs read as before. It returns the rest of the text, and the number of facts.
func moveFactsToCayley(t *testing.T, text string) (rules string, store factstore.Store, moved int) {
	source, rest, qs := syntax.NewSource("test.dl", text), []byte(text), memstore.New()
	seen := map[string]bool{}
	for c, err := range syntax.Clauses(source) {
		if err != nil {
			break // compiling the rest reports it
		}
		if c.Head == nil || logic.CheckHead(source, c.Head) != nil {
			continue
		}
		args, isFact := c.Fact()
		if !isFact {
			continue
		}
		for i, b := range rest[c.Start:c.End] {
			if b != '\n' {
				rest[c.Start+i] = ' '
			}
		}
		if fact := syntax.SpellFact(c.Head.Name, args); !seen[fact] {
			seen[fact] = true
			for _, q := range quadsOf(c.Head.Key(), args, quad.BNode(fmt.Sprint("n", len(seen)))) {
				q.Label = quad.IRI(fmt.Sprint("test.dl:", c.Line))
				qs.AddQuad(q)
			}
		}
	}
	return string(rest), must(factstore.OfCayley(t.Context(), qs)), len(seen)
}

// quadsOf spells a binary fact as one quad, and any other as edges from a node.
func quadsOf(key graph.Key, args []graph.Term, node quad.Value) (quads []quad.Quad) {
	if len(args) == 2 {
		return []quad.Quad{{Subject: args[0].Value(), Predicate: key.Edge(0), Object: args[1].Value()}}
	}
	for column, arg := range slices.Concat(args, []graph.Term{graph.Atom(key.Name)})[:max(1, len(args))] {
		quads = append(quads, quad.Quad{Subject: node, Predicate: key.Edge(column), Object: arg.Value()})
	}
	return quads
}
