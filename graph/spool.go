package graph

import "slices"

// spoolLimit is the number of bytes that the batches of a spool may hold in memory.
const spoolLimit = 16 << 20

// Spool lets batches outgrow memory: whenever they have grown by some megabytes in all, it moves their facts to a
// temporary file. Only one goroutine at a time may add to its batches. A nil Spool leaves them in memory.
type Spool struct {
	scratch
	limit, held int
	holders     []*Batch
}

// NewSpool returns a spool in the store's folder. The caller closes it once its batches are committed.
func (s *Store) NewSpool() *Spool { return &Spool{scratch: scratch{dir: s.dir}, limit: spoolLimit} }

// Take puts a new batch in the spool's care, and returns it.
func (s *Spool) Take(b *Batch) *Batch {
	b.spool = s
	return b
}

// Err returns the first failure to write or read the file, such as a full disk. A commit fails with it too.
func (s *Spool) Err() error {
	if s == nil {
		return nil
	}
	return s.err()
}

// Close removes the file.
func (s *Spool) Close() { s.close() }

// grew notes that a batch has taken more memory.
func (s *Spool) grew(b *Batch, bytes int) {
	if !b.held {
		b.held, s.holders = true, append(s.holders, b)
	}
	if s.held += bytes; s.held > s.limit {
		for _, holder := range s.holders {
			holder.spill()
		}
		s.held, s.holders = 0, nil
	}
}

// part is the sorted list of the terms that a batch held when it spilled, that is, when it moved its facts to the file.
// The rows that were spilled with it name each term by its position in this list.
type part struct {
	scratch *scratch
	blocks  []stashed
	count   int
}

// spilledRows is one predicate's rows from one spill.
type spilledRows struct {
	part   *part
	packed stashed
	count  int
}

func (b *Batch) spill() {
	terms, p := b.terms.appendTo(make([]Term, 0, b.terms.len())), &part{scratch: &b.spool.scratch, count: b.terms.len()}
	ranks, block := make([]ID, len(terms)), make([]Term, 0, termsPerBlock)
	for rank, n := range sortedOrder(terms) {
		ranks[n] = ID(rank)
		if block = append(block, terms[n]); len(block) == termsPerBlock || rank == len(terms)-1 {
			p.blocks, block = append(p.blocks, p.scratch.stash(encodeTerms(block))), block[:0]
		}
	}
	for _, t := range b.tables {
		if held := (rows{t.key.Arity + 1, t.rows}); held.len() > 0 {
			held.renumber(t.key.Arity, ranks)
			t.spilled, t.rows = append(t.spilled, spilledRows{p, p.scratch.stash(packRows(held, false)), held.len()}), nil
		}
	}
	b.parts, b.spilledText = append(b.parts, p), b.spilledText+b.terms.text.Len()
	b.terms, b.held = interner{}, false
}

// block returns the n-th block of terms, or nil after a failure.
func (p *part) block(n int) *termBlock {
	if data := p.scratch.fetch(p.blocks[n]); data != nil {
		return decodeTerms(data)
	}
	return nil
}

// read returns the rows, or none after a failure.
func (s spilledRows) read() []ID {
	data := s.part.scratch.fetch(s.packed)
	if data == nil {
		return nil
	}
	return openPackedRows(data).unpack().cells
}

// lookup returns a function from a position to its term.
func (p *part) lookup() func(ID) Term {
	blocks := make([]*termBlock, len(p.blocks))
	for n := range blocks {
		blocks[n] = p.block(n)
	}
	if slices.Contains(blocks, nil) {
		return func(ID) Term { return Term{} }
	}
	return func(n ID) Term { return blocks[n/termsPerBlock].at(int(n % termsPerBlock)) }
}
