package graph

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"hash/crc32"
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
