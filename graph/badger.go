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
	mend  func(segmentFiles) error

	mu sync.RWMutex
	db *badger.DB
	// triedMending keeps damage that cannot be mended from costing more than one try.
	triedMending bool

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

func blockKey(number int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(number)) }

func (b *blockDB) open() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.mended(b.openBadger())
}

func (b *blockDB) openBadger() (err error) {
	if err := b.verify(b.store); err != nil {
		return err
	}
	b.db, err = badger.OpenManaged(badger.DefaultOptions(filepath.Join(b.store, b.Name)).
		WithReadOnly(true).WithLogger(nil).WithMetricsEnabled(false).WithDetectConflicts(false).
		WithBypassLockGuard(true). // the store has its own lock, and Badger's has no read-only form on Windows
		WithCompression(options.None).WithBlockCacheSize(0).WithChecksumVerificationMode(options.OnBlockRead).
		WithMaxLevels(2).WithMemTableSize(1 << 20).WithValueThreshold(1 << 10))
	if err == nil {
		return nil
	}
	// Badger's errors do not tell damage from a system that will not map or flush the files.
	b.db = nil
	return cmp.Or(b.verifyWhole(b.store), fmt.Errorf("%w: %w", errRefused, err))
}

// mended returns an error, unless it is damage that can be mended; then it has the new files open. The caller holds mu.
func (b *blockDB) mended(err error) error {
	if !isDamage(err) || b.Foundation == nil || b.triedMending {
		return err
	}
	b.triedMending = true
	b.closeBadger()
	failure := b.mend(b.segmentFiles)
	if reopening := b.openBadger(); failure != nil || reopening != nil {
		return err
	}
	return nil
}

func (b *blockDB) close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closeBadger()
}

func (b *blockDB) closeBadger() {
	for _, c := range b.idle {
		c.close()
	}
	if b.idle = nil; b.db != nil {
		_ = b.db.Close() // nothing was written; it fails if a writer has swept the folder away
		b.db = nil
	}
}

// verifyAll checks every byte of every file.
func (b *blockDB) verifyAll() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.mended(cmp.Or(b.verify(b.store), b.verifyWhole(b.store)))
}

// read hands a block to use, which must not keep it.
func (b *blockDB) read(number int, use func([]byte)) error {
	b.mu.RLock()
	err := b.readOnce(number, use)
	b.mu.RUnlock()
	if !isDamage(err) {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if _ = b.mended(err); b.readOnce(number, use) != nil { // another reader may have mended it
		return err
	}
	return nil
}

// readOnce relies on every block to exist: Badger reports one with a wrong checksum as missing.
func (b *blockDB) readOnce(number int, use func([]byte)) (err error) {
	if b.db == nil {
		return errClosed
	}
	// The files are mapped, so one that is cut short or cannot be read gives a fault. And Badger slices a block by
	// its trailer before it checks the checksum.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	c := b.takeCursor()
	defer func() {
		if panicked := recover() != nil; panicked || err != nil {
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
