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
)

// formatVersion is the version of the files that this package writes. It also reads format 2, and format 3, which has no dense blocks.
const formatVersion = 4

// head is the file that says what the store holds. A change counts from the moment when it replaces this file.
type head struct {
	Format int `json:"format"`
	// Generation counts the commits.
	Generation uint64            `json:"generation"`
	Settings   map[string]string `json:"settings"`
	Segments   []segmentFiles    `json:"segments"`
	// LastSegment is the number in the name of the segment that was written last, so that no name is used twice.
	LastSegment uint64 `json:"lastSegment"`
	// Root is the encoded root. In format 2 it is missing, and the newest segment holds it.
	Root []byte `json:"root,omitempty"`
	// Unerased says that the segments may still hold rows or terms of sources that are gone.
	Unerased bool   `json:"unerased,omitempty"`
	Checksum uint32 `json:"checksum"`
}

// headChecksum returns the checksum of a head's JSON, whose last field counts as 0.
func headChecksum(data []byte) uint32 {
	fields := data[:bytes.LastIndexByte(data, ':')+1]
	return crc32.Update(crc32.ChecksumIEEE(fields), crc32.IEEETable, []byte("0}"))
}

// nameSegment returns the name for a new segment.
func (h *head) nameSegment() string {
	h.LastSegment++
	return segmentName(h.LastSegment)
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
	// A writer makes the head before any segment, so segments without a head are damage. The head is looked for again
	// after the listing, in case a first writer has made both in the meantime.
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
	case h.Format != 0 && (h.Format < 2 || h.Format > formatVersion):
		return head{}, fmt.Errorf("the store in %s has format %d, but this program knows only formats 2 to %d\n  use the version of reason that wrote it, or export with that one and ingest the result",
			dir, h.Format, formatVersion)
	case err != nil || h.Checksum != headChecksum(data) || h.Format == 2 && h.completeFormat2(data) != nil:
		return head{}, damaged(dir, fmt.Errorf("%s fails its checksum", headName))
	}
	s.lastHead.Store(&headFile{data, h})
	return h, nil
}

func (h head) encode() []byte {
	data, _ := json.Marshal(h) // it holds only texts and numbers
	return data
}

func (h head) write(dir string) error {
	h.Format = formatVersion
	h.Checksum = headChecksum(h.encode())
	return replaceFile(filepath.Join(dir, headName), append(h.encode(), '\n'))
}
