package graph

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"github.com/dgraph-io/badger/v4"
)

// fingerprint tells one version of a file from another.
type fingerprint struct {
	Size int64  `json:"size"`
	Sum  uint32 `json:"sum"`
	// Index is where Badger's index starts. Probe is the checksum of the bytes that Badger trusts when it opens the
	// file, and would panic over in a goroutine of its own: the end of the last block, and the footer.
	Index int64  `json:"index"`
	Probe uint32 `json:"probe"`
}

func (f fingerprint) probe(file io.ReaderAt) (sum uint32, err error) {
	sample := make([]byte, min(f.Index, 256))
	for _, end := range []int64{int64(len(sample)), f.Index, f.Size} {
		if _, err := file.ReadAt(sample, end-int64(len(sample))); err != nil {
			return 0, err
		}
		sum = crc32.Update(sum, crc32.IEEETable, sample)
	}
	return sum, nil
}

// found returns the version of the nth file that is on disk.
func (s segmentFiles) found(store string, n int) (fingerprint, error) {
	f, err := os.Open(filepath.Join(store, s.path(n)))
	if err != nil {
		return fingerprint{}, err
	}
	defer f.Close()
	size, err := f.Seek(0, io.SeekEnd)
	if err != nil {
		return fingerprint{}, err
	}
	for _, want := range []fingerprint{s.Files[n].fingerprint, s.Files[n].Former} {
		if sum, err := want.probe(f); err == nil && size > 0 && size == want.Size && sum == want.Probe {
			return want, nil
		}
	}
	return fingerprint{}, fmt.Errorf("%s has changed", s.path(n))
}

// verify checks, in little time, that the files are the ones that were written.
func (s segmentFiles) verify(store string) error {
	name := filepath.Join(s.Name, badger.ManifestFilename)
	data, err := os.ReadFile(filepath.Join(store, name))
	if err == nil && !bytes.Equal(data, s.manifest()) {
		err = fmt.Errorf("%s has changed", name)
	}
	for n := 0; n < len(s.Files) && err == nil; n++ {
		_, err = s.found(store, n)
	}
	return err
}

// verifyWhole checks every byte of the files.
func (s segmentFiles) verifyWhole(store string) (err error) {
	for n := 0; n < len(s.Files) && err == nil; n++ {
		err = s.verifySum(store, n)
	}
	return err
}

func (s segmentFiles) verifySum(store string, n int) error {
	f, err := os.Open(filepath.Join(store, s.path(n)))
	if err != nil {
		return err
	}
	defer f.Close()
	sum, want := crc32.NewIEEE(), s.Files[n]
	if _, err = io.Copy(sum, f); err == nil && sum.Sum32() != want.Sum && sum.Sum32() != cmp.Or(want.Former.Sum, want.Sum) {
		err = fmt.Errorf("%s fails its checksum", s.path(n))
	}
	return err
}
