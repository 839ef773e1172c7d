package browser

import (
	"context"

	"procreason/reason"
	"procreason/reason/recent"
)

// keptTexts is what has been worked out about texts and names at one state of the store.
type keptTexts struct {
	stored, pasted recent.Values[string, *reason.Guide]
	guides         recent.Values[struct{}, []guideRow]
	names          recent.Values[struct{}, *nameIndex]
}

func (d *desk) texts() *keptTexts { return d.server.texts.For(d.Snapshot) }

// StoredGuide returns the steps of an ingested text. Callers must not change them.
func (d *desk) StoredGuide(ctx context.Context, source string) (*reason.Guide, error) {
	return d.texts().stored.Get(source, func() (*reason.Guide, error) { return reason.StoredGuide(ctx, d.Snapshot, source) })
}

// PastedGuide does the same for a text that is not stored.
func (d *desk) PastedGuide(ctx context.Context, text string) (*reason.Guide, error) {
	return d.texts().pasted.Get(text, func() (*reason.Guide, error) {
		quiet, err := d.server.quiet()
		if err != nil {
			return nil, err
		}
		return quiet.GuideOfText(ctx, pastedName, text)
	})
}

// Guides lists the ingested texts that have steps. If the store is damaged, the request fails when it ends.
func (d *desk) Guides() []guideRow {
	guides, _ := d.texts().guides.Get(struct{}{}, func() ([]guideRow, error) { return readGuides(d.Snapshot), d.Err() })
	return guides
}

// Names returns the names of the processes and of the user's files.
func (d *desk) Names() *nameIndex {
	names, _ := d.texts().names.Get(struct{}{}, func() (*nameIndex, error) { return readNames(d.Snapshot, d.Guides()), d.Err() })
	return names
}
