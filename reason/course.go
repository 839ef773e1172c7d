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
	"procreason/ingest/format/rich"
	"procreason/query/diag"
	"procreason/reason/answer"
)

// keysRules names the rule file that judges keys.
const keysRules = "keys"

// Lesson is a course text in memory. The name's extension, if it has one, tells the format.
type Lesson struct {
	// Text may also be the bytes of a Word file, slides or a PDF.
	Name, Text string
	// Limit, unless 0, is the most bytes of text that are taken, once such a file is unpacked.
	Limit int
}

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

// facts returns the facts that an ingest would store for a lesson, or none if there is no lesson.
func (lesson Lesson) facts(ctx context.Context, v *graph.Snapshot, warn func(message string)) ([]*graph.Batch, error) {
	if lesson.Text == "" {
		return nil, nil
	}
	file, err := rich.Decode(ctx, cmp.Or(lesson.Name, "the lesson"), []byte(lesson.Text), nil)
	if err != nil {
		return nil, err
	}
	if lesson.Limit > 0 && len(file.Text) > lesson.Limit {
		return nil, diag.At(file.Name, 0, "the text is longer than the limit of %d kB", lesson.Limit>>10).WithHint("add it to the store with reason ingest, and choose it there")
	}
	skip := func(what string) { warn("skipped " + what) }
	for _, what := range file.Skipped() {
		skip(what)
	}
	d, err := document.FromText(file, file.Name)
	if err != nil {
		return nil, err
	}
	var a annotator
	return document.Ingest(ctx, []*document.Document{d}, document.Options{
		Known: processesByName(v), Skip: skip,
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
