package reason

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/corpus"
	"procreason/ingest/mine"
)

// MineOptions steer Mine. All may be left out.
type MineOptions struct {
	// Names are the processes to look for. If nil, they are those of MineNames.
	Names mine.Names
	// Best is how many sentences to keep for each process. The default is mine.DefaultBest.
	Best int
	// TextField and OriginField name the fields of JSON lines, and As names standard input.
	TextField, OriginField, As string
}

// Mined is what a corpus says of processes. mine.WriteRows and mine.WriteProcesses write its rows.
type Mined struct {
	Rows []mine.Row
	// Bad counts the records, lines and files that could not be read. Warnings name the first hundred.
	Bad int
}

// Mine finds the best sentences for each process in files, folders and standard input ("-"). It takes the same memory
// for any amount of text, and changes no store.
func (r *Reasoner) Mine(ctx context.Context, o MineOptions, paths ...string) (mined Mined, err error) {
	const mostNamed = 100
	if o.Names == nil {
		if o.Names, err = r.MineNames(ctx); err != nil {
			return Mined{}, err
		}
	}
	if o.As != "" && !slices.Contains(paths, "-") {
		return Mined{}, errors.New("--as names standard input: give - as a path")
	}
	var mu sync.Mutex
	count := func(fault error) error {
		mu.Lock()
		defer mu.Unlock()
		if mined.Bad++; mined.Bad <= mostNamed {
			r.warn("skipped " + fault.Error())
		}
		return nil
	}
	texts := corpus.Corpus{Files: corpus.Files{Paths: paths, As: o.As, Bad: count, Progress: r.progress}, TextField: o.TextField, OriginField: o.OriginField}
	if mined.Rows, err = mine.Search(ctx, texts, o.Names, cmp.Or(o.Best, mine.DefaultBest)); err != nil {
		return Mined{}, err
	}
	if mined.Bad > 0 {
		r.warn(fmt.Sprintf("bad records or files that were skipped: %d", mined.Bad))
	}
	return mined, nil
}

// MergeMined returns the best of the rows in some files or folders, as if their corpora had been mined at once.
// Best is as in MineOptions, and should be no more than it was there.
func (r *Reasoner) MergeMined(ctx context.Context, best int, paths ...string) ([]mine.Row, error) {
	return mine.Merge(ctx, corpus.Files{Paths: paths, Progress: r.progress}, cmp.Or(best, mine.DefaultBest))
}

// MineNames returns the names of the store's processes, and those in some files of names. If there are none at all,
// it returns the built-in library's. A store that has not been made yet is not made: it would hold those too.
func (r *Reasoner) MineNames(ctx context.Context, files ...string) (mine.Names, error) {
	names := mine.Names{}
	v, err := r.store.View(ctx)
	if err != nil {
		return nil, err
	}
	isMade := v.Setting(stampSetting) != ""
	if err := v.Close(); err != nil {
		return nil, err
	}
	if isMade {
		err = r.read(ctx, func(v *graph.Snapshot) error {
			if aliases := v.Relation(graph.KeyOf(vocab.Alias)); aliases != nil {
				for pair := range slices.Chunk(aliases.All(), 2) {
					names.Add(v.Term(pair[1]).Text, v.Term(pair[0]).Text)
				}
			}
			return nil
		})
	} else {
		err = names.AddBuiltin()
	}
	if err := cmp.Or(err, names.AddFiles(files...)); err != nil {
		return nil, err
	}
	if len(names) == 0 {
		err = names.AddBuiltin()
	}
	return names, err
}
