// Package mine finds the best few sentences about each process in any amount of text.
//
// A score that needs no parse decides which sentences are kept, and only those that are left at the end are parsed.
// So what is found depends on the set of sentences and origins alone, and what is found in parts can be merged.
package mine

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"procreason/graph"
	"procreason/ingest/corpus"
	"procreason/ingest/document"
	"procreason/ingest/parallel"
	"procreason/ingest/process"
)

// The sentences that are kept for a process: by default, and at the least and most.
const (
	DefaultBest = 30
	fewestBest  = 3
	mostBest    = 1000
)

func checkBest(best int) error {
	if best < fewestBest || best > mostBest {
		return fmt.Errorf("cannot keep the best %d sentences of a process: choose %d to %d", best, fewestBest, mostBest)
	}
	return nil
}

// Search returns the best sentences of a corpus for each process, in order.
func Search(ctx context.Context, texts corpus.Corpus, wanted Names, best int) ([]Row, error) {
	if err := checkBest(best); err != nil {
		return nil, err
	}
	processes := map[string]*pools{}
	for _, name := range wanted {
		if processes[name] == nil {
			processes[name] = newPools(name, best)
		}
	}
	names, err := document.NewNames(ctx, wanted)
	if err != nil {
		return nil, err
	}
	words := newVocabulary(wanted, names, processes)
	if err := texts.Read(ctx, func() func(*corpus.Text) { return (&scanner{shortWords: &shortWords{vocabulary: words}}).scan }); err != nil {
		return nil, err
	}
	return parse(ctx, rowsOf(processes), names, texts.Progress)
}

// rowsOf lists what the pools hold.
func rowsOf(processes map[string]*pools) []Row {
	var rows []Row
	for _, name := range slices.Sorted(maps.Keys(processes)) {
		for g := range groups {
			for _, row := range processes[name].of[g].best {
				rows = append(rows, *row)
			}
		}
	}
	return rows
}

// parse finds the kind, roles and structure of the rows that look like definitions or examples.
func parse(ctx context.Context, rows []Row, names document.Names, progress graph.Progress) ([]Row, error) {
	// A sentence may be among the best of several processes.
	rowsWith := map[document.Excerpt][]*Row{}
	for i := range rows {
		row := &rows[i]
		switch row.Roles = []Role{}; row.Group {
		case groupNames[other]:
			row.Kind = kinds[process.Mention]
		case groupNames[section]:
			row.Kind = kinds[process.InSection]
		default:
			row.Kind, rowsWith[row.Excerpt] = unrelated, append(rowsWith[row.Excerpt], row)
		}
	}
	excerpts := slices.Collect(maps.Keys(rowsWith))
	return rows, parallel.Each(ctx, len(excerpts), "parsing the best sentences", progress, func(i int) error {
		for _, said := range names.Read(excerpts[i]) {
			for _, row := range rowsWith[excerpts[i]] {
				if row.Process == said.Name {
					row.take(said)
				}
			}
		}
		return nil
	})
}
