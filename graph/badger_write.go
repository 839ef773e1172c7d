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
//
// The index holds only the numbers of blocks and their places in the log, so no text ever leaves the store's folder.
const memoryFolder = "/dev/shm"

const (
	indexBytesPerBlock = 64       // an upper bound
	badgerOverhead     = 64 << 10 // the room that an empty database takes
	largestLog         = 64 << 20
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
	if err := checkRoom(dir, badgerOverhead); err != nil {
		return segmentFiles{}, err
	}
	if n.size() > blockAllowance {
		debug.FreeOSMemory() // or the mapped files would come on top of the memory that sorting has left behind
	}
	index := cmp.Or(n.folderInMemory(store), dir)
	err := n.stream(ctx, index, dir, written)
	if index != dir && err == nil {
		err = cmp.Or(os.CopyFS(dir, os.DirFS(index)), os.RemoveAll(index))
	}
	if err != nil {
		return segmentFiles{}, err
	}
	// This megabyte serves only the garbage collection of a database that is still being written to.
	_ = os.Remove(filepath.Join(dir, "DISCARD"))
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

// folderInMemory makes a private folder with room for the segment's index. It returns "" if the system offers none.
func (n newSegment) folderInMemory(store string) string {
	// This empty file tells the next sweep which folder to remove, even if this process is killed.
	marker := scratchPath(store)
	folder := filepath.Join(memoryFolder, filepath.Base(marker))
	if os.WriteFile(marker, nil, 0o666) != nil || os.Mkdir(folder, 0o700) != nil || checkRoom(folder, n.indexSize()) != nil {
		return ""
	}
	return folder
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
