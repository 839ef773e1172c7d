package graph

import (
	"bytes"
	"cmp"
	"context"
	"path/filepath"
	"slices"
)

// erase replaces the files that hold anything of a source that is gone, so many at a time, and keeps h up to date.
//
// No answer depends on what it removes, and IDs and block numbers stay, so the store is sound after each file.
// Within a segment it goes from the last file to the first: a list of blocks then never changes before its blocks do,
// and the catalog, which says what has been erased, comes last.
func (s *Store) erase(ctx context.Context, h *head, atOnce int, progress Progress) error {
	latest, err := s.readHead()
	if err != nil {
		return err // h stays, or the caller would sweep away every segment
	}
	*h = latest.clone()
	var plan []edits
	err = s.readAt(*h, func(v *Snapshot) error {
		plan, err = planErasure(ctx, v, progress)
		return err
	})
	if err != nil {
		return err
	}
	for i, changes := range plan {
		var due []int
		for n := range slices.Backward(h.Segments[i].Files) {
			file := &h.Segments[i].Files[n]
			if file.fingerprint, err = h.Segments[i].found(s.dir, n); err != nil {
				return damaged(s.dir, err)
			}
			if file.Former = (fingerprint{}); changes.touch(*file) {
				due = append(due, n)
			}
		}
		for some := range slices.Chunk(due, atOnce) {
			if err := s.replaceFiles(ctx, h, i, some, changes, progress); err != nil {
				return err
			}
		}
	}
	h.Unerased = false
	return h.write(s.dir)
}

// readAt runs a job on the files that a head names, and has them closed when it returns.
func (s *Store) readAt(h head, job func(*Snapshot) error) error {
	v, err := s.newGeneration(h).snapshot()
	if err != nil {
		return err
	}
	err = job(v)
	return cmp.Or(v.Close(), err)
}

// replaceFiles makes edits in some files of the ith segment.
func (s *Store) replaceFiles(ctx context.Context, h *head, i int, numbers []int, changes edits, progress Progress) error {
	var written []string
	next := h.clone()
	files := next.Segments[i].Files
	err := s.readAt(*h, func(v *Snapshot) error {
		for _, n := range numbers {
			data, made := files[n].encode(func(number int) (block []byte) {
				v.generation.segments[i].read(number, func(data []byte) { block = changes.apply(number, data) })
				return block
			})
			files[n].Former, files[n].fingerprint = files[n].fingerprint, made
			written = append(written, scratchPath(s.dir))
			if err := cmp.Or(ctx.Err(), v.Err(), writeFile(written[len(written)-1], data)); err != nil {
				return err
			}
			progress.Report("erasing", int64(len(files)-n), int64(len(files)))
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := next.write(s.dir); err != nil {
		return err
	}
	*h = next
	for k, n := range numbers {
		if err := moveFile(written[k], filepath.Join(s.dir, next.Segments[i].path(n))); err != nil {
			return err
		}
		files[n].Former = fingerprint{}
	}
	return nil
}

// edits says, by number, how to change the blocks of a segment that must change.
type edits map[int]func(block []byte) []byte

func (e edits) set(number int, block []byte) { e[number] = func([]byte) []byte { return block } }

func (e edits) touch(file sst) bool {
	for number := file.First; number < file.End; number++ {
		if e[number] != nil {
			return true
		}
	}
	return false
}

func (e edits) apply(number int, block []byte) []byte {
	if edit := e[number]; edit != nil {
		return edit(block)
	}
	return bytes.Clone(block)
}
