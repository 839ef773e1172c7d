package graph

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

// segmentFiles is what the head records about a segment.
type segmentFiles struct {
	Name string `json:"name"`
	// Foundation marks a segment that was written by a Change with Foundation.
	Foundation bool   `json:"isFoundation,omitempty"`
	Files      []file `json:"files"`
}

// file is one of the files that Badger made for a segment.
type file struct {
	Name string `json:"name"`
	Size int64  `json:"size"`
	Sum  uint32 `json:"sum"`
	format2Table
}

func (s segmentFiles) size() (size int64) {
	for _, f := range s.Files {
		size += f.Size
	}
	return size
}

// seal flushes a new segment's files to the disk, and records their sizes and checksums.
func seal(store, name string) (segmentFiles, error) {
	s, dir := segmentFiles{Name: name}, filepath.Join(store, name)
	entries, err := os.ReadDir(dir)
	if err != nil {
		return s, err
	}
	s.Files = make([]file, len(entries))
	var group errgroup.Group // a file system can serve flushes that come together with one write to its journal
	for i, entry := range entries {
		group.Go(func() error {
			f, err := os.OpenFile(filepath.Join(dir, entry.Name()), os.O_RDWR, 0) // Windows flushes only what may be written
			if err != nil {
				return err
			}
			size, sum, err := checksum(f)
			s.Files[i] = file{Name: entry.Name(), Size: size, Sum: sum}
			return cmp.Or(err, f.Sync(), f.Close())
		})
	}
	group.Go(func() error { return syncFolder(dir) })
	err = cmp.Or(syncFolder(store), group.Wait())
	return s, err
}

func checksum(r io.Reader) (size int64, sum uint32, err error) {
	hash := crc32.NewIEEE()
	size, err = io.Copy(hash, r)
	return size, hash.Sum32(), err
}

// verify checks a segment's files before Badger opens them, because Badger ends the process over a damaged index.
// Unless whole is set, it does not read the value log, whose blocks Badger checks when they are read.
func (s segmentFiles) verify(store string, whole bool) error {
	dir := filepath.Join(store, s.Name)
	for _, f := range s.Files {
		if sound, err := f.verify(dir, whole); err != nil {
			return err
		} else if !sound {
			return fmt.Errorf("%s has changed", filepath.Join(s.Name, f.Name))
		}
	}
	if s.isFormat2() {
		return s.verifyFormat2Manifest(dir)
	}
	return nil
}

func (want file) verify(dir string, whole bool) (sound bool, err error) {
	f, err := os.Open(filepath.Join(dir, want.Name))
	if err != nil {
		return false, err
	}
	defer f.Close()
	info, err := f.Stat()
	switch {
	case err != nil:
		return false, err
	case !whole && want.Index > 0:
		return want.matchesSamples(f, info.Size()) || want.Former != nil && want.Former.matchesSamples(f, info.Size()), nil
	case !whole && filepath.Ext(want.Name) == ".vlog":
		return info.Size() == want.Size, nil
	}
	_, sum, err := checksum(f)
	return sum == want.Sum || want.Former != nil && sum == want.Former.Sum, err
}
