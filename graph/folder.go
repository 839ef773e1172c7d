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
		return failure.Err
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

// sweep removes the segments that a head does not name: merged ones, and those of commits that did not finish.
// It also unlinks scratch files, which stay usable for whoever has them open.
// What cannot be removed now, such as a file that a reader has open on Windows, is left for the next commit.
func sweep(dir string, h head) (err error) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		named := slices.ContainsFunc(h.Segments, func(s segmentFiles) bool { return s.Name == entry.Name() })
		if isScratch(entry) {
			_ = os.Remove(path)
		} else if !named && isSegmentName(entry.Name()) {
			err = cmp.Or(err, os.RemoveAll(path))
		}
	}
	return err
}

func segmentName(generation uint64) string { return fmt.Sprintf("%s%08d", segmentPrefix, generation) }

func isSegmentName(name string) bool {
	var generation uint64
	_, err := fmt.Sscanf(name, segmentPrefix+"%d", &generation)
	return err == nil && name == segmentName(generation)
}

func isScratch(entry fs.DirEntry) bool {
	return strings.HasPrefix(entry.Name(), scratchPrefix) && !entry.IsDir()
}

func scratchPath(dir string) string { return filepath.Join(dir, scratchPrefix+rand.Text()) }

// writeFile makes a file and flushes it. It leaves none if it fails.
func writeFile(path string, data []byte) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	if _, err = f.Write(data); err == nil {
		err = f.Sync()
	}
	if err = cmp.Or(err, f.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}

// replaceFile gives a file of a store new contents, whole or not at all.
func replaceFile(store, path string, data []byte) error {
	temporary := scratchPath(store)
	if err := writeFile(temporary, data); err != nil {
		return err
	}
	return moveFile(temporary, path)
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

// moveFile renames a file for good.
func moveFile(from, to string) error {
	if err := patiently(func() error { return os.Rename(from, to) }); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(to))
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
