package training

import (
	"context"

	"procreason/graph"
	"procreason/ingest/english/units"
	"procreason/reason/discourse"
)

// LearnUnits learns the boundaries and attachments of annotated documents, and returns the model's pack.
func LearnUnits(ctx context.Context, documents []*discourse.Document, progress graph.Progress) (string, error) {
	trees := make([]units.Tree, len(documents))
	for i, d := range documents {
		trees[i] = units.Tree{Clauses: d.Clauses(0, len(d.Units)), Heads: d.Heads()}
	}
	return units.Train(ctx, trees, progress)
}
