package graph

import (
	"cmp"
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
)

// reserveSize is the size of a file of no other use than to hold the room that forgetting needs on a full disk:
// for a commit with no rows, and to replace one file at a time.
func (h head) reserveSize() (size int64) {
	const emptyCommit = 64 << 10
	for _, s := range h.Segments {
		for _, file := range s.Files {
			size = max(size, file.Size)
		}
	}
	return size + emptyCommit
}

// growReserve fills the reserve up to a size, with bytes that no file system can compress.
func growReserve(dir string, size int64) error {
	f, err := os.OpenFile(filepath.Join(dir, reserveName), os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	held, err := f.Seek(0, io.SeekEnd)
	if err == nil {
		_, err = io.CopyN(f, rand.Reader, max(0, size-held))
	}
	return cmp.Or(err, f.Close())
}

// setReserve grows or shrinks the reserve, as far as the disk allows.
func setReserve(dir string, size int64) {
	if growReserve(dir, size) == nil {
		_ = os.Truncate(filepath.Join(dir, reserveName), size)
	}
}

func releaseReserve(dir string) { _ = os.Remove(filepath.Join(dir, reserveName)) }
