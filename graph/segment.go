package graph

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"fmt"
	"slices"
	"sync/atomic"
)

// The blocks of a segment, by number. The tables' blocks follow the dictionary's.
const (
	rootBlock = iota
	catalogBlock
	dictionaryBlock
)

// segment holds some sources whole: their rows, and those of their terms that no older segment holds.
// It never changes once written. Only newer segments use its terms, so the newest few can be rebuilt on their own.
type segment struct {
	catalog
	db         blockDB
	dictionary dictionary
	// gone marks the sources that were replaced or forgotten since the segment was written.
	gone  []bool
	cache [][]atomic.Pointer[packedRows] // by table
	fail  func(error)
}

// catalog lists what a segment holds.
type catalog struct {
	Terms   int
	Blocks  int
	Sources []storedSource
	Tables  []tableInfo // sorted by key
}

type storedSource struct {
	Source
	// Weight stands for the room that the source takes, in units of about one row.
	Weight int
}

// root is what each commit records anew. The newest segment's root is the one that counts.
type root struct {
	Settings   map[string]string
	Predicates []PredicateInfo // sorted by key
	Gone       [][]bool        // by older segment, then source
}

func encodeRecord[T catalog | root](record *T) ([]byte, error) {
	var out bytes.Buffer
	err := gob.NewEncoder(&out).Encode(record)
	return out.Bytes(), err
}

func readRecord[T catalog | root](db *blockDB, block int, record *T) error {
	var decoding error
	err := db.read(block, func(data []byte) { decoding = gob.NewDecoder(bytes.NewReader(data)).Decode(record) })
	return cmp.Or(err, decoding)
}

// load reads the catalog of a segment whose terms are numbered from base+1.
func (s *segment) load(base ID) error {
	if err := readRecord(&s.db, catalogBlock, &s.catalog); err != nil {
		return err
	}
	blocks := make([]atomic.Pointer[termBlock], 1+(s.Terms+termsPerBlock-1)/termsPerBlock)
	s.dictionary = dictionary{segment: s, base: base, count: s.Terms, blocks: blocks}
	s.gone = make([]bool, len(s.Sources))
	s.cache = make([][]atomic.Pointer[packedRows], len(s.Tables))
	for i := range s.Tables {
		s.cache[i] = make([]atomic.Pointer[packedRows], len(s.Tables[i].Indexes)*s.Tables[i].blocksPerIndex())
	}
	return nil
}

// table returns a predicate's rows without the hidden sources, or nil if that leaves none.
func (s *segment) table(key Key, hidden []bool) *table {
	i, ok := slices.BinarySearchFunc(s.Tables, key, func(t tableInfo, k Key) int { return t.Key.compare(k) })
	if !ok {
		return nil
	}
	t := &table{tableInfo: &s.Tables[i], segment: s, blocks: s.cache[i]}
	visible := false
	for _, source := range t.Sources {
		if hidden[source] {
			t.hidden = hidden
		} else {
			visible = true
		}
	}
	if !visible {
		return nil
	}
	return t
}

// cachedBlock returns a block, decoding it on first use. If it is damaged, it records that and returns nil.
func cachedBlock[T any](slot *atomic.Pointer[T], s *segment, number int, decode func([]byte) *T) *T {
	if block := slot.Load(); block != nil {
		return block
	}
	var block *T
	if err := s.db.read(number, func(data []byte) { block = decode(data) }); err != nil {
		s.fail(fmt.Errorf("%s: %w", s.db.Name, err))
		return nil
	}
	slot.Store(block)
	return block
}
