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
		trees[i] = units.Tree{Clauses: d.Clauses(0, len(d.Units)), Heads: d.Heads(), Relations: make([]string, len(d.Units))}
		for j := range d.Links {
			_, dependent := d.Links[j].Ends(d.Links[j].Governor)
			trees[i].Relations[dependent] = goldRelation(&d.Links[j])
		}
	}
	return units.Train(ctx, trees, progress)
}
