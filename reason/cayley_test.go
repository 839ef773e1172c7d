package reason

import (
	"testing"

	"github.com/cayleygraph/cayley/graph/memstore"
	"github.com/cayleygraph/quad"

	"procreason/graph"
	"procreason/graph/factstore"
	"procreason/query"
)

func TestBuiltInRulesRunOverACayleyGraph(t *testing.T) {
	facts, err := factstore.OfCayley(t.Context(), memstore.New(
		quad.MakeIRI("puppy", "reason:hypernym", "dog", ""), quad.MakeIRI("dog", "reason:hypernym", "animal", "")))
	if err != nil {
		t.Fatal(err)
	}
	program, err := Compile(nil, query.Options{Store: facts})
	if err != nil {
		t.Fatal(err)
	}
	run, _ := program.Start(t.Context())
	defer run.Close()
	if proof, err := run.Prove("is_a", graph.Atom("puppy"), graph.Atom("animal")); err != nil || proof.Rule == nil || len(proof.Premises) != 2 {
		t.Errorf("the proof is %v, %v", proof, err)
	}
}
