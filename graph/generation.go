package graph

import (
	"errors"
	"io/fs"
	"sync"
	"sync/atomic"
	"syscall"

	"golang.org/x/sync/errgroup"
)

// generation is the store as one head describes it. It keeps the blocks that it has decoded, and has its segments open
// only while a snapshot uses it.
type generation struct {
	root
	dir      string
	head     head
	segments []*segment
	whole    *selection // every source that is not gone; nil until the first use
	failure  atomic.Pointer[error]

	mu    sync.Mutex
	users int
}

func (s *Store) newGeneration(h head) *generation {
	g := &generation{dir: s.dir, head: h}
	for _, files := range h.Segments {
		g.segments = append(g.segments, &segment{db: blockDB{segmentFiles: files, store: s.dir}, fail: g.fail})
	}
	return g
}

// isDamage reports whether an error means that files have changed, and not just that the system will not open them.
func isDamage(err error) bool {
	for _, other := range []error{errClosed, errRefused, fs.ErrPermission, syscall.EMFILE, syscall.ENFILE, syscall.ENOMEM} {
		if errors.Is(err, other) {
			return false
		}
	}
	return err != nil
}

func (g *generation) fail(cause error) {
	err := cannotOpen(g.dir, cause)
	if isDamage(cause) {
		err = damaged(g.dir, cause)
	}
	g.failure.CompareAndSwap(nil, &err)
}

func (g *generation) err() error {
	if err := g.failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (g *generation) snapshot() (*Snapshot, error) {
	if err := g.acquire(); err != nil {
		return nil, err
	}
	return &Snapshot{generation: g, selection: g.whole, release: sync.OnceFunc(g.release)}, nil
}

func (g *generation) acquire() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.users == 0 {
		if g.open(); g.err() != nil {
			g.close()
			return g.err()
		}
	}
	g.users++
	return nil
}

func (g *generation) release() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.users--; g.users == 0 {
		g.close()
	}
}

func (g *generation) open() {
	var group errgroup.Group
	for _, s := range g.segments {
		group.Go(s.db.open)
	}
	if err := group.Wait(); err != nil {
		g.fail(err)
	} else if g.whole == nil {
		g.load()
	}
}

func (g *generation) load() {
	if g.head.Root != nil {
		decodeRecord(g.head.Root, &g.root)
	} else if n := len(g.segments); n > 0 {
		g.segments[n-1].readRecord(rootBlock, &g.root)
	}
	g.whole = &selection{counted: true}
	base := ID(0)
	for i, s := range g.segments {
		if s.load(base); i < len(g.Gone) {
			copy(s.gone, g.Gone[i])
		}
		g.whole.hidden = append(g.whole.hidden, s.gone)
		base += ID(s.Terms)
	}
}

func (g *generation) close() {
	for _, s := range g.segments {
		s.db.close()
	}
}
