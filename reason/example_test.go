package reason_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"procreason/query"
	"procreason/reason"
)

// scratch returns a Reasoner with an empty store, and a function that removes the store.
// With reason.Options{} and no Init, a program gets the user's store and all built-in knowledge.
func scratch(ctx context.Context) (*reason.Reasoner, func()) {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	r, err := reason.Open(reason.Options{Store: dir})
	if err == nil {
		err = r.Init(ctx, reason.BuiltinNone)
	}
	if err != nil {
		log.Fatal(err)
	}
	return r, func() { os.RemoveAll(dir) }
}

// Answer a question from your own text.
func Example() {
	ctx := context.Background()
	r, remove := scratch(ctx)
	defer remove()
	if _, err := r.Ingest(ctx, "../testdata/weathering.md"); err != nil {
		log.Fatal(err)
	}
	question, err := reason.ParseQuestion("Ice widens the cracks in a boulder. (A) saltation (B) frost wedging")
	if err != nil {
		log.Fatal(err)
	}
	answer, err := r.Answer(ctx, question, reason.AnswerOptions{})
	if err != nil {
		log.Fatal(err)
	}
	if choice, ok := answer.Choice(); ok {
		fmt.Println(choice.Label, choice.Text)
	}
	// Output: B frost wedging
}

func ExampleReasoner_Ingest() {
	ctx := context.Background()
	r, remove := scratch(ctx)
	defer remove()
	for range 2 {
		reports, err := r.Ingest(ctx, "../testdata/family.dl")
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(filepath.Base(reports[0].Name), "changed:", reports[0].Added > 0)
	}
	// Output:
	// family.dl changed: true
	// family.dl changed: false
}

func ExampleReasoner_Query() {
	ctx := context.Background()
	r, remove := scratch(ctx)
	defer remove()
	rules := query.Source{Name: "cycle.dl", Text: `
		feeds(sea, cloud). feeds(cloud, rain). feeds(rain, river).
		reaches(A, B) :- feeds(A, B).
		reaches(A, C) :- feeds(A, B), reaches(B, C).`}
	err := r.Query(ctx, reason.Query{Goal: "reaches(cloud, Where)", Rules: []query.Source{rules}}, func(run *query.Run, goal *query.Goal) error {
		rows, err := run.Query(goal)
		if err != nil {
			return err
		}
		for i := range rows.Len() {
			fmt.Println(rows.Term(i, 0).Text)
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// rain
	// river
}

func ExampleReasoner_LabelText() {
	ctx := context.Background()
	r, remove := scratch(ctx)
	defer remove()
	document, err := r.LabelText(ctx, "note.txt", "If the tap drips, replace the washer.", reason.LabelOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, link := range document.Links {
		fmt.Printf("%s: %s | %s\n", link.Relation, document.Units[link.First].Text, document.Units[link.Second].Text)
	}
	// Output: criterion:act: If the tap drips, | replace the washer.
}
