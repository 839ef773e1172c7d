package reason_test

import (
	"context"
	"fmt"
	"log"

	"github.com/cayleygraph/cayley/graph/memstore"
	"github.com/cayleygraph/quad"

	"procreason/graph/factstore"
	"procreason/query"
)

// Run rules over a Cayley graph that the program already has, and print the proof of each answer.
func Example_cayley() {
	ctx := context.Background()
	parts := memstore.New( // any of Cayley's stores will do
		quad.MakeIRI("bicycle", "has_part", "wheel", "catalogue"),
		quad.MakeIRI("wheel", "has_part", "spoke", "catalogue"),
		quad.Make(quad.IRI("wheel"), quad.IRI("in_stock"), 12, quad.IRI("stocktaking")),
		quad.Make(quad.IRI("spoke"), quad.IRI("in_stock"), 0, quad.IRI("stocktaking")),
	)
	facts, err := factstore.OfCayley(ctx, parts)
	if err != nil {
		log.Fatal(err)
	}
	program, err := query.Compile(query.Options{Store: facts, Files: []query.Source{{Name: "parts.dl", Text: `
		contains(Whole, Part) :- has_part(Whole, Part).
		contains(Whole, Part) :- has_part(Whole, Middle), contains(Middle, Part).
		waits_for(Whole, Part) :- contains(Whole, Part), in_stock(Part, N), N < 1.`}}})
	if err != nil {
		log.Fatal(err)
	}
	goal, err := program.Prepare("waits_for(bicycle, Part)")
	if err != nil {
		log.Fatal(err)
	}
	run, err := program.Start(ctx)
	if err != nil {
		log.Fatal(err)
	}
	defer run.Close()
	why, err := run.Why(goal) // run.Query gives the answers as rows
	if err != nil {
		log.Fatal(err)
	}
	for _, proof := range why.Proofs {
		fmt.Print(proof)
	}
	// Output:
	// waits_for(bicycle, spoke)  % by the rule at parts.dl:4
	//   contains(bicycle, spoke)  % by the rule at parts.dl:3
	//     has_part(bicycle, wheel)  % fact from catalogue
	//     contains(wheel, spoke)  % by the rule at parts.dl:2
	//       has_part(wheel, spoke)  % fact from catalogue
	//   in_stock(spoke, 0)  % fact from stocktaking
	//   0 < 1
}
