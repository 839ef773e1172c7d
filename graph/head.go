package graph

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// FormatVersion is the version of the files that this package reads and writes.
const FormatVersion = 1

// The names in a store's folder.
const (
	headName      = "reason-store.json"
	lockName      = "reason-store.lock"
	segmentPrefix = "segment-"
)

// head is the commit marker: the store is what this file names, and a commit is its atomic replacement.
type head struct {
	Format     int            `json:"format"`
	Generation uint64         `json:"generation"`
	Segments   []segmentFiles `json:"segments"`
	Checksum   uint32         `json:"checksum"`
}

type segmentFiles struct {
	Name  string        `json:"name"`
	Files []fingerprint `json:"files"`
}

type fingerprint struct {
	Name string `json:"name"`
	Size int64  `json:"size"`
	// Ends is the checksum of the file's first and last bytes.
	Ends uint32 `json:"ends"`
}

func (h head) checksum() uint32 {
	return crc32.ChecksumIEEE(fmt.Append(nil, h.Format, h.Generation, h.Segments))
}

// readHead returns the zero head for a folder that is missing or not yet a store, and refuses one with other files.
func readHead(dir string) (head, error) {
	// Listing comes first: a head is written before any segment, so a segment that is seen without one is damage.
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return head{}, fmt.Errorf("cannot open the store: %w", err)
	}
	data, err := os.ReadFile(filepath.Join(dir, headName))
	if errors.Is(err, fs.ErrNotExist) {
		return head{}, checkUnused(dir, entries)
	} else if err != nil {
		return head{}, fmt.Errorf("cannot open the store: %w", err)
	}
	var h head
	err = json.Unmarshal(data, &h)
	switch {
	case h.Format > FormatVersion:
		return head{}, fmt.Errorf("the store in %s has format %d, but this program knows only format %d\n  use a newer version of reason",
			dir, h.Format, FormatVersion)
	case err != nil || h.Checksum != h.checksum():
		return head{}, damaged(dir, fmt.Errorf("%s fails its checksum", headName))
	}
	return h, nil
}

func checkUnused(dir string, entries []fs.DirEntry) error {
	harmless := []string{lockName, headName + ".new", ".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"}
	locked := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == lockName })
	for _, entry := range entries {
		if locked && strings.HasPrefix(entry.Name(), segmentPrefix) {
			return damaged(dir, fmt.Errorf("%s is missing", headName))
		}
		if !slices.Contains(harmless, entry.Name()) && !strings.HasPrefix(entry.Name(), scratchPrefix) {
			return fmt.Errorf("%s is not a store: it holds other files, such as %q\n  choose a new or empty folder", dir, entry.Name())
		}
	}
	return nil
}

func (h head) write(dir string) error {
	h.Format = FormatVersion
	h.Checksum = h.checksum()
	data, err := json.MarshalIndent(h, "", " ")
	if err != nil {
		return err
	}
	path := filepath.Join(dir, headName)
	if err := os.WriteFile(path+".new", append(data, '\n'), 0o666); err != nil {
		return err
	}
	if err := errors.Join(syncPath(path+".new", os.O_RDWR), syncFolder(dir)); err != nil {
		return err
	}
	if err := os.Rename(path+".new", path); err != nil {
		return err
	}
	return syncFolder(dir)
}

// sweep removes the segments that the head does not name: merged ones, and those of commits that did not finish.
// It also unlinks scratch files, which stay usable for whoever has them open.
// What cannot be removed now, such as a file that a reader has open on Windows, is left for the next commit.
func sweep(dir string) {
	h, err := readHead(dir)
	if err != nil {
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		named := slices.ContainsFunc(h.Segments, func(s segmentFiles) bool { return s.Name == entry.Name() })
		if !named && isSegmentName(entry.Name()) || strings.HasPrefix(entry.Name(), scratchPrefix) {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}

func segmentName(generation uint64) string { return fmt.Sprintf("%s%08d", segmentPrefix, generation) }

func isSegmentName(name string) bool {
	var generation uint64
	_, err := fmt.Sscanf(name, segmentPrefix+"%d", &generation)
	return err == nil && name == segmentName(generation)
}

// seal flushes a new segment's files to disk and records their fingerprints.
func seal(store, name string) (segmentFiles, error) {
	sealed, dir := segmentFiles{Name: name}, filepath.Join(store, name)
	// Badger's statistics on garbage: a megabyte of zeros that only a writer opens.
	if err := os.RemoveAll(filepath.Join(dir, "DISCARD")); err != nil {
		return sealed, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return sealed, err
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		file, err := fingerprintOf(path)
		if err := errors.Join(err, syncPath(path, os.O_RDWR)); err != nil {
			return sealed, err
		}
		sealed.Files = append(sealed.Files, file)
	}
	return sealed, syncFolder(dir)
}

func (s segmentFiles) verify(store string) error {
	for _, want := range s.Files {
		got, err := fingerprintOf(filepath.Join(store, s.Name, want.Name))
		if err != nil {
			return err
		}
		if got != want {
			return fmt.Errorf("%s has changed", filepath.Join(s.Name, want.Name))
		}
	}
	return nil
}

func fingerprintOf(path string) (fingerprint, error) {
	f, err := os.Open(path)
	if err != nil {
		return fingerprint{}, err
	}
	defer f.Close()
	stat, err := f.Stat()
	if err != nil {
		return fingerprint{}, err
	}
	file, end := fingerprint{Name: stat.Name(), Size: stat.Size()}, make([]byte, min(stat.Size(), 1024))
	for _, offset := range []int64{0, file.Size - int64(len(end))} {
		if _, err := f.ReadAt(end, offset); err != nil {
			return fingerprint{}, err
		}
		file.Ends = crc32.Update(file.Ends, crc32.IEEETable, end)
	}
	return file, nil
}

func syncPath(path string, flag int) error {
	f, err := os.OpenFile(path, flag, 0)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}

func syncFolder(dir string) error {
	if runtime.GOOS == "windows" { // it cannot flush a folder
		return nil
	}
	return syncPath(dir, os.O_RDONLY)
}
