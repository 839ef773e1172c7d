package corpus

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/parser"
	"procreason/ingest/english/units"
	"procreason/ingest/format/roletable"
	"procreason/ingest/format/table"
	"procreason/ingest/parallel"
	"procreason/reason/discourse"
)

// FromTable parses each row of a table with the columns first and second as it stood in its text, and returns one link for each.
// The columns relation, nucleus and head, or GUM's own gum_label, are its annotation.
func FromTable(ctx context.Context, t *table.Table, progress graph.Progress) (*discourse.Document, error) {
	pairs, err := roletable.PairsOf(t)
	if err != nil {
		return nil, err
	}
	d := &discourse.Document{File: t.File, Skipped: t.Skipped(), Units: make([]discourse.Unit, 2*len(pairs)), Links: make([]discourse.Link, len(pairs))}
	used := make([]string, len(pairs))
	for i, p := range pairs {
		used[i] = strings.ToLower(p.Relation)
	}
	names := discourse.NamesOf(used)
	for i, p := range pairs {
		if len(parser.Tokenize(p.First).Tokens) == 0 || len(parser.Tokenize(p.Second).Tokens) == 0 {
			return nil, p.Errorf("a pair needs text in both first and second")
		}
		d.Links[i] = discourse.Link{First: 2 * i, Second: 2*i + 1}
		if d.Links[i].Gold, err = goldOf(p, t.Header, names); err != nil {
			return nil, err
		}
	}
	return d, parallel.Each(ctx, len(pairs), "parsing", progress, func(i int) error {
		d.Units[2*i], d.Units[2*i+1] = parsePair(pairs[i])
		return nil
	})
}

func goldOf(p roletable.Pair, header table.Header, names discourse.Names) (*discourse.Label, error) {
	if p.Relation == "" {
		return nil, nil
	}
	nucleus, head := discourse.Side(strings.ToLower(p.Nucleus)), discourse.Side(strings.ToLower(p.Cell(header.Column("head"))))
	if !slices.Contains([]discourse.Side{"", discourse.First, discourse.Second, discourse.Both}, nucleus) || !slices.Contains([]discourse.Side{"", discourse.First, discourse.Second}, head) {
		return nil, p.Errorf("the nucleus must be first, second or both, and the head first or second, not %q and %q", nucleus, head)
	}
	gold := names.Label(strings.ToLower(p.Relation), nucleus)
	if fine := names.Label(p.Cell(header.Column("gum_label")), nucleus); fine.Relation == gold.Relation {
		gold = fine
	}
	gold.Head = cmp.Or(head, gold.Head)
	return &gold, nil
}

// parsePair returns the units of a pair. If a cell holds several sentences, the one next to the other cell speaks for it.
func parsePair(p roletable.Pair) (first, second discourse.Unit) {
	text, join := p.First+" "+p.Second, len(p.First)
	sentences := parser.Split(text)
	at := sentenceAt(sentences, join-1)
	s := &sentences[at]
	parser.Parse(s)
	found := events.Of(s)
	first = discourse.NewUnit(units.NewClause(s, discourse.SpanOf(s, 0, join)), found, p.Line)
	if s.Start+len(s.Text) <= join {
		s = &sentences[at+1]
		parser.Parse(s)
		found = events.Of(s)
	}
	second = discourse.NewUnit(units.NewClause(s, discourse.SpanOf(s, join, len(text))), found, p.Line)
	first.Text, second.Text = p.First, p.Second
	return first, second
}

// sentenceAt returns the index of the last sentence that starts at or before an offset.
func sentenceAt(sentences []english.Sentence, offset int) int {
	after, _ := slices.BinarySearchFunc(sentences, offset+1, func(s english.Sentence, offset int) int { return s.Start - offset })
	return max(0, after-1)
}
