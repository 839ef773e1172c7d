package graph

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"
)

var (
	errClosed  = errors.New("read from a closed snapshot")
	errRefused = errors.New("its files are sound, but the system refuses them")
)

// blockDB is a segment on disk: a Badger database of numbered blocks.
type blockDB struct {
	segmentFiles
	store string

	mu sync.RWMutex
	db *badger.DB
	// faulted says that a read met a memory fault. Badger may then still hold a lock, which closing would wait for.
	faulted atomic.Bool

	idleMu sync.Mutex
	idle   []*blockCursor
}

// blockCursor stays at the block that it last read, because the next one is often wanted next.
type blockCursor struct {
	txn      *badger.Txn
	iterator *badger.Iterator
	at       int
}

// nearBlocks is how far ahead a block may lie for stepping to it to be quicker than searching for it.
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
		if len(data) == 0 { // no block is empty, but this is how Badger returns one that fails its checksum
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

func blockKey(number int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(number)) }

// badgerOptions returns the options that reading and writing share.
func badgerOptions(dir string) badger.Options {
	return badger.DefaultOptions(dir).WithLogger(nil).WithMetricsEnabled(false).WithDetectConflicts(false).
		WithBypassLockGuard(true). // the store has its own lock, and Badger's has no read-only form on Windows
		WithCompression(options.None).WithBlockCacheSize(0).
		WithChecksumVerificationMode(options.OnBlockRead).WithVerifyValueChecksum(true).
		WithMaxLevels(2).WithMemTableSize(64 << 10).WithValueThreshold(1)
}

func (b *blockDB) open() error {
	if err := b.verify(b.store, false); err != nil {
		return err
	}
	db, err := badger.OpenManaged(badgerOptions(filepath.Join(b.store, b.Name)).WithReadOnly(true))
	if err != nil {
		// Badger's errors do not tell damage from a system that will not map or flush the files.
		return cmp.Or(b.verify(b.store, true), fmt.Errorf("%w: %w", errRefused, err))
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.db = db
	return nil
}

// reopen gives back the pages of the files that reads have mapped into memory. If the files cannot be opened again, as
// when a writer has replaced the segment, it keeps those that it has.
func (b *blockDB) reopen() {
	other := blockDB{segmentFiles: b.segmentFiles, store: b.store}
	if other.open() != nil {
		return
	}
	defer other.close()
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.db != nil && !b.faulted.Load() {
		b.db, b.idle, other.db, other.idle = other.db, nil, b.db, b.idle
	}
}

func (b *blockDB) close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, c := range b.idle {
		c.close()
	}
	if b.db != nil && !b.faulted.Swap(false) {
		_ = b.db.Close() // nothing was written; it fails if a writer has swept the folder away
	}
	b.idle, b.db = nil, nil
}

// read hands a block to use, which must not keep it.
func (b *blockDB) read(number int, use func([]byte)) (err error) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	if b.db == nil {
		return errClosed
	}
	// The files are mapped into memory, so one that is cut short or cannot be read gives a memory fault.
	// Badger also panics over some damage before it comes to the checksum.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	c := b.takeCursor()
	defer func() {
		if panicked := recover(); panicked != nil || err != nil {
			b.faulted.CompareAndSwap(false, isMemoryFault(panicked))
			c.close()
			err = fmt.Errorf("block %d of %s is missing or fails its checksum", number, b.Name)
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
