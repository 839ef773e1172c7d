package graph

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/pb"
	badgertable "github.com/dgraph-io/badger/v4/table"
	"github.com/dgraph-io/badger/v4/y"
	"google.golang.org/protobuf/proto"
)

// A segment's files are made with Badger's table builder, not through an open database. That writes through memory
// maps, where a full disk ends the process with a signal, and it cannot replace one file beside readers.

// Small files make erasing cheap, and few files make opening cheap.
const (
	filesPerSegment = 32
	smallestFile    = 4 << 20
	largestFile     = 16 << 20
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

// encode returns the file's contents for these blocks, which must not be empty.
func (f sst) encode(block func(number int) []byte) ([]byte, fingerprint) {
	builder := badgertable.NewTableBuilder(badgertable.Options{TableSize: 64 << 10, BlockSize: 4 << 10})
	defer builder.Close()
	for number := f.First; number < f.End; number++ {
		builder.Add(y.KeyWithTs(blockKey(number), 1), y.ValueStruct{Value: block(number)}, 0)
	}
	data := builder.Finish()
	index := len(data)
	for range 2 { // the index and its checksum are each followed by their length
		index -= 4 + int(binary.BigEndian.Uint32(data[index-4:]))
	}
	made := fingerprint{Size: int64(len(data)), Sum: crc32.ChecksumIEEE(data), Index: int64(index)}
	made.Probe, _ = made.probe(bytes.NewReader(data)) // it reads within the data
	return data, made
}

func (s segmentFiles) blocks() int { return s.Files[len(s.Files)-1].End }

// path returns where the nth file is, within the store's folder.
func (s segmentFiles) path(n int) string { return badgertable.NewFilename(uint64(n+1), s.Name) }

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

// verifyWhole checks every byte of the nth file.
func (s segmentFiles) verifyWhole(store string, n int) error {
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

// manifest returns Badger's list of the segment's files, in its format 8.
func (s segmentFiles) manifest() []byte {
	var files pb.ManifestChangeSet
	for n := range s.Files {
		files.Changes = append(files.Changes, &pb.ManifestChange{Id: uint64(n + 1), Op: pb.ManifestChange_CREATE, Level: 1})
	}
	list, _ := proto.Marshal(&files) // it holds only numbers
	out := binary.BigEndian.AppendUint32([]byte("Bdgr\x00\x00\x00\x08"), uint32(len(list)))
	return append(binary.BigEndian.AppendUint32(out, crc32.Checksum(list, y.CastagnoliCrcTable)), list...)
}

// newSegment is a segment that is built but not yet on disk.
type newSegment struct {
	from   *scratch
	blocks []stashed
}

func (n newSegment) size() (size int) {
	for _, block := range n.blocks {
		size += block.size
	}
	return size
}

func (n newSegment) block(number int) []byte { return n.from.fetch(n.blocks[number]) }

// write makes the segment's folder.
func (n newSegment) write(ctx context.Context, store, name string, progress Progress) (segmentFiles, error) {
	s, dir := segmentFiles{Name: name}, filepath.Join(store, name)
	if err := os.Mkdir(dir, 0o777); err != nil {
		return s, err
	}
	fileSize := min(max(n.size()/filesPerSegment, smallestFile), largestFile)
	for file := (sst{}); file.End < len(n.blocks); s.Files = append(s.Files, file) {
		file.First = file.End
		for size := 0; size < fileSize && file.End < len(n.blocks); file.End++ {
			size += n.blocks[file.End].size
		}
		var data []byte
		data, file.fingerprint = file.encode(n.block)
		if err := cmp.Or(ctx.Err(), n.from.err(), writeFile(filepath.Join(store, s.path(len(s.Files))), data)); err != nil {
			return s, err
		}
		progress.Report("writing", int64(file.End), int64(len(n.blocks)))
	}
	return s, cmp.Or(writeFile(filepath.Join(dir, badger.ManifestFilename), s.manifest()), syncFolder(dir), syncFolder(store))
}
