package ingest

import (
	"context"
	"strings"

	"procreason/graph"
	"procreason/ingest/english/events"
	"procreason/ingest/english/roles"
	"procreason/ingest/english/syntax"
	"procreason/ingest/parallel"
	"procreason/ingest/process"
)

// processFile is what a role table or a process file holds.
type processFile struct {
	source    string
	processes []process.Process
}

// storeProcesses parses each file's sentences, finds the roles of those that have none marked, and returns the facts.
func storeProcesses(ctx context.Context, files []processFile, progress graph.Progress) ([]*graph.Batch, error) {
	type job struct {
		file   int
		names  string
		frame  *process.Frame
		events []events.Event
	}
	var jobs []job
	for i, file := range files {
		for _, p := range file.processes {
			for j := range p.Frames {
				if p.Frames[j].Text != "" {
					jobs = append(jobs, job{file: i, names: strings.Join(p.Names(), "|"), frame: &p.Frames[j]})
				}
			}
		}
	}
	err := parallel.Each(ctx, len(jobs), "reading sentences", progress, func(i int) error {
		j := &jobs[i]
		sentence := syntax.Tokenize(j.frame.Text)
		syntax.Parse(&sentence)
		j.frame.Sentence, j.events = &sentence, events.Of(&sentence)
		if len(j.frame.Fillers) == 0 {
			j.frame.Fillers = roles.ForFrame(&sentence, roles.Label(&sentence, j.events, j.names))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	batches := make([]*graph.Batch, len(files))
	for i, file := range files {
		batches[i] = graph.NewBatch(file.source)
		process.Store(batches[i], file.source, file.processes)
	}
	for _, j := range jobs {
		batches[j.file].At(j.frame.Line)
		events.Store(batches[j.file], j.frame.Node, j.frame.Sentence, j.events)
	}
	return batches, nil
}
