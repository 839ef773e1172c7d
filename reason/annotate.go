package reason

import (
	"context"

	"procreason/graph"
	"procreason/ingest"
	"procreason/ingest/document"
	"procreason/ingest/english/things"
	"procreason/ingest/format/rst"
	"procreason/query"
	"procreason/reason/discourse"
	"procreason/reason/discourse/corpus"
	"procreason/reason/steps"
	"procreason/reason/tracking"
)

// annotator adds to the sentences of texts all that follows from them: units, links and steps.
// Every command that reads a text for its steps goes through it, and so does an ingest.
type annotator struct {
	// rules find the steps. If nil, the built-in ones serve, as does the built-in labeller.
	rules    *query.Program
	labeller *discourse.Labeller
	// keep, if set, is given what was found in a text.
	keep func(*graph.Batch, *steps.Found)
	// tell, if set, is given the steps through which things are followed. Blocks holds those that it has not yet seen.
	tell   func(*graph.Batch, []*tracking.Step) error
	teller tracking.Teller
	blocks []document.Block
	// reader reads the text whose facts go to batch.
	reader *steps.Reader
	things *things.Writer
	batch  *graph.Batch
}

// add takes the next section of a text, whose batch holds the sentences and their events.
func (a *annotator) add(ctx context.Context, b *graph.Batch, section []document.Block) (err error) {
	if a.labeller == nil {
		if a.labeller, err = builtinLabeller(); err != nil {
			return err
		}
	}
	if a.rules == nil {
		if a.rules, err = builtinStepFinder(); err != nil {
			return err
		}
	}
	if a.batch != b {
		a.things, a.teller = things.NewWriter(b), tracking.Teller{}
		a.batch, a.reader = b, steps.NewReader(a.rules, a.labeller, b, func(found *steps.Found) error { return a.addToSteps(b, found) })
	}
	// The reader ends a page before it takes a section, but for the last one.
	if section[len(section)-1].Last {
		a.blocks = append(a.blocks, section...)
		return a.reader.Add(ctx, section)
	}
	err = a.reader.Add(ctx, section)
	a.blocks = append(a.blocks, section...)
	return err
}

// addToSteps is the place for facts about the parsed sentences of steps, warnings and listed items.
func (a *annotator) addToSteps(b *graph.Batch, found *steps.Found) error {
	addThings(a.things, b, found)
	if a.keep != nil {
		a.keep(b, found)
	}
	blocks := a.blocks
	if a.blocks = nil; a.tell == nil {
		return nil
	}
	return a.tell(b, a.teller.Tell(blocks, found.Steps))
}

// addDiscourse makes an ingest store the units, links and steps of texts, and the units and links of corpora, as annotated.
func addDiscourse(ctx context.Context, request *ingest.Request, changes *tracking.Recorder) {
	a := annotator{tell: storeChanges(ctx, changes)}
	request.Annotate = func(b *graph.Batch, section []document.Block) error { return a.add(ctx, b, section) }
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
