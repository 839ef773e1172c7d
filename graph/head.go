package graph

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// formatVersion is the version of the files that this package reads and writes.
const formatVersion = 2

// head is the commit marker: the store is what this file names, and a commit is its atomic replacement.
type head struct {
	Format     int               `json:"format"`
	Generation uint64            `json:"generation"`
	Settings   map[string]string `json:"settings"`
	Segments   []segmentFiles    `json:"segments"`
	// Unerased says that the segments may still hold rows or terms of sources that are gone.
	Unerased bool   `json:"unerased,omitempty"`
	Checksum uint32 `json:"checksum"`
}

type segmentFiles struct {
	Name string `json:"name"`
	// Foundation lists the sources of a first segment that Store.Rebuild can make again, byte for byte.
	Foundation []string `json:"foundation,omitempty"`
	Files      []sst    `json:"files"`
}

// sst is one of Badger's files in a segment. It holds the blocks from First up to End.
type sst struct {
	First int `json:"first"`
	End   int `json:"end"`
	fingerprint
	// Former is set while the file is being replaced, when either version may be found.
	Former fingerprint `json:"former,omitzero"`
}

// checksum is taken over the JSON, so that a later version may add fields that are left out when empty.
func (h head) checksum() uint32 {
	h.Checksum = 0
	data, _ := json.Marshal(h) // it holds only texts and numbers
	return crc32.ChecksumIEEE(data)
}

// clone returns a head whose segments and files can be changed.
func (h head) clone() head {
	h.Segments = slices.Clone(h.Segments)
	for i := range h.Segments {
		h.Segments[i].Files = slices.Clone(h.Segments[i].Files)
	}
	return h
}

// headFile is a head with the bytes that it was read from.
type headFile struct {
	data []byte
	head head
}

// readHead returns the zero head for a folder that is missing or not yet a store, and refuses one with other files.
// The result is shared, and must not be changed.
func (s *Store) readHead() (head, error) {
	dir := s.dir
	path := filepath.Join(dir, headName)
	// Listing comes first: a head is written before any segment, so a segment that is seen without one is damage.
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		unused := checkUnused(dir)
		if _, err := os.Stat(path); err != nil {
			return head{}, unused
		}
	}
	var data []byte
	err := patiently(func() (err error) {
		data, err = os.ReadFile(path)
		return err
	})
	if err != nil {
		return head{}, cannotOpen(dir, err)
	}
	if last := s.lastHead.Load(); last != nil && bytes.Equal(last.data, data) {
		return last.head, nil
	}
	var h head
	err = json.Unmarshal(data, &h)
	switch {
	case h.Format != formatVersion && h.Format != 0:
		return head{}, fmt.Errorf("the store in %s has format %d, but this program knows only format %d\n  use the version of reason that wrote it, or export with that one and ingest the result",
			dir, h.Format, formatVersion)
	case err != nil || h.Checksum != h.checksum():
		return head{}, damaged(dir, fmt.Errorf("%s fails its checksum", headName))
	}
	s.lastHead.Store(&headFile{data, h})
	return h, nil
}

func (h head) write(dir string) error {
	h.Format = formatVersion
	h.Checksum = h.checksum()
	data, err := json.Marshal(h)
	if err != nil {
		return err
	}
	return replaceFile(dir, filepath.Join(dir, headName), append(data, '\n'))
}
