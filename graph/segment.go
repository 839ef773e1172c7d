package graph

import (
	"iter"
	"slices"
	"sync/atomic"
)

// The blocks of a segment, by number. The tables' blocks follow the dictionary's.
const (
	rootBlock = iota // empty, except in format 2
	catalogBlock
	lentBlock
	dictionaryBlock
)

// segment holds some sources whole: their rows, and those of their terms that no older segment holds.
// It never changes. Only newer segments use its terms, so the newest few can be merged without touching the others.
type segment struct {
	catalog
	db         blockDB
	dictionary dictionary
	// gone marks the sources that were replaced or forgotten since the segment was written.
	gone  []bool
	fail  func(error)
	dense bool
	// cached counts the bytes of the blocks that were decoded since the last Trim.
	cached atomic.Int64
}

// read hands a block to use, which must not keep it. If the block is damaged, it records that and returns false.
func (s *segment) read(number int, use func([]byte)) bool {
	err := s.db.read(number, use)
	if err != nil {
		s.fail(err)
	}
	return err == nil
}

func (s *segment) readRecord(number int, r record) {
	s.read(number, func(data []byte) { decodeRecord(data, r) })
}

// load reads the catalog of a segment whose terms are numbered from base+1.
func (s *segment) load(base ID) {
	s.readRecord(catalogBlock, &s.catalog)
	blocks := make([]atomic.Pointer[termBlock], 1+(s.Terms+termsPerBlock-1)/termsPerBlock)
	s.dictionary = dictionary{segment: s, base: base, count: s.Terms, blocks: blocks}
	s.gone = make([]bool, len(s.Sources))
	s.dense = isDense(s.db.Foundation, slices.ContainsFunc(s.Tables, func(t tableInfo) bool { return t.Key == textKey }))
	for i := range s.Tables {
		t := &s.Tables[i]
		t.cache = make([]atomic.Pointer[packedRows], len(t.Indexes)*t.blocksPerIndex())
	}
}

// table returns a predicate's rows without the hidden sources, or nil if that leaves none.
func (s *segment) table(key Key, hidden []bool) *table {
	i, ok := slices.BinarySearchFunc(s.Tables, key, func(t tableInfo, k Key) int { return t.Key.compare(k) })
	if !ok {
		return nil
	}
	t, visible := &table{tableInfo: &s.Tables[i], segment: s}, false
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

// tables yields each table that has rows of a source that is not hidden.
func (s *segment) tables(hidden []bool) iter.Seq[*table] {
	return func(yield func(*table) bool) {
		for _, info := range s.Tables {
			if t := s.table(info.Key, hidden); t != nil && !yield(t) {
				return
			}
		}
	}
}

// eachTermUse visits each argument of each row whose source is not hidden, with the number of that source.
func (s *segment) eachTermUse(hidden []bool, visit func(id, source ID)) {
	for t := range s.tables(hidden) {
		for block := range t.scan(0, t.Key.Arity+1) {
			for row := range slices.Chunk(block.cells, block.width) {
				for _, id := range row[:t.Key.Arity] {
					visit(id, row[t.Key.Arity])
				}
			}
		}
	}
}
