package graph

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/dgraph-io/badger/v4"
)

// stageFoundation writes a commit's batches as a new first segment, and the sources that stay as a second one.
func (s *Store) stageFoundation(ctx context.Context, c *commit) (head, error) {
	bare := head{Generation: c.old.generation.head.Generation, Settings: c.settings()}
	next, err := s.stageOn(ctx, bare, Change{Put: c.Put, Progress: c.Progress})
	if err != nil {
		return head{}, err
	}
	for _, b := range c.Put {
		next.Segments[0].Foundation = append(next.Segments[0].Foundation, b.source)
	}
	spool := s.NewSpool()
	defer spool.Close()
	staying := c.staying.batches(ctx, spool)
	if err := cmp.Or(ctx.Err(), c.old.Err()); err != nil || len(staying) == 0 {
		return next, err
	}
	return s.stageOn(ctx, next, Change{Put: staying, Progress: c.Progress})
}

// stageOn stages a change on top of a head that need not be the store's.
func (s *Store) stageOn(ctx context.Context, base head, change Change) (head, error) {
	v, err := s.newGeneration(base).snapshot()
	if err != nil {
		return head{}, err
	}
	defer v.Close()
	c, err := planCommit(v, change)
	if err != nil {
		return head{}, err
	}
	return s.stage(ctx, c)
}

// batches returns the snapshot's sources as they would be put.
func (v *Snapshot) batches(ctx context.Context, spool *Spool) (all []*Batch) {
	for i, s := range v.generation.segments {
		numbered := make([]*Batch, len(s.Sources))
		for n, source := range s.Sources {
			if !v.hidden[i][n] {
				numbered[n] = spool.Take(source.newBatch())
				all = append(all, numbered[n])
			}
		}
		for t := range s.tables(v.hidden[i]) {
			args := make([]Term, t.Key.Arity)
			for block := range t.scan(0, len(args)+2) {
				if ctx.Err() != nil {
					return nil
				}
				for row := range slices.Chunk(block.cells, block.width) {
					b := numbered[row[len(args)]]
					b.At(int(row[len(args)+1]))
					b.AddFact(t.Key, v.terms(args, row)...)
				}
			}
		}
	}
	return all
}

var errCannotMend = errors.New("this program cannot make the segment again")

// mend builds the foundation anew and puts its files in place, if they come out exactly as they were written.
// That changes nothing for anyone else, so it needs no lock.
func (s *Store) mend(files segmentFiles) error {
	if s.Rebuild == nil || !s.restsOn(files) { // files that have gone with a later commit are not damaged
		return errCannotMend
	}
	ctx := context.Background() // reads have none
	batches, err := s.Rebuild(ctx)
	if err != nil {
		return err
	}
	batches = slices.DeleteFunc(batches, func(b *Batch) bool { return !slices.Contains(files.Foundation, b.source) })
	empty, _ := s.newGeneration(head{}).snapshot() // it has no files to open
	c, err := planCommit(empty, Change{Put: batches})
	if err != nil {
		return err
	}
	built, err := c.build(ctx, s.dir)
	defer built.from.close()
	if err != nil || len(built.blocks) != files.blocks() {
		return cmp.Or(err, errCannotMend)
	}
	for n, file := range files.Files {
		data, made := file.encode(built.block)
		if made != file.fingerprint {
			return errCannotMend
		}
		if err := s.restore(files, files.path(n), data); err != nil {
			return err
		}
	}
	if err := s.restore(files, filepath.Join(files.Name, badger.ManifestFilename), files.manifest()); err != nil {
		return err
	}
	s.mended.Store(true)
	s.warn("the built-in part of the store was damaged, and has been made again")
	return nil
}

// restsOn reports whether a segment is still the store's foundation, with nothing of it forgotten.
func (s *Store) restsOn(files segmentFiles) bool {
	h, err := s.readHead()
	return err == nil && len(h.Segments) > 0 && h.Segments[0].Name == files.Name && h.Segments[0].Foundation != nil
}

// restore puts back one of the foundation's files, but never over one that a writer has erased from. Such a writer
// first replaces the head, and then sweeps away scratch files: so either the head tells, or the move fails.
func (s *Store) restore(files segmentFiles, name string, data []byte) error {
	temporary := scratchPath(s.dir)
	if err := writeFile(temporary, data); err != nil {
		return err
	}
	defer os.Remove(temporary)
	if !s.restsOn(files) {
		return errCannotMend
	}
	if err := os.MkdirAll(filepath.Join(s.dir, files.Name), 0o777); err != nil {
		return err
	}
	return moveFile(temporary, filepath.Join(s.dir, name))
}
