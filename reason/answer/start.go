package answer

import (
	"context"
	"slices"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english/direction"
	"procreason/ingest/english/happenings"
)

// StartOver begins work on a question. If it has no options, it gets the processes of a snapshot as options, each with
// its name as its label: those on the rules' shortlist or, with rankAll, all of them. One that calls for yes or no,
// or for more or less, or that names two events, gets those.
func (s *Scorer) StartOver(ctx context.Context, v *graph.Snapshot, q Question, rankAll bool) (_ *Attempt, err error) {
	var names []string
	if len(q.Options) == 0 {
		if names = happenings.Answers(q.Stem); names == nil {
			names = direction.Answers(q.Stem)
		}
	}
	switch {
	case len(q.Options) > 0 || names != nil:
	case s.Shortlists() && !rankAll:
		if names, err = s.Shortlist(ctx, Analyse(q)); err != nil {
			return nil, err
		}
	default:
		names = slices.Compact(column(v, vocab.Alias, 0))
	}
	for _, name := range names {
		q.Options = append(q.Options, Option{Label: name, Text: name})
	}
	return s.Start(ctx, Analyse(q))
}

// column returns the texts in one column of a stored predicate, one for each fact.
func column(v *graph.Snapshot, predicate *vocab.Predicate, index int) []string {
	relation := v.Relation(graph.KeyOf(predicate))
	if relation == nil {
		return nil
	}
	texts := make([]string, 0, relation.Len())
	for tuple := range slices.Chunk(relation.All(), len(predicate.Args)) {
		texts = append(texts, v.Term(tuple[index]).Text)
	}
	return texts
}
