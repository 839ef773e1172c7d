// Package corpus reads files that come with their links: annotated trees, and tables of pairs.
package corpus

import (
	"context"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/parser"
	"procreason/ingest/english/units"
	"procreason/ingest/format/rst"
	"procreason/ingest/parallel"
	"procreason/query/diag"
	"procreason/reason/discourse"
)

// RunningText is the units of an annotated document as plain text, parsed with no knowledge of where they start.
type RunningText struct {
	Sentences []english.Sentence
	events    [][]events.Event
	// Starts holds each unit's offset, and then the text's length.
	Starts []int
}

// ParseRunningText joins the units of an annotated document into one paragraph, and parses it.
func ParseRunningText(ctx context.Context, tree *rst.Document) (*RunningText, error) {
	var text strings.Builder
	t := &RunningText{Starts: []int{0}}
	for _, u := range tree.Units {
		text.WriteString(u.Text + " ")
		t.Starts = append(t.Starts, text.Len())
	}
	t.Sentences = parser.Split(text.String())
	t.events = make([][]events.Event, len(t.Sentences))
	return t, parallel.Each(ctx, len(t.Sentences), "", nil, func(i int) error {
		parser.Parse(&t.Sentences[i])
		t.events[i] = events.Of(&t.Sentences[i])
		return nil
	})
}

// piece returns the longest part of a unit that lies in one sentence.
func (t *RunningText) piece(unit int) (sentence int, longest english.Span) {
	from, to := t.Starts[unit], t.Starts[unit+1]
	for i := sentenceAt(t.Sentences, from); i < len(t.Sentences) && t.Sentences[i].Start < to; i++ {
		if span := discourse.SpanOf(&t.Sentences[i], from, to); span.To-span.From > longest.To-longest.From {
			sentence, longest = i, span
		}
	}
	return sentence, longest
}

// FromTrees returns the units and links of annotated documents from one file, with each link's annotation as its Gold.
func FromTrees(ctx context.Context, file string, trees ...rst.Document) (*discourse.Document, error) {
	d := &discourse.Document{File: file}
	for i := range trees {
		text, err := ParseRunningText(ctx, &trees[i])
		if err != nil {
			return nil, err
		}
		if err := text.AddTo(d, &trees[i]); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// AddTo appends the annotated units and links of the tree that the text was made from.
func (t *RunningText) AddTo(d *discourse.Document, tree *rst.Document) error {
	base := len(d.Units)
	for i, source := range tree.Units {
		sentence, span := t.piece(i)
		if span.From >= span.To {
			return diag.At(d.File, source.Line, "unit %d has no text", i+1)
		}
		u := discourse.NewUnit(units.NewClause(&t.Sentences[sentence], span), t.events[sentence], source.Line)
		u.Text = source.Text
		d.Units = append(d.Units, u)
	}
	used := make([]string, len(tree.Links))
	for i, source := range tree.Links {
		used[i] = source.Relation
	}
	names := discourse.NamesOf(used)
	for _, source := range tree.Links {
		link := discourse.Hang(base+source.From, base+source.To)
		if source.Undirected {
			link.Governor = ""
		}
		gold := names.Label(source.Relation, link.Governor)
		if source.Multinuclear {
			gold = names.Label(source.Relation, discourse.Both)
		}
		link.Gold = &gold
		d.Links = append(d.Links, link)
	}
	d.Survey(d.Links[len(d.Links)-len(tree.Links):], base)
	return nil
}
