package evaluation

import (
	"context"
	"slices"

	"procreason/ingest/english/units"
	"procreason/ingest/format/rst"
	"procreason/reason/discourse"
	"procreason/reason/discourse/corpus"
	"procreason/reason/measure"
)

// UnitReport measures a model of units on annotated documents.
type UnitReport struct {
	// Boundaries counts the starts of units in the plain text, but for the first. Inner counts those inside its sentences.
	Boundaries, Inner Overlap
	// Attachment counts the annotated units that hang from the right unit; InSentence those whose head is in their sentence.
	Attachment, InSentence measure.Accuracy
	// Previous is the attachment score of hanging each unit from the one before it.
	Previous measure.Accuracy
}

// Add measures one document, from its plain text with no headings or paragraphs.
func (r *UnitReport) Add(ctx context.Context, model *units.Model, file string, tree *rst.Document) error {
	text, err := corpus.ParseRunningText(ctx, tree)
	if err != nil {
		return err
	}
	for i := range text.Sentences {
		s, starts := &text.Sentences[i], map[int]bool{}
		for _, c := range model.Cut(s) {
			starts[c.Span.From] = true
		}
		for j, t := range s.Tokens {
			_, wanted := slices.BinarySearch(text.Starts, s.Start+t.Start)
			if i > 0 || j > 0 {
				r.Boundaries.add(starts[j], wanted)
			}
			if j > 0 {
				r.Inner.add(starts[j], wanted)
			}
		}
	}
	d := &discourse.Document{File: file}
	if err := text.AddTo(d, tree); err != nil {
		return err
	}
	given := model.Attach(d.Clauses(0, len(d.Units)))
	for unit, head := range d.Heads() {
		r.Attachment.Add(given[unit] == head)
		r.Previous.Add(unit-1 == head)
		if head != units.Absent && d.Units[head].Sentence == d.Units[unit].Sentence {
			r.InSentence.Add(given[unit] == head)
		}
	}
	return nil
}

func (o *Overlap) add(found, wanted bool) {
	if found {
		o.Precision.Add(wanted)
	}
	if wanted {
		o.Recall.Add(found)
	}
}

// Measures lists the report's figures.
func (r *UnitReport) Measures() []measure.Measure {
	f1 := func(name string, o Overlap) measure.Measure {
		return measure.Measure{Name: name, Percent: o.F(), Cases: o.Recall.Total}
	}
	return []measure.Measure{
		r.Boundaries.Precision.Named("boundary_precision"), r.Boundaries.Recall.Named("boundary_recall"),
		f1("boundary_f1", r.Boundaries), f1("inner_boundary_f1", r.Inner),
		r.Attachment.Named("attachment"), r.InSentence.Named("attachment_in_sentence"), r.Previous.Named("attachment_baseline"),
	}
}
