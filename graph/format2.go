package graph

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"github.com/dgraph-io/badger/v4"
)

// A segment of format 2 holds the same blocks as one of today, but in Badger's tables and not in its value log. Badger
// reads both alike, so such a segment stays in the store until it is merged or erased from.

// format2Table is what format 2 recorded about a table, beyond its size and checksum.
type format2Table struct {
	// Probe is the checksum of three samples: the first bytes, the bytes before the offset Index, and the last bytes.
	Index int64  `json:"index,omitempty"`
	Probe uint32 `json:"probe,omitempty"`
	// Former is set if a writer was stopped while it replaced the table. Either version may be there, and both are sound.
	Former *file `json:"former,omitempty"`
}

// completeFormat2 fills in what a head of format 2 spells in another way. The data is the head's JSON.
func (h *head) completeFormat2(data []byte) error {
	var old struct {
		Segments []struct{ Foundation []string }
	}
	if err := json.Unmarshal(data, &old); err != nil {
		return err
	}
	h.LastSegment = h.Generation
	for i := range h.Segments {
		s := &h.Segments[i]
		s.Foundation = old.Segments[i].Foundation != nil
		for n := range s.Files {
			s.Files[n].Name = fmt.Sprintf("%06d.sst", n+1)
		}
	}
	return nil
}

func (s segmentFiles) isFormat2() bool { return len(s.Files) > 0 && s.Files[0].Index > 0 }

// matchesSamples is the quick check of a table, which is too large to be read whole each time that it is opened.
func (want file) matchesSamples(f io.ReaderAt, size int64) bool {
	sample, sum := make([]byte, min(want.Index, 256)), uint32(0)
	for _, end := range []int64{int64(len(sample)), want.Index, want.Size} {
		if _, err := f.ReadAt(sample, end-int64(len(sample))); err != nil {
			return false
		}
		sum = crc32.Update(sum, crc32.IEEETable, sample)
	}
	return size == want.Size && sum == want.Probe
}

// verifyFormat2Manifest stands in for a checksum, which format 2 did not record. Badger would accept a manifest that
// is cut short, and delete the tables that it no longer lists.
func (s segmentFiles) verifyFormat2Manifest(dir string) error {
	f, err := os.Open(filepath.Join(dir, badger.ManifestFilename))
	if err != nil {
		return err
	}
	defer f.Close()
	if manifest, _, err := badger.ReplayManifestFile(f, 0, badgerOptions(dir)); err != nil || len(manifest.Tables) != len(s.Files) {
		return fmt.Errorf("%s has changed", filepath.Join(s.Name, badger.ManifestFilename))
	}
	return nil
}
