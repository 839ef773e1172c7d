package graph

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"procreason/graph/vocab"
)

// Batch holds the facts of one source, in memory unless a Spool takes it. It needs no store.
// Only one goroutine may add to it.
type Batch struct {
	// Reading is stored with the facts.
	Reading Reading

	source string
	file   string
	line   ID
	terms  interner
	tables []*batchTable
	byKey  map[Key]*batchTable
	last   *batchTable
	// byPredicate finds a table without hashing its name.
	byPredicate map[*vocab.Predicate]*batchTable

	spool *Spool
	// held says that the spool knows that the batch has facts in memory.
	held        bool
	parts       []*part
	spilledText int
}

// batchTable holds one predicate's rows: the arguments' numbers in the batch, then the line.
type batchTable struct {
	key     Key
	rows    []ID
	spilled []spilledRows
}

func (t *batchTable) len() int {
	n := len(t.rows) / (t.key.Arity + 1)
	for _, s := range t.spilled {
		n += s.count
	}
	return n
}

// Fact is a predicate applied to terms, with the line that it came from, or 0.
type Fact struct {
	Key  Key
	Args []Term
	Line int
}

// NewBatch returns an empty batch for the named source.
func NewBatch(source string) *Batch { return &Batch{source: source} }

// NewLabelledBatch returns an empty batch for the facts that a file holds under a label of their own.
// They go when the file is ingested again or forgotten, and leave alone what other files hold under that label.
func NewLabelledBatch(label, file string) *Batch { return &Batch{source: label, file: file} }

// Source returns the name of the batch's source.
func (b *Batch) Source() string { return b.source }

// File returns the name of the file that the batch was read from.
func (b *Batch) File() string { return cmp.Or(b.file, b.source) }

func (b *Batch) part() Source { return Source{Name: b.source, File: b.file, Reading: b.Reading} }

func (s Source) newBatch() *Batch { return &Batch{source: s.Name, file: s.File, Reading: s.Reading} }

// At sets the line that is recorded with the facts that follow.
func (b *Batch) At(line int) { b.line = ID(line) }

// Add adds a fact of the built-in vocabulary.
func (b *Batch) Add(p *vocab.Predicate, args ...Term) {
	t := b.byPredicate[p]
	if t == nil {
		t = b.table(KeyOf(p))
		b.byPredicate[p] = t
	}
	b.addRow(t, args)
}

// AddFact adds a fact of any predicate. It panics unless there are k.Arity arguments.
func (b *Batch) AddFact(k Key, args ...Term) { b.addRow(b.table(k), args) }

func (b *Batch) addRow(t *batchTable, args []Term) {
	if len(args) != t.key.Arity {
		panic(fmt.Sprintf("graph: %d arguments for %s", len(args), t.key))
	}
	if len(t.rows)+len(args) >= cap(t.rows) {
		t.rows = slices.Grow(t.rows, max(len(t.rows), 4*(len(args)+1))) // append would grow a long table by only a quarter
	}
	before := b.terms.size()
	for _, arg := range args {
		t.rows = append(t.rows, b.terms.add(arg))
	}
	t.rows = append(t.rows, b.line)
	if b.spool != nil {
		b.spool.grew(b, 4*(len(args)+1)+b.terms.size()-before)
	}
}

func (b *Batch) table(k Key) *batchTable {
	if b.last != nil && b.last.key == k {
		return b.last
	}
	if b.last = b.byKey[k]; b.last == nil {
		if b.byKey == nil {
			b.byKey, b.byPredicate = map[Key]*batchTable{}, map[*vocab.Predicate]*batchTable{}
		}
		b.last = &batchTable{key: k}
		b.byKey[k] = b.last
		b.tables = append(b.tables, b.last)
	}
	return b.last
}

// Len returns the number of facts added, repeats included.
func (b *Batch) Len() int {
	n := 0
	for _, t := range b.tables {
		n += t.len()
	}
	return n
}

// Keys returns the batch's predicates in the order of their first facts.
func (b *Batch) Keys() []Key {
	keys := make([]Key, len(b.tables))
	for i, t := range b.tables {
		keys[i] = t.key
	}
	return keys
}

// Facts yields every fact, repeats included: predicate by predicate, each in the order added.
func (b *Batch) Facts() iter.Seq[Fact] {
	return func(yield func(Fact) bool) {
		for _, t := range b.tables {
			for fact := range b.FactsOf(t.key) {
				if !yield(fact) {
					return
				}
			}
		}
	}
}

// FactsOf yields the facts of one predicate in the order added.
func (b *Batch) FactsOf(k Key) iter.Seq[Fact] {
	return func(yield func(Fact) bool) {
		t := b.byKey[k]
		if t == nil {
			return
		}
		for _, s := range t.spilled {
			if !yieldFacts(k, s.read(), s.part.lookup(), yield) {
				return
			}
		}
		yieldFacts(k, t.rows, b.terms.term, yield)
	}
}

// NumberedFacts is FactsOf for a batch without a Spool, in a form that lets a reader deal with each term only once.
// Each row holds the numbers of its arguments, which NumberedTerm explains, and then its line. Callers must not change them.
func (b *Batch) NumberedFacts(k Key) []ID {
	if b.spool != nil {
		panic("graph: the terms of a spooled batch have no lasting numbers")
	}
	if t := b.byKey[k]; t != nil {
		return t.rows
	}
	return nil
}

// TermCount returns a bound on the numbers of terms, which start at 0.
func (b *Batch) TermCount() int { return b.terms.len() }

// NumberedTerm returns the term with a number.
func (b *Batch) NumberedTerm(n ID) Term { return b.terms.term(n) }

func yieldFacts(k Key, cells []ID, term func(ID) Term, yield func(Fact) bool) bool {
	var spare []Term // one allocation serves several facts
	for row := range slices.Chunk(cells, k.Arity+1) {
		if len(spare) < k.Arity {
			spare = make([]Term, k.Arity*min(64, len(cells)/len(row)))
		}
		args := spare[:k.Arity:k.Arity]
		spare = spare[k.Arity:]
		for i := range args {
			args[i] = term(row[i])
		}
		if !yield(Fact{Key: k, Args: args, Line: int(row[k.Arity])}) {
			return false
		}
	}
	return true
}
