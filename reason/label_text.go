package reason

import (
	"context"

	"procreason/ingest/document"
	"procreason/ingest/format/textfile"
	"procreason/reason/discourse"
)

func (r *Reasoner) labelProse(ctx context.Context, l *discourse.Labeller, file textfile.File) (*discourse.Document, error) {
	d, err := document.FromText(file, file.Name)
	if err != nil {
		return nil, err
	}
	r.warnSkipped(file.Skipped())
	text := l.NewText(file.Name)
	err = document.Parse(ctx, d, r.progress, func(section []document.Block) error { return text.Add(ctx, section, nil) })
	if err == nil && len(text.Links) == 0 {
		r.warn(file.Name + " has fewer than two units of running text, so there is nothing to link")
	}
	return &text.Document, err
}
