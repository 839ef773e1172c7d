package graph

import (
	"errors"
	"io/fs"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// generation is the store as one commit left it. It keeps the blocks that it has decoded, and has its segments open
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

func newGeneration(dir string, h head) *generation {
	g := &generation{dir: dir, head: h}
	for _, files := range h.Segments {
		g.segments = append(g.segments, &segment{db: blockDB{segmentFiles: files}, fail: g.fail})
	}
	return g
}

func (g *generation) fail(err error) {
	if !errors.Is(err, errClosed) && !errors.Is(err, fs.ErrPermission) {
		err = damaged(g.dir, err)
	}
	g.failure.CompareAndSwap(nil, &err)
}

func (g *generation) err() error {
	if err := g.failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (g *generation) acquire() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.users == 0 {
		if err := g.open(); err != nil {
			g.close()
			g.fail(err)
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

func (g *generation) open() error {
	var group errgroup.Group
	for _, s := range g.segments {
		group.Go(func() error { return s.db.open(g.dir) })
	}
	if err := group.Wait(); err != nil || g.whole != nil {
		return err
	}
	if n := len(g.segments); n > 0 {
		if err := readRecord(&g.segments[n-1].db, rootBlock, &g.root); err != nil {
			return err
		}
	}
	whole, base := &selection{counted: true}, ID(0)
	for i, s := range g.segments {
		if err := s.load(base); err != nil {
			return err
		}
		if i < len(g.Gone) {
			copy(s.gone, g.Gone[i])
		}
		whole.hidden = append(whole.hidden, s.gone)
		base += ID(s.Terms)
	}
	g.whole = whole
	return nil
}

func (g *generation) close() {
	for _, s := range g.segments {
		s.db.close()
	}
}
