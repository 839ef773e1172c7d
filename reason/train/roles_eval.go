package train

import (
	"context"
	"fmt"

	"procreason/graph"
	"procreason/ingest/english/roles"
)

// RoleTrials says which cross-validations to run, and whether to score the table's sentences or the library's.
type RoleTrials struct {
	Setups []roles.Setup
	Splits []roles.Split
	Style  roles.Style
}

// RoleScore compares out-of-fold labels with the corpus's own, word by word.
type RoleScore struct {
	Setup roles.Setup
	Split roles.Split
	// Role is one role, or "all" for input, result, enabler and trigger together.
	Role                  string
	Precision, Recall, F1 float64
	// Words counts the words that have the role in the corpus.
	Words int
}

// EvaluateRoles trains and scores five labellers for each trial.
func EvaluateRoles(ctx context.Context, data RoleData, trials RoleTrials, progress graph.Progress, warn func(string)) ([]RoleScore, error) {
	corpus, err := data.Read(ctx, progress)
	if err != nil {
		return nil, err
	}
	examples, unplaced := corpus.fromTable, 0
	if trials.Style == roles.Library {
		examples = corpus.fromLibrary
	}
	for _, e := range examples {
		unplaced += e.Unplaced
	}
	if unplaced > 0 {
		warn(fmt.Sprintf("%s: %d fillers do not stand in their sentence, and are not scored", data.Table, unplaced))
	}
	var scores []RoleScore
	for _, setup := range trials.Setups {
		for _, split := range trials.Splits {
			labelled, err := corpus.training(setup).OutOfFold(ctx, examples, split)
			if err != nil {
				return nil, err
			}
			add := func(name string, counted ...string) {
				o := roles.Compare(examples, labelled, counted...)
				scores = append(scores, RoleScore{setup, split, name, float64(o.Both) / float64(max(o.Found, 1)), float64(o.Both) / float64(max(o.Wanted, 1)), o.F1(), o.Wanted})
			}
			add("all", roles.Table.Roles()...)
			for _, role := range trials.Style.Roles() {
				add(role, role)
			}
		}
	}
	return scores, nil
}
