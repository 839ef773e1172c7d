// Package graph stores facts, each under a source, and serves them as sorted relations over integer IDs and as a
// Cayley quad store.
//
// A store is a folder with a few segments, each a Badger database, and a head file that names them. A commit writes
// new segments, into which it may merge the newest ones, and then replaces the head. So a change of any size lands
// whole or not at all, a crash needs no repair, and readers take no lock. No segment is ever changed: one that holds
// a source that the commit has removed is written anew without it.
package graph

import (
	"context"
	"path/filepath"
	"reflect"
	"sync"
	"sync/atomic"
	"time"
)

// linger is how long files stay open after a view begins, which saves opening them again for the next one.
// On Windows they hold up a writer in another process for so long.
const linger = 250 * time.Millisecond

// Store is a graph in a folder. It is safe for concurrent use, by several processes too. An idle store holds no lock,
// and closes its files after a moment. Set its fields before its first use.
type Store struct {
	// Warn, if set, is told when the store waits for another writer or cannot finish erasing.
	Warn func(message string)

	dir      string
	lastHead atomic.Pointer[headFile]
	// fullSegment starts as the constant of that name. Tests lower it.
	fullSegment int

	mu     sync.Mutex
	latest *generation
	// lingering keeps the latest generation open until the timer fires.
	lingering *Snapshot
	timer     *time.Timer
}

// Open returns the store in a folder, which the first change creates if need be.
// It refuses a folder of unrelated files and a store of another format.
func Open(dir string) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	s := &Store{dir: dir, fullSegment: fullSegment}
	if _, err := s.readHead(); err != nil {
		return nil, err
	}
	return s, nil
}

// Dir returns the store's folder.
func (s *Store) Dir() string { return s.dir }

// View returns the latest committed state. The caller closes it.
func (s *Store) View(ctx context.Context) (*Snapshot, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	h, err := s.readHead()
	for err == nil && ctx.Err() == nil {
		if s.latest == nil || s.latest.err() != nil || !reflect.DeepEqual(h, s.latest.head) {
			s.latest = s.newGeneration(h)
		}
		if s.lingering != nil && s.lingering.generation == s.latest {
			s.timer.Reset(linger)
			return s.latest.snapshot()
		}
		v, failure := s.latest.snapshot()
		// A writer may delete segments while they are being opened, but only after the head has moved on.
		if h, err = s.readHead(); err == nil && reflect.DeepEqual(h, s.latest.head) {
			if failure == nil {
				s.lingerOn(s.latest)
			}
			return v, failure
		}
		if s.latest = nil; failure == nil {
			_ = v.Close()
		}
	}
	if err == nil {
		err = ctx.Err()
	}
	return nil, err
}

// lingerOn keeps a generation open for a moment, in place of any other. It may be nil. The caller holds mu.
func (s *Store) lingerOn(g *generation) {
	if s.lingering != nil {
		s.timer.Stop()
		_ = s.lingering.Close() // nothing was read through it
	}
	if s.lingering = nil; g != nil {
		s.lingering, _ = g.snapshot() // it is open already
		s.timer = time.AfterFunc(linger, s.Close)
	}
}

// Close lets go at once of the files that no snapshot uses. The store can still be used.
func (s *Store) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lingerOn(nil)
}

func (s *Store) warn(message string) {
	if s.Warn != nil {
		s.Warn(message)
	}
}
