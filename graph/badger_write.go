package graph

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"syscall"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/pb"
	"github.com/dgraph-io/ristretto/v2/z"
)

// Badger writes through memory maps, so a full disk gives it a memory fault and not an error. Go can recover from such
// a fault only in a goroutine of ours. Two choices follow from that:
//
//   - Every block goes to Badger's value log, which a StreamWriter fills in the goroutine that calls it.
//   - The index of that log is written by a goroutine of Badger's. It is small, so Badger makes it in memoryFolder,
//     and it is then copied to the disk. A system without that folder checks for room just before the index is written.
const memoryFolder = "/dev/shm"

const (
	indexBytesPerBlock = 64       // an upper bound
	badgerOverhead     = 64 << 10 // the room that an empty database takes
	largestLog         = 64 << 20
	// A value log up to this size is made in memory too. Badger's own flushes would double the time of a small commit.
	smallLog = 256 << 10
)

// newSegment is a segment whose blocks are made, but are not yet in a database.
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

func (n newSegment) indexSize() int { return badgerOverhead + indexBytesPerBlock*len(n.blocks) }

// write makes the segment's folder and flushes it to the disk. After a failure, the caller sweeps the store.
func (n newSegment) write(ctx context.Context, store, name string, written func(bytes int)) (segmentFiles, error) {
	dir := filepath.Join(store, name)
	if err := os.Mkdir(dir, 0o777); err != nil {
		return segmentFiles{}, err
	}
	index, values, err := n.makeFolders(store, dir)
	if err != nil {
		return segmentFiles{}, err
	}
	if values == dir {
		if err := checkRoom(dir, badgerOverhead); err != nil {
			return segmentFiles{}, err
		}
	}
	if n.size() > blockAllowance {
		debug.FreeOSMemory() // or the mapped files would come on top of the memory that sorting has left behind
	}
	if err = n.stream(ctx, index, values, written); err == nil {
		// This megabyte serves only the garbage collection of a database that is still being written to.
		_ = os.Remove(filepath.Join(values, "DISCARD"))
		err = os.CopyFS(dir, os.DirFS(index))
	}
	if err = cmp.Or(err, os.RemoveAll(index)); err != nil {
		return segmentFiles{}, err
	}
	files, err := seal(store, name)
	if err != nil {
		return segmentFiles{}, err
	}
	// Older segments are about to be deleted for this one, so make sure that it opens and is complete.
	db := blockDB{segmentFiles: files, store: store}
	if err := db.open(); err != nil {
		return segmentFiles{}, err
	}
	defer db.close()
	return files, db.read(len(n.blocks)-1, func([]byte) {})
}

// makeFolders returns the folders in which Badger is to make a segment's index and its value log.
func (n newSegment) makeFolders(store, segment string) (index, values string, err error) {
	// If this process is killed, the empty file tells the next sweep which folder in memory to remove.
	marker := scratchPath(store)
	if err := os.WriteFile(marker, nil, 0o666); err != nil {
		return "", "", err
	}
	index, values = filepath.Join(memoryFolder, filepath.Base(marker)), segment
	room := n.indexSize()
	if n.size() <= smallLog {
		values, room = index, room+n.size()
	}
	if os.Mkdir(index, 0o700) == nil && checkRoom(index, room) == nil {
		return index, values, nil
	}
	index = filepath.Join(segment, "index")
	return index, segment, os.Mkdir(index, 0o700)
}

// stream makes a database of the blocks, with its index in one folder and its value log in another.
func (n newSegment) stream(ctx context.Context, index, values string, written func(bytes int)) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if failure := recover(); isMemoryFault(failure) {
			err = syscall.ENOSPC
		} else if failure != nil {
			panic(failure)
		}
	}()
	db, err := badger.OpenManaged(badgerOptions(index).WithValueDir(values).WithNumCompactors(0).WithBloomFalsePositive(0).
		WithValueLogFileSize(int64(min(max(n.size(), 1<<20), largestLog))).
		WithBaseTableSize(int64(n.indexSize()))) // the index is then one file, which is not written before Flush
	if err != nil {
		return fmt.Errorf("starting a database: %w", err)
	}
	defer func() { err = cmp.Or(err, db.Close()) }()
	writer := db.NewStreamWriter()
	defer writer.Cancel()
	if err := writer.PrepareIncremental(); err != nil {
		return err
	}
	const bytesAtOnce = 256 << 10
	buffer := z.NewBuffer(min(n.size(), 2*bytesAtOnce), "blocks")
	defer buffer.Release() //nolint:errcheck // only a buffer in a file can fail
	for number, block := range n.blocks {
		badger.KVToBuffer(&pb.KV{Key: blockKey(number), Value: n.from.fetch(block), Version: 1}, buffer)
		if buffer.LenNoPadding() >= bytesAtOnce || number == len(n.blocks)-1 {
			if err := cmp.Or(ctx.Err(), n.from.err(), writer.Write(buffer)); err != nil {
				return err
			}
			buffer.Reset()
		}
		written(block.size)
	}
	if err := checkRoom(index, n.indexSize()); err != nil {
		return err
	}
	return writer.Flush()
}

func isMemoryFault(panicked any) bool {
	_, ok := panicked.(interface{ Addr() uintptr })
	return ok
}
