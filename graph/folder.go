package graph

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// The names in a store's folder.
const (
	headName      = "reason-store.json"
	lockName      = "reason-store.lock"
	reserveName   = "reason-store.reserve"
	segmentPrefix = "segment-"
	scratchPrefix = "reason-scratch-"
)

// ErrDamaged is wrapped by each error that says that a store's files are not as they were written.
var ErrDamaged = errors.New("damaged")

func damaged(dir string, cause error) error {
	return fmt.Errorf("the store in %s is %w: %w\n  restore the folder from a copy, or delete it and ingest your files again",
		dir, ErrDamaged, cause)
}

func cannotOpen(dir string, cause error) error {
	return fmt.Errorf("cannot open the store in %s: %w", dir, withoutPath(cause))
}

func cannotWrite(dir string, cause error) error {
	return fmt.Errorf("cannot write to the store in %s: %w", dir, withoutPath(cause))
}

// withoutPath drops the name of one of the store's own files, which tells a user nothing.
func withoutPath(err error) error {
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		return withoutPath(failure.Err)
	}
	return err
}

// checkUnused fails unless a store may be made in a folder that has no head.
func checkUnused(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return cannotOpen(dir, err)
	}
	harmless := []string{lockName, ".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"}
	locked, other := false, ""
	for _, entry := range entries { // in order, so the lock comes before the segments
		name := entry.Name()
		if locked = locked || name == lockName; name == reserveName || locked && isSegmentName(name) {
			return damaged(dir, fmt.Errorf("%s is missing", headName))
		}
		if !slices.Contains(harmless, name) && !isScratch(entry) {
			other = cmp.Or(other, name)
		}
	}
	if other != "" {
		return fmt.Errorf("%s is not a store: it holds other files, such as %q\n  choose a new or empty folder", dir, other)
	}
	return nil
}

// sweep removes the segments that the head does not name: those that were merged or rewritten, and those of commits
// that did not finish. It also removes scratch files, which stay usable for whoever has them open.
// What cannot be removed now, such as a file that a reader has open on Windows, is left for the next commit.
func (s *Store) sweep() error {
	h, err := s.readHead() // from the disk, because a write that reported a failure may still have replaced it
	if err != nil {
		return err
	}
	entries, _ := os.ReadDir(s.dir)
	for _, entry := range entries {
		path := filepath.Join(s.dir, entry.Name())
		named := slices.ContainsFunc(h.Segments, func(s segmentFiles) bool { return s.Name == entry.Name() })
		if isScratch(entry) {
			_ = os.RemoveAll(filepath.Join(memoryFolder, entry.Name())) // see folderInMemory
			_ = os.Remove(path)
		} else if !named && isSegmentName(entry.Name()) {
			err = cmp.Or(err, patiently(func() error { return os.RemoveAll(path) }))
		}
	}
	return err
}

func segmentName(number uint64) string { return fmt.Sprintf("%s%08d", segmentPrefix, number) }

func isSegmentName(name string) bool {
	var number uint64
	_, err := fmt.Sscanf(name, segmentPrefix+"%d", &number)
	return err == nil && name == segmentName(number)
}

func isScratch(entry fs.DirEntry) bool {
	return strings.HasPrefix(entry.Name(), scratchPrefix) && !entry.IsDir()
}

func scratchPath(dir string) string { return filepath.Join(dir, scratchPrefix+rand.Text()) }

// replaceFile gives a file of a store new contents, whole or not at all, and flushes it to the disk.
func replaceFile(path string, data []byte) error {
	dir := filepath.Dir(path)
	f, err := os.Create(scratchPath(dir))
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = cmp.Or(err, f.Sync(), f.Close()); err == nil {
		err = patiently(func() error { return os.Rename(f.Name(), path) })
	}
	if err != nil {
		_ = os.Remove(f.Name())
		return err
	}
	return syncFolder(dir)
}

// patiently repeats a job for a while on Windows, where a file cannot be replaced or removed while anyone has it open,
// nor opened while it is being replaced. It does not back off, since a busy reader leaves only short gaps.
func patiently(job func() error) error {
	err := job()
	for end := time.Now().Add(4 * linger); runtime.GOOS == "windows" && err != nil && time.Now().Before(end); err = job() {
		time.Sleep(2 * time.Millisecond)
	}
	return err
}

// syncParents flushes the folders above a new store, any of which may have been made for it. Otherwise a power cut
// could take the store's folder away. A folder that may not be read or flushed was not made here, and is passed over.
func syncParents(dir string) error {
	for parent := filepath.Dir(dir); parent != dir; dir, parent = parent, filepath.Dir(parent) {
		if err := syncFolder(parent); errors.Is(err, syscall.EIO) || errors.Is(err, syscall.ENOSPC) {
			return err
		}
	}
	return nil
}

func syncFolder(dir string) error {
	if runtime.GOOS == "windows" { // it cannot flush a folder
		return nil
	}
	f, err := os.Open(dir)
	if err != nil {
		return err
	}
	return cmp.Or(f.Sync(), f.Close())
}
