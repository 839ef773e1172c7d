package graph

import (
	"cmp"
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
)

// reserveSize is the size of the reserve: a file that only holds room, and is deleted when a source is forgotten on a
// full disk. That room is enough for a new head, and to rewrite a segment of a few megabytes.
func (h head) reserveSize() int64 {
	var rewrite int64
	for _, s := range h.Segments {
		rewrite = max(rewrite, min(s.size(), 4<<20)+2*badgerOverhead)
	}
	return rewrite + 2*int64(len(h.encode()))
}

// growFile fills a file up to a size, with bytes that no file system can compress.
func growFile(path string, size int64) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	held, err := f.Seek(0, io.SeekEnd)
	if err == nil {
		_, err = io.CopyN(f, rand.Reader, max(0, size-held))
	}
	return cmp.Or(err, f.Close())
}

func growReserve(dir string, size int64) error {
	return growFile(filepath.Join(dir, reserveName), size)
}

// setReserve grows or shrinks the reserve, as far as the disk allows.
func setReserve(dir string, size int64) {
	if growReserve(dir, size) == nil {
		_ = os.Truncate(filepath.Join(dir, reserveName), size)
	}
}

func releaseReserve(dir string) { _ = os.Remove(filepath.Join(dir, reserveName)) }

// checkRoom fails unless Badger can write so many bytes in a folder. It tries that, so it also notices a quota.
func checkRoom(dir string, size int) error {
	// Badger starts with a few megabytes of empty files. Most file systems need no room for them, but some do.
	const emptyFiles = 5 << 20
	path := scratchPath(dir)
	return cmp.Or(growFile(path, int64(size)), os.Truncate(path, int64(size)+emptyFiles), os.Remove(path))
}
