// Package graph stores facts, each under a source, and serves them as sorted relations over integer IDs and as a
// Cayley quad store.
//
// A store is a folder with a few segments, each a Badger database that never changes, and a head file that names
// them. A commit writes one new segment, into which it may merge the newest ones, and then replaces the head. So a
// change of any size lands whole or not at all, a crash needs no repair, and readers take no lock.
package graph

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// ErrDamaged is wrapped by each error that says that a store's files are not as they were written.
var ErrDamaged = errors.New("damaged")

func damaged(dir string, cause error) error {
	return fmt.Errorf("the store in %s is %w: %w\n  restore the folder from a copy, or delete it and ingest your files again",
		dir, ErrDamaged, cause)
}

// Store is a graph in a folder. It is safe for concurrent use, by several processes too, and holds no lock or file
// while it is idle.
type Store struct {
	// Waiting, if set before the store is used, is called when a change has to wait for another writer.
	Waiting func()

	dir    string
	mu     sync.Mutex
	latest *generation
}

// Open returns the store in a folder, which the first change creates if need be.
// It refuses a folder of unrelated files and a store of a newer format.
func Open(dir string) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if _, err := readHead(dir); err != nil {
		return nil, err
	}
	return &Store{dir: dir}, nil
}

// Dir returns the store's folder.
func (s *Store) Dir() string { return s.dir }

// View returns the latest committed state. The caller closes it.
func (s *Store) View(ctx context.Context) (*Snapshot, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var failed *generation
	for ctx.Err() == nil {
		h, err := readHead(s.dir)
		if err != nil {
			return nil, err
		}
		// A writer may sweep segments away while they are being opened, but then the head has moved on.
		if failed != nil && reflect.DeepEqual(h, failed.head) {
			return nil, failed.err()
		}
		if s.latest == nil || s.latest.err() != nil || !reflect.DeepEqual(h, s.latest.head) {
			s.latest = newGeneration(s.dir, h)
		}
		g := s.latest
		if g.acquire() == nil {
			return &Snapshot{generation: g, selection: g.whole, release: sync.OnceFunc(g.release)}, nil
		}
		failed = g
	}
	return nil, ctx.Err()
}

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
	sweep(s.dir)
	defer sweep(s.dir)
	old, err := s.View(ctx)
	if err != nil {
		return nil, err
	}
	defer old.Close()
	change, err := decide(old)
	if err = cmp.Or(old.Err(), err); err != nil || change.empty() && old.Generation() > 0 {
		return nil, err
	}
	c, err := planCommit(old, change)
	if err != nil {
		return nil, err
	}
	out := &scratch{dir: s.dir, allowance: blockAllowance}
	defer out.close()
	blocks, err := c.build(ctx, out)
	if err != nil {
		return nil, err
	}
	if out.size > 0 {
		debug.FreeOSMemory() // Badger maps the whole segment, which must not come on top of what sorting left behind
	}
	if err := s.publish(ctx, old.generation.head, c.kept, out, blocks, change.Progress); err != nil {
		return nil, cmp.Or(ctx.Err(), cannotWrite(s.dir, err))
	}
	return c.reports, nil
}

// publish writes a segment and makes it follow the first few segments of the old head.
func (s *Store) publish(ctx context.Context, old head, kept int, from *scratch, blocks []stashed, progress Progress) error {
	if old.Generation == 0 {
		if err := old.write(s.dir); err != nil {
			return err
		}
	}
	name := segmentName(old.Generation + 1)
	if err := writeBlocks(ctx, filepath.Join(s.dir, name), from, blocks, progress); err != nil {
		return err
	}
	files, err := seal(s.dir, name)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	return head{Generation: old.Generation + 1, Segments: append(old.Segments[:kept:kept], files)}.write(s.dir)
}

// lock creates the folder if need be and waits until no other writer holds it.
func (s *Store) lock(ctx context.Context) (*flock.Flock, error) {
	if _, err := readHead(s.dir); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return nil, cmp.Or(ctx.Err(), cannotWrite(s.dir, err))
	}
	lock := flock.New(filepath.Join(s.dir, lockName), flock.SetPermissions(0o666))
	locked, err := lock.TryLock()
	if !locked && err == nil {
		if s.Waiting != nil {
			s.Waiting()
		}
		_, err = lock.TryLockContext(ctx, 10*time.Millisecond)
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), cannotWrite(s.dir, err))
	}
	return lock, nil
}

func cannotWrite(dir string, cause error) error {
	return fmt.Errorf("cannot write to the store in %s: %w", dir, cause)
}
