package discourse

import (
	"cmp"
	"context"
	"io"
	"strings"

	"procreason/graph"
	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/parser"
	"procreason/ingest/english/units"
	"procreason/ingest/format/rst"
	"procreason/ingest/parallel"
	"procreason/query/diag"
)

// runningText is the units of an annotated document as plain text, parsed with no knowledge of where they start.
type runningText struct {
	sentences []english.Sentence
	events    [][]events.Event
	// starts holds each unit's offset, and then the text's length.
	starts []int
}

func parseRunningText(ctx context.Context, tree *rst.Document) (*runningText, error) {
	var text strings.Builder
	t := &runningText{starts: []int{0}}
	for _, u := range tree.Units {
		text.WriteString(u.Text + " ")
		t.starts = append(t.starts, text.Len())
	}
	t.sentences = parser.Split(text.String())
	t.events = make([][]events.Event, len(t.sentences))
	return t, parallel.Each(ctx, len(t.sentences), "", nil, func(i int) error {
		parser.Parse(&t.sentences[i])
		t.events[i] = events.Of(&t.sentences[i])
		return nil
	})
}

// piece returns the longest part of a unit that lies in one sentence.
func (t *runningText) piece(unit int) (sentence int, longest english.Span) {
	from, to := t.starts[unit], t.starts[unit+1]
	for i := sentenceAt(t.sentences, from); i < len(t.sentences) && t.sentences[i].Start < to; i++ {
		if span := spanOf(&t.sentences[i], from, to); span.To-span.From > longest.To-longest.From {
			sentence, longest = i, span
		}
	}
	return sentence, longest
}

// FromCorpus returns the units and links of annotated documents from one file, with each link's annotation as its Gold.
func FromCorpus(ctx context.Context, file string, trees ...rst.Document) (*Document, error) {
	d := &Document{File: file}
	for i := range trees {
		text, err := parseRunningText(ctx, &trees[i])
		if err != nil {
			return nil, err
		}
		if err := d.addTree(&trees[i], text); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (d *Document) addTree(tree *rst.Document, text *runningText) error {
	base := len(d.Units)
	for i, source := range tree.Units {
		sentence, span := text.piece(i)
		if span.From >= span.To {
			return diag.At(d.File, source.Line, "unit %d has no text", i+1)
		}
		u := newUnit(units.NewClause(&text.sentences[sentence], span), text.events[sentence], source.Line)
		u.Text = source.Text
		d.Units = append(d.Units, u)
	}
	for _, source := range tree.Links {
		link := hang(base+source.From, base+source.To, "")
		gold := annotated(source.Relation, link.governor)
		if source.Multinuclear {
			gold = annotated(source.Relation, Both)
		}
		link.Gold = &gold
		d.Links = append(d.Links, link)
	}
	return nil
}

// AdoptGold makes each link's annotation its label. Where that does not tell the head, the satellite is taken.
func (d *Document) AdoptGold() {
	for i := range d.Links {
		if l := &d.Links[i]; l.Gold != nil {
			l.Label, l.Confidence, l.Rule = *l.Gold, 1, Rule{Name: "annotated"}
			l.Head = cmp.Or(l.Head, l.Nucleus.other())
		}
	}
}

// heads returns for each unit the one that it hangs from.
func (d *Document) heads() []int {
	heads := make([]int, len(d.Units))
	for i := range heads {
		heads[i] = units.Absent
	}
	for i := range d.Links {
		head, dependent := d.Links[i].ends(d.Links[i].governor)
		heads[dependent] = head
	}
	return heads
}

// TrainUnits learns the boundaries and attachments of annotated documents, and returns the model's pack.
func TrainUnits(ctx context.Context, documents []*Document, progress graph.Progress) (string, error) {
	trees := make([]units.Tree, len(documents))
	for i, d := range documents {
		trees[i] = units.Tree{Clauses: d.clauses(0, len(d.Units)), Heads: d.heads()}
	}
	return units.Train(ctx, trees, progress)
}

// WriteRS3 writes the document as a tree that rstWeb opens.
func (d *Document) WriteRS3(w io.Writer) error {
	if len(d.Units) == 0 {
		return diag.At(d.File, 0, "there is no text to make a tree of")
	}
	tree := rst.Document{Name: d.File}
	for _, u := range d.Units {
		tree.Units = append(tree.Units, rst.Unit{Text: u.Text, Line: u.Line})
	}
	for i := range d.Links {
		l := &d.Links[i]
		nucleus, satellite := l.ends(cmp.Or(l.governor, l.Nucleus))
		multinuclear := l.Nucleus == Both && nucleus < satellite
		// A tree has no place for the direction of before:after.
		if relation := basis(l.Relation); relation != "" {
			tree.Links = append(tree.Links, rst.Link{From: satellite, To: nucleus, Relation: relation, Multinuclear: multinuclear})
		}
	}
	return rst.WriteRS3(w, tree)
}
