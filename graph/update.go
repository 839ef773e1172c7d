package graph

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// Commit applies a change, all or nothing, and reports on each source that it touched.
func (s *Store) Commit(ctx context.Context, change Change) ([]SourceReport, error) {
	return s.Update(ctx, func(*Snapshot) (Change, error) { return change, nil })
}

// Update commits the change that decide returns. No other writer runs in between, so decide may rely on what it
// sees, for example to fill a new store only once. An empty change to an existing store writes nothing.
func (s *Store) Update(ctx context.Context, decide func(*Snapshot) (Change, error)) ([]SourceReport, error) {
	lock, err := s.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	var change Change
	defer func() { s.tidy(ctx, change.Progress) }()
	old, err := s.viewToWrite(ctx)
	if err != nil {
		return nil, err
	}
	defer old.Close()
	change, err = decide(old)
	if err = cmp.Or(old.Err(), err); err != nil || change.empty() && old.generation.head.Generation > 0 {
		return nil, err
	}
	c, err := s.planCommit(old, change)
	if err != nil {
		return nil, err
	}
	if err = s.publish(ctx, c); mayLackRoom(ctx, err) && len(change.Put) == 0 {
		releaseReserve(s.dir)
		c, _ = s.planCommit(old, change)
		c.mergeNothing()
		err = s.publish(ctx, c)
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return c.reports, nil
}

// viewToWrite is View for the holder of the lock. A writer of format 2 erased terms without replacing the head, so
// blocks that were cached before may list terms that have gone since, and no new row may use those.
func (s *Store) viewToWrite(ctx context.Context) (*Snapshot, error) {
	if h, err := s.readHead(); err == nil && h.Format == 2 && h.Unerased {
		return s.newGeneration(h).snapshot()
	}
	return s.View(ctx)
}

// mayLackRoom reports whether more room might cure an error. Each system has several error numbers for a full disk or
// quota, so it rules out the other causes instead.
func mayLackRoom(ctx context.Context, err error) bool {
	_, inUse := errors.AsType[*os.LinkError](err)
	return err != nil && ctx.Err() == nil && !errors.Is(err, ErrDamaged) && (!inUse || runtime.GOOS != "windows")
}

// publish writes a commit's segments, and then the head that names them.
func (s *Store) publish(ctx context.Context, c *commit) error {
	// The head is read anew, because a publish that failed at its last step may have replaced it.
	old, err := s.readHead()
	if err != nil {
		return err
	} else if old.Generation != c.old.generation.head.Generation {
		return cannotWrite(s.dir, errors.New("the disk did not confirm the change"))
	}
	if _ = s.sweep(); old.Generation == 0 {
		if err := cmp.Or(syncParents(s.dir), old.write(s.dir)); err != nil {
			return cannotWrite(s.dir, err)
		}
	}
	next, err := s.stage(ctx, c)
	if err != nil {
		return err
	}
	if len(c.Put) > 0 {
		err = growReserve(s.dir, next.reserveSize())
	}
	if err = cmp.Or(err, ctx.Err()); err == nil {
		err = next.write(s.dir)
	}
	if err != nil {
		return cannotWrite(s.dir, err)
	}
	return nil
}

// stage writes a commit's segments, and returns the head that would make them count.
func (s *Store) stage(ctx context.Context, c *commit) (head, error) {
	out := &scratch{dir: s.dir, allowance: blockAllowance}
	defer out.close()
	drafts, top, err := c.build(ctx, out)
	if err != nil {
		return head{}, err
	}
	old := c.old.generation.head
	next := head{
		Generation: old.Generation + 1, Settings: c.settings(), Root: encodeRecord(&top),
		Segments: slices.Clone(old.Segments[:c.kept]), LastSegment: old.LastSegment,
		Unerased: slices.Contains(slices.Concat(top.Gone...), true) && (old.Unerased || len(c.leaving.Sources()) > 0),
	}
	var done, total int64
	built := make([]newSegment, len(drafts))
	for i, draft := range drafts {
		built[i] = draft.finish()
		total += int64(built[i].size())
	}
	for i, segment := range built {
		files, err := segment.write(ctx, s.dir, next.nameSegment(), func(bytes int) {
			done += int64(bytes)
			c.Progress.Report("writing", done, total)
		})
		if errors.Is(err, syscall.ENOSPC) {
			return head{}, fmt.Errorf("%w (this change needs at least %.1f MB)", cannotWrite(s.dir, err), max(0.1, float64(total)/1e6))
		} else if err != nil {
			return head{}, cannotWrite(s.dir, err)
		}
		files.Foundation = drafts[i].foundation
		next.Segments = append(next.Segments, files)
	}
	return next, nil
}

func (c *commit) settings() map[string]string {
	all := map[string]string{}
	maps.Copy(all, c.old.generation.head.Settings)
	maps.Copy(all, c.Settings)
	return all
}

// tidy deletes and erases what this change or an earlier one has left behind, and restores the reserve.
// The change has landed or failed by now, so a failure here is only a warning.
func (s *Store) tidy(ctx context.Context, progress Progress) {
	s.Close()
	h, err := s.readHead()
	if err != nil {
		return
	}
	if err = s.sweep(); h.Generation == 0 {
		releaseReserve(s.dir)
		return
	}
	if h.Unerased {
		if err = s.erase(ctx, progress); mayLackRoom(ctx, err) {
			releaseReserve(s.dir)
			err = s.erase(ctx, progress)
		}
		err = cmp.Or(err, s.sweep())
	}
	if err != nil {
		if ctx.Err() != nil {
			err = errors.New("interrupted")
		}
		s.warn(fmt.Sprintf("text that was removed from the store stays on disk until the next change: %v", withoutPath(err)))
	}
	if h, err = s.readHead(); err == nil {
		setReserve(s.dir, h.reserveSize())
	}
}

// lock creates the folder if need be and waits until no other writer holds it.
func (s *Store) lock(ctx context.Context) (*flock.Flock, error) {
	if _, err := s.readHead(); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return nil, cannotWrite(s.dir, err)
	}
	lock := flock.New(filepath.Join(s.dir, lockName), flock.SetPermissions(0o666))
	locked, err := lock.TryLock()
	if !locked && err == nil {
		s.warn("waiting for another process that is writing to the store")
		_, err = lock.TryLockContext(ctx, 10*time.Millisecond)
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), cannotWrite(s.dir, err))
	}
	return lock, nil
}
