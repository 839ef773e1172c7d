package graph

import (
	"bytes"
	"os"
	"sync"
)

// scratch keeps bytes for later: in memory up to an allowance, and then in a file in the store's folder.
// It is safe for concurrent use. After a failure it returns nothing, so callers check err before they trust a result.
type scratch struct {
	dir string

	mu        sync.Mutex
	allowance int
	file      *os.File
	size      int64
	failure   error
}

// stashed is a run of bytes that a scratch keeps.
type stashed struct {
	data   []byte // nil if they are in the file
	offset int64
	size   int
}

// stash keeps a copy of the bytes.
func (s *scratch) stash(data []byte) stashed {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(data) <= s.allowance {
		s.allowance -= len(data)
		return stashed{data: bytes.Clone(data), size: len(data)}
	}
	if s.file == nil && s.failure == nil {
		s.failure = s.create()
	}
	if s.failure == nil {
		_, s.failure = s.file.WriteAt(data, s.size)
	}
	s.size += int64(len(data))
	return stashed{offset: s.size - int64(len(data)), size: len(data)}
}

func (s *scratch) create() (err error) {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	if s.file, err = os.CreateTemp(s.dir, scratchPrefix); err == nil {
		// Without a name, the file goes with the process. Windows refuses this, and there close or sweep removes it.
		_ = os.Remove(s.file.Name())
	}
	return err
}

// fetch returns the bytes, or nil after a failure.
func (s *scratch) fetch(at stashed) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	if at.data != nil || s.failure != nil {
		return at.data
	}
	data := make([]byte, at.size)
	if _, s.failure = s.file.ReadAt(data, at.offset); s.failure != nil {
		return nil
	}
	return data
}

func (s *scratch) err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failure == nil {
		return nil
	}
	return cannotWrite(s.dir, s.failure)
}

func (s *scratch) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.file != nil {
		_ = s.file.Close() // nothing in it is needed any more
		_ = os.Remove(s.file.Name())
	}
}
