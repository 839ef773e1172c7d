package reason

import (
	"context"
	"sync"

	"procreason/graph"
	"procreason/ingest"
	"procreason/ingest/document"
	"procreason/ingest/format/rst"
	"procreason/ingest/format/textfile"
	"procreason/reason/discourse"
	"procreason/reason/discourse/corpus"
)

func (r *Reasoner) labelProse(ctx context.Context, l *discourse.Labeller, file textfile.File) (*discourse.Document, error) {
	d, err := document.FromText(file, file.Name)
	if err != nil {
		return nil, err
	}
	text := l.NewText(file.Name)
	err = document.Parse(ctx, d, r.progress, func(section []document.Block) error { return text.Add(ctx, section, nil) })
	if err == nil && len(text.Links) == 0 {
		r.warn(file.Name + " has fewer than two units of running text, so there is nothing to link")
	}
	return &text.Document, err
}

// addDiscourse makes an ingest store the units and links of texts, by the default rules, and those of corpora, as annotated.
func addDiscourse(ctx context.Context, request *ingest.Request) {
	labeller := sync.OnceValues(func() (*discourse.Labeller, error) {
		file, _ := builtinLabelRules("default")
		return newLabeller(ctx, nil, file, nil)
	})
	var text *discourse.Text
	request.Annotate = func(b *graph.Batch, section []document.Block) error {
		l, err := labeller()
		if err != nil {
			return err
		}
		if text == nil || text.File != b.Source() {
			text = l.NewText(b.Source())
		}
		return text.Add(ctx, section, b)
	}
	request.Corpus = func(b *graph.Batch, trees []rst.Document) error {
		d, err := corpus.FromTrees(ctx, b.Source(), trees...)
		if err != nil {
			return err
		}
		d.AdoptGold()
		d.Store(b)
		return nil
	}
}
