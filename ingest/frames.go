package ingest

import (
	"context"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/parser"
	"procreason/ingest/english/roles"
	"procreason/ingest/english/words"
	"procreason/ingest/parallel"
	"procreason/ingest/process"
)

// processFile is what a role table or a process file holds.
type processFile struct {
	source    string
	processes []process.Process
}

// storeProcesses parses each file's sentences, finds the roles of those that have none marked, and returns the facts.
func storeProcesses(ctx context.Context, files []processFile, spool *graph.Spool, progress graph.Progress) ([]*graph.Batch, error) {
	type job struct {
		batch *graph.Batch
		names string
		frame *process.Frame
	}
	var jobs []job
	batches := make([]*graph.Batch, len(files))
	for i, file := range files {
		batches[i] = spool.Take(graph.NewBatch(file.source))
		process.NameFrames(file.source, file.processes)
		for _, p := range file.processes {
			names := strings.Join(p.Names(), "|")
			for j := range p.Frames {
				if p.Frames[j].Text != "" {
					jobs = append(jobs, job{batches[i], names, &p.Frames[j]})
				}
			}
		}
	}
	// Parses are large, so only those of one round are held at a time.
	const perRound = 1024
	sentences, found := make([]english.Sentence, perRound), make([][]events.Event, perRound)
	done := 0
	for round := range slices.Chunk(jobs, perRound) {
		err := parallel.Each(ctx, len(round), "", nil, func(i int) error {
			s, frame := &sentences[i], round[i].frame
			*s = parser.Tokenize(frame.Text)
			parser.Parse(s)
			if found[i] = events.Of(s); len(frame.Fillers) == 0 && frame.Kind < process.Mention {
				frame.Fillers = roles.ForFrame(s, roles.Label(s, found[i], round[i].names))
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		for i, j := range round {
			j.batch.At(j.frame.Line)
			events.Store(j.batch, j.frame.Node, found[i])
			if origin := j.frame.Origin; origin.File != "" {
				j.batch.Add(vocab.FrameOrigin, j.frame.Node, graph.String(origin.File), graph.Int(int64(origin.Line)))
			}
		}
		done += len(round)
		progress.Report("reading sentences", int64(done), int64(len(jobs)))
	}
	for i, file := range files {
		process.Store(batches[i], file.source, file.processes)
		for _, p := range file.processes {
			storeSection(batches[i], p)
		}
		if !strings.HasPrefix(file.source, BuiltinPrefix) { // beside WordNet, the library's names add nothing to entailment
			process.StoreWords(batches[i], file.processes)
		}
	}
	return batches, nil
}

// storeSection stores an entry that has sentences from sections as a section itself, with its name for a heading.
func storeSection(b *graph.Batch, p process.Process) {
	first := slices.IndexFunc(p.Frames, func(f process.Frame) bool { return f.Kind == process.InSection })
	if first < 0 {
		return
	}
	heading := p.Frames[first].Node
	b.At(p.Line)
	for _, word := range words.Content(strings.Join(p.Names(), " ")) {
		b.Add(vocab.HeadingWord, heading, graph.Atom(word))
	}
	for _, frame := range p.Frames {
		b.Add(vocab.SectionSentence, heading, frame.Node)
	}
}
