package query_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"procreason/graph"
	"procreason/graph/factstore"
	"procreason/query"
)

var errDisk = errors.New("the disk cannot be read")

// flakyStore fails one read: the one at which its countdown reaches 0. It has none of a snapshot's shortcuts.
type flakyStore struct {
	factstore.Store
	countdown *int
}

type flakyRelation struct {
	factstore.Relation
	countdown *int
}

func flake[T any](countdown *int, result T) (none T, err error) {
	if *countdown--; *countdown == 0 {
		return none, errDisk
	}
	return result, nil
}

func (s flakyStore) Lookup(t graph.Term) (graph.ID, error) {
	return flake(s.countdown, must(s.Store.Lookup(t)))
}

func (s flakyStore) Term(id graph.ID) (graph.Term, error) {
	return flake(s.countdown, must(s.Store.Term(id)))
}

func (s flakyStore) Relation(key graph.Key) (factstore.Relation, error) {
	r := must(s.Store.Relation(key))
	if r != nil {
		r = flakyRelation{r, s.countdown}
	}
	return flake(s.countdown, r)
}

func (r flakyRelation) All() ([]graph.ID, error) { return flake(r.countdown, must(r.Relation.All())) }

func (r flakyRelation) Match(column int, value graph.ID) ([]graph.ID, error) {
	return flake(r.countdown, must(r.Relation.Match(column, value)))
}

func (r flakyRelation) Count(column int, value graph.ID) (int, error) {
	return flake(r.countdown, must(r.Relation.Count(column, value)))
}

func (r flakyRelation) Origins(row []graph.ID) ([]graph.Origin, error) {
	return flake(r.countdown, must(r.Relation.Origins(row)))
}

// answerAndProve returns a goal's rows and their proofs.
func answerAndProve(t *testing.T, program *query.Program, text string) (lines []string, err error) {
	goal, err := program.Prepare(text)
	if err != nil {
		return nil, err
	}
	run := must(program.Start(t.Context()))
	defer run.Close()
	rows, err := run.Query(goal)
	if err != nil {
		return nil, err
	}
	lines = spell(rows, goal)
	why, err := run.Why(goal)
	for _, proof := range why.Proofs {
		lines = append(lines, proof.String())
	}
	return lines, err
}

// Whichever read fails, the result is that error or the right answer, and so is that of asking the program again.
func TestAFailedReadIsNeverTakenForNoFacts(t *testing.T) {
	view := must(taxonomy(t, 40).View(t.Context()))
	defer view.Close()
	facts := factstore.OfSnapshot(view)
	goals := []string{"hypernym('dog.n.01', X)", "above('dog.n.01', X)", `hypernym(X, _), \+ hypernym(_, X)`, "children('node.0', N)", "pairs(N)"}
	for _, goal := range goals {
		want, failures := must(answerAndProve(t, must(compile(shapes, query.Options{Store: facts})), goal)), 0
		for failing, reached := 1, true; reached; failing += 1 + failing/20 {
			countdown := failing
			var got []string
			program, err := compile(shapes, query.Options{Store: flakyStore{facts, &countdown}})
			if err == nil {
				got, err = answerAndProve(t, program, goal)
			}
			if reached = countdown <= 0; errors.Is(err, errDisk) {
				if failures++; program == nil {
					continue
				}
				got, err = answerAndProve(t, program, goal)
			}
			if !errors.Is(err, errDisk) && !slices.Equal(got, want) {
				t.Fatalf("%s with read %d failing gives %v:\n%s\nwant\n%s", goal, failing, err, strings.Join(got, "\n"), fmt.Sprint(want))
			}
		}
		if failures == 0 {
			t.Errorf("%s: no failed read was reported", goal)
		}
	}
}
