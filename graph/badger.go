package graph

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"
	"github.com/dgraph-io/badger/v4/pb"
	"github.com/dgraph-io/ristretto/v2/z"
)

var errClosed = errors.New("read from a closed snapshot")

// blockDB is a segment on disk: a Badger database of numbered blocks, written once and then only read.
type blockDB struct {
	segmentFiles
	mu sync.RWMutex
	db *badger.DB

	idleMu sync.Mutex
	idle   []*blockCursor
}

// blockCursor stays at the block that it last read, because the next one is often wanted next.
type blockCursor struct {
	txn      *badger.Txn
	iterator *badger.Iterator
	at       int
}

// nearBlocks can be stepped over in the time of one search.
const nearBlocks = 4

func (c *blockCursor) read(number int, use func([]byte)) error {
	key := blockKey(number)
	if number <= c.at || number > c.at+nearBlocks || !c.iterator.Valid() {
		c.iterator.Seek(key)
		c.at = number
	}
	for ; c.at < number && c.iterator.Valid(); c.at++ {
		c.iterator.Next()
	}
	if !c.iterator.Valid() || !bytes.Equal(c.iterator.Item().Key(), key) {
		return badger.ErrKeyNotFound
	}
	return c.iterator.Item().Value(func(data []byte) error {
		if len(data) == 0 {
			return badger.ErrKeyNotFound
		}
		use(data)
		return nil
	})
}

func (c *blockCursor) close() {
	c.iterator.Close()
	c.txn.Discard()
}

func badgerOptions(dir string) badger.Options {
	o := badger.DefaultOptions(dir).
		WithLogger(nil).WithMetricsEnabled(false).WithDetectConflicts(false).
		WithBypassLockGuard(true). // the store has its own lock, and Badger's has no read-only form on Windows
		WithCompression(options.None).WithBlockCacheSize(0).WithBloomFalsePositive(0).
		WithChecksumVerificationMode(options.OnBlockRead).WithVerifyValueChecksum(true).
		WithNumCompactors(0).WithMemTableSize(1 << 20).WithValueThreshold(128 << 10).
		WithValueLogFileSize(16 << 20)
	o.TableSizeMultiplier = 1
	return o
}

func blockKey(number int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(number)) }

func (b *blockDB) open(store string) error {
	// Badger panics in a goroutine of its own if a table's footer is damaged, so the ends of the files are checked first.
	if err := b.verify(store); err != nil {
		return err
	}
	db, err := badger.OpenManaged(badgerOptions(filepath.Join(store, b.Name)).WithReadOnly(true))
	if err != nil {
		return fmt.Errorf("%s: %w", b.Name, err)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.db = db
	return nil
}

func (b *blockDB) close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, c := range b.idle {
		c.close()
	}
	if b.idle = nil; b.db != nil {
		_ = b.db.Close() // nothing was written; it fails if a writer has swept the folder away
		b.db = nil
	}
}

// read hands a block to use, which must not keep it. Every block that is asked for must exist: Badger reports one
// with a wrong checksum as missing.
func (b *blockDB) read(number int, use func([]byte)) (err error) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	if b.db == nil {
		return errClosed
	}
	c := b.takeCursor()
	defer func() {
		// Badger slices a block by its trailer before it checks the checksum.
		if panicked := recover() != nil; panicked || err != nil {
			c.close()
			err = fmt.Errorf("block %d is missing or fails its checksum", number)
			return
		}
		b.idleMu.Lock()
		defer b.idleMu.Unlock()
		b.idle = append(b.idle, c)
	}()
	return c.read(number, use)
}

func (b *blockDB) takeCursor() (c *blockCursor) {
	b.idleMu.Lock()
	defer b.idleMu.Unlock()
	if n := len(b.idle); n > 0 {
		c, b.idle = b.idle[n-1], b.idle[:n-1]
		return c
	}
	txn := b.db.NewTransactionAt(1, false)
	return &blockCursor{txn: txn, iterator: txn.NewIterator(badger.IteratorOptions{})}
}

// writeBlocks makes a segment's database in a new folder.
func writeBlocks(ctx context.Context, dir string, from *scratch, blocks []stashed, progress Progress) (err error) {
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	size := 0
	for _, block := range blocks {
		size += block.size + 128
	}
	if err := probeSpace(dir, size+size/50+128<<10); err != nil {
		return err
	}
	// Badger allocates a whole table in memory, however little goes into it.
	db, err := badger.OpenManaged(badgerOptions(dir).WithBaseTableSize(int64(min(size+64<<10, 16<<20))))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	stream := db.NewStreamWriter()
	defer stream.Cancel()
	if err := stream.Prepare(); err != nil {
		return err
	}
	buffer := z.NewBuffer(64<<10, "blocks")
	defer func() { err = errors.Join(err, buffer.Release()) }()
	for number, block := range blocks {
		badger.KVToBuffer(&pb.KV{Key: blockKey(number), Value: from.fetch(block), Version: 1}, buffer)
		if buffer.LenNoPadding() < 1<<20 && number < len(blocks)-1 {
			continue
		}
		if err := errors.Join(ctx.Err(), from.err(), stream.Write(buffer)); err != nil {
			return err
		}
		buffer.Reset()
		progress.Report("writing", int64(number+1), int64(len(blocks)))
	}
	return stream.Flush()
}

// probeSpace fails if a folder has no room for so many bytes. Badger writes through memory maps, where a full disk
// would end the process with a signal.
func probeSpace(dir string, size int) error {
	f, err := os.Create(filepath.Join(dir, "probe"))
	if err != nil {
		return err
	}
	zeros := make([]byte, 128<<10)
	for written := 0; written < size && err == nil; written += len(zeros) {
		_, err = f.Write(zeros)
	}
	if failure := new(os.PathError); errors.As(err, &failure) {
		err = fmt.Errorf("%w (this change needs %.1f MB)", failure.Err, float64(size)/1e6)
	}
	return errors.Join(err, f.Close(), os.Remove(f.Name()))
}
