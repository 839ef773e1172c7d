package document

import (
	"context"
	"strconv"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english/events"
	"procreason/ingest/english/words"
	"procreason/ingest/process"
	"procreason/ingest/prose"
)

// Options steer Ingest. All may be left out.
type Options struct {
	// Known maps each name that the store has already to the process that bears it.
	Known    map[string]string
	Progress graph.Progress
	// Visit gets each section that is knowledge, in order and with its document's batch, to add facts of its own.
	Visit func(b *graph.Batch, section []Block) error
}

// Ingest returns the facts of each document: its sentences, their events, and the frames of the processes that they bear on.
func Ingest(ctx context.Context, documents []*Document, o Options) ([]*graph.Batch, error) {
	batches := make([]*graph.Batch, len(documents))
	if len(documents) == 0 {
		return batches, nil
	}
	names, err := learnNames(ctx, documents, o)
	if err != nil {
		return nil, err
	}
	for i, d := range documents {
		batches[i] = graph.NewBatch(d.Source)
	}
	err = parseSections(ctx, documents, passages(documents, true), o.Progress, names.annotate, func(document int, blocks []Block) error {
		for i := range blocks {
			for j := range blocks[i].Sentences {
				store(batches[document], documents[document].Source, &blocks[i], &blocks[i].Sentences[j])
			}
		}
		if o.Visit == nil {
			return nil
		}
		return o.Visit(batches[document], blocks)
	})
	if err != nil {
		return nil, err
	}
	return batches, nil
}

// store adds a sentence. It is itself the frame of the process that it bears on most closely.
// Fillers belong to one process, so a further process gets a frame of its own, which mere mentions share.
func store(b *graph.Batch, file string, block *Block, s *Sentence) {
	if len(s.about) == 0 && asks(s.Text) {
		return
	}
	b.At(s.Line)
	events.Store(b, s.Node, &s.Sentence, s.Events)
	// A search finds an entry by its term, and a statement that names no process by its words.
	storeWords(b, s.Node, block.Term)
	if len(s.about) == 0 {
		if states(s) && block.Kind != prose.Heading {
			storeWords(b, s.Node, s.Text)
		}
		b.Add(vocab.Text, s.Node, graph.String(s.Text))
		b.Add(vocab.File, s.Node, graph.String(file))
		b.Add(vocab.Line, s.Node, graph.Int(int64(s.Line)))
		return
	}
	node := s.Node
	for i, r := range s.about {
		p := process.Process{Name: r.process, Aliases: []string{r.spelling}, Line: s.Line}
		if i == 0 && block.Term != "" {
			p.Aliases = append(p.Aliases, spellingsOf(block.Term)...)
		}
		if i > 0 && !s.about[i-1].isClose() {
			b.Add(vocab.Frame, graph.Atom(r.process), node)
		} else {
			if i > 0 {
				node = graph.Atom(s.Node.Text + "+" + strconv.Itoa(i))
			}
			p.Frames = []process.Frame{{Text: s.Text, Line: s.Line, Kind: r.kind, Fillers: r.fillers, Node: node}}
		}
		process.Store(b, file, []process.Process{p})
	}
}

func storeWords(b *graph.Batch, node graph.Term, text string) {
	for _, word := range words.Content(text) {
		b.Add(vocab.Mentions, node, graph.Atom(word))
	}
}
