package document

import (
	"context"
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english/events"
	"procreason/ingest/english/words"
	"procreason/ingest/format/prose"
	"procreason/ingest/parallel"
	"procreason/ingest/process"
)

// Options steer Ingest. All may be left out.
type Options struct {
	// Known maps each name that the store has already to the process that bears it.
	Known map[string]string
	// NoProcesses saves the search for the processes that sentences bear on. Exercises can then mislead nobody, and are read too.
	NoProcesses bool
	Progress    graph.Progress
	Spool       *graph.Spool
	// Skip is told what is left out, and where.
	Skip func(what string)
	// Visit gets the sections that are knowledge, in order and with their document's batch, to add facts of its own.
	Visit func(b *graph.Batch, section []Block) error
}

// Ingest returns the facts of each document: its sentences, their events, and the frames of the processes that they bear on.
func Ingest(ctx context.Context, documents []*Document, o Options) ([]*graph.Batch, error) {
	batches := make([]*graph.Batch, len(documents))
	if len(documents) == 0 {
		return batches, nil
	}
	var annotate func(passage, *Block)
	if !o.NoProcesses {
		names, err := prepare(ctx, documents, o)
		if err != nil {
			return nil, err
		}
		annotate = names.annotate
	}
	writers := make([]writer, len(documents))
	for i, d := range documents {
		batches[i] = o.Spool.Take(graph.NewBatch(d.Source))
		writers[i] = writer{batch: batches[i], named: map[name]bool{}, staged: map[string]bool{}}
		writers[i].storeComments(d.Comments)
	}
	err := parseSections(ctx, documents, o.Progress, annotate, func(document int, blocks []Block) error {
		for i := range blocks {
			if !o.NoProcesses {
				writers[document].sections.store(batches[document], &blocks[i])
			}
			for j := range blocks[i].Sentences {
				writers[document].store(&blocks[i], &blocks[i].Sentences[j])
			}
		}
		if err := o.Spool.Err(); err != nil || o.Visit == nil {
			return err
		}
		return o.Visit(batches[document], blocks)
	})
	if err != nil {
		return nil, err
	}
	return batches, nil
}

// prepare sets the exercises aside, and gathers the names of processes from the rest.
func prepare(ctx context.Context, documents []*Document, o Options) (*names, error) {
	err := parallel.Each(ctx, len(documents), "", nil, func(i int) error {
		documents[i].skipped = exercises(documents[i].Blocks)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if what := leftOut(documents); what != "" && o.Skip != nil {
		o.Skip(what)
	}
	return learnNames(ctx, documents, o)
}

// writer adds the facts of one document.
type writer struct {
	batch *graph.Batch
	// named holds the names whose own facts are stored.
	named map[name]bool
	// staged holds the processes whose stages are stored.
	staged   map[string]bool
	sections sections
}

// store adds a sentence. It is itself the frame of the process that it bears on most closely.
// Fillers belong to one process, so a further process gets a frame of its own, which mere mentions share.
func (w writer) store(block *Block, s *Sentence) {
	if len(s.about) == 0 && asks(s.Text) {
		return
	}
	b := w.batch
	b.At(s.Line)
	events.Store(b, s.Node, s.Events)
	storeKinds(b, &s.Sentence)
	// A search finds an entry by its term, and a statement that names no process by its words.
	w.storeWords(s.Node, block.Term)
	if len(s.about) == 0 {
		if states(s) && block.Kind != prose.Heading {
			w.storeWords(s.Node, s.Text)
		}
		b.Add(vocab.Text, s.Node, graph.String(s.Text))
		b.Add(vocab.File, s.Node, graph.String(b.Source()))
		b.Add(vocab.Line, s.Node, graph.Int(int64(s.Line)))
	}
	w.storeStructure(s)
	node := s.Node
	for i, r := range s.about {
		p := process.Process{Name: r.process, Aliases: []string{r.spelling}, Line: s.Line}
		if i == 0 && block.Term != "" {
			p.Aliases = append(p.Aliases, spellingsOf(block.Term)...)
		}
		if i > 0 && !s.about[i-1].isClose() {
			b.Add(vocab.Frame, graph.Atom(r.process), node)
			if w.named[r.name] {
				continue
			}
		} else {
			if i > 0 {
				node = graph.Atom(s.Node.Text + "+" + strconv.Itoa(i))
			}
			p.Frames = []process.Frame{{Text: strings.TrimSpace(r.before + " " + s.Text), Line: s.Line, Kind: r.kind, Fillers: r.fillers, Node: node}}
		}
		w.named[r.name] = true
		process.Store(b, b.Source(), []process.Process{p})
	}
}

func (w writer) storeWords(node graph.Term, text string) {
	for _, word := range words.Content(text) {
		w.batch.Add(vocab.Mentions, node, graph.Atom(word))
	}
}
