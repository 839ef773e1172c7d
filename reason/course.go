package reason

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest"
	"procreason/ingest/document"
	"procreason/ingest/format/textfile"
	"procreason/reason/answer"
)

// keysRules names the rule file that judges keys.
const keysRules = "keys"

// Lesson is a course text in memory. The name's extension, if it has one, tells the format.
type Lesson struct{ Name, Text string }

// evidenceSources returns the sources that are evidence beside the lexicons, or nil for all.
func (o *AnswerOptions) evidenceSources(v *graph.Snapshot) ([]string, error) {
	switch {
	case o.Sources != nil:
		return findSources(v, o.Sources)
	case o.Lesson.Text != "":
		return []string{}, nil
	case !o.CheckKeys:
		return nil, nil
	}
	own := storedNames(v, func(name string) bool { return !strings.HasPrefix(name, ingest.BuiltinPrefix) })
	return append([]string{}, own...), nil
}

// lessonFacts returns the facts that an ingest would store for a lesson, or none if there is no lesson.
func (r *Reasoner) lessonFacts(ctx context.Context, v *graph.Snapshot, lesson Lesson) ([]*graph.Batch, error) {
	if lesson.Text == "" {
		return nil, nil
	}
	file, err := textfile.Decode(cmp.Or(lesson.Name, "the lesson"), []byte(lesson.Text))
	if err != nil {
		return nil, err
	}
	d, err := document.FromText(file, file.Name)
	if err != nil {
		return nil, err
	}
	var a annotator
	return document.Ingest(ctx, []*document.Document{d}, document.Options{
		Known: processesByName(v), Skip: func(what string) { r.warnSkipped([]string{what}) },
		Visit: func(b *graph.Batch, section []document.Block) error { return a.add(ctx, b, section) },
	})
}

// checkKey returns what the course text says of a question's key, or nil if it has none.
func (a *Answerer) checkKey(ctx context.Context, attempt *answer.Attempt, q Question) (*answer.Support, error) {
	switch {
	case q.Key == "" && q.Solution == "":
		return nil, nil
	case q.Passage == "" && !a.hasCourse:
		return nil, errors.New("there is no course text to check the keys against: ingest it first")
	case q.Key != "":
		return attempt.Support(q.Key)
	}
	// The answer to a question without options is judged as its only option.
	asked := answer.WithoutKey(q)
	asked.Options = []answer.Option{{Label: "key", Text: q.Solution}}
	alone, err := a.scorer.Start(ctx, answer.Analyse(asked))
	if err != nil {
		return nil, err
	}
	defer alone.Close()
	return alone.Support("key")
}

// hasSentences reports whether a view holds any text.
func hasSentences(v *graph.Snapshot) bool {
	return slices.ContainsFunc([]*vocab.Predicate{vocab.Text, vocab.Alias}, func(p *vocab.Predicate) bool {
		stored := v.Relation(graph.KeyOf(p))
		return stored != nil && stored.Len() > 0
	})
}
