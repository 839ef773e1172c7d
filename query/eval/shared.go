package eval

import (
	"encoding/binary"
	"sync"

	"procreason/graph"
	"procreason/query/plan"
	"procreason/query/tuple"
)

const (
	// sharedBytes is about how much all of a program's machines may share.
	sharedBytes = 16 << 20
	// costlyWork is the work, in rows, from which a result is quicker to unpack than to work out again.
	costlyWork = 200
	// entrySize is roughly what a shared result costs beside its bytes.
	entrySize = 64
)

// sharedResults holds costly results that do not depend on a run's input, so that no machine repeats what another has
// worked out, or what it has had to drop. They are packed, and take a fraction of the room of a machine's tables.
//
// Once the newer results fill half the room, the older ones go. A result that is used counts as new again.
type sharedResults struct {
	mu           sync.Mutex
	newer, older map[sharedCall][]byte
	newBytes     int
}

type sharedCall struct {
	procedure *plan.Procedure
	key       string
}

func (s *sharedResults) find(p *plan.Procedure, key []byte) ([]byte, bool) {
	s.mu.Lock()
	rows, isNew := s.newer[sharedCall{p, string(key)}]
	isOld := false
	if !isNew {
		rows, isOld = s.older[sharedCall{p, string(key)}]
	}
	if s.mu.Unlock(); isOld {
		s.add(p, key, rows)
	}
	return rows, isNew || isOld
}

func (s *sharedResults) add(p *plan.Procedure, key, rows []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.newBytes > sharedBytes/2 {
		s.older, s.newer, s.newBytes = s.newer, nil, 0
	}
	put(&s.newer, sharedCall{p, string(key)}, rows)
	s.newBytes += entrySize + len(key) + len(rows)
}

// sharing wraps the evaluation of a kept table, to take its results from the shared ones and add to those. Only the
// results that runs ask for themselves are shared, and not the steps towards them.
func (m *Machine) sharing(p *plan.Procedure, t *keptTable, answers *tuple.Set, evaluate func(key []tuple.Value)) func(key []tuple.Value) {
	var packedKey, packed []byte
	given, row, costly := p.Key.Columns(), make([]tuple.Value, answers.Width), false
	return func(key []tuple.Value) {
		if costly {
			packedKey = m.pack(packedKey[:0], key...)
			if rows, ok := m.store.shared.find(p, packedKey); ok {
				for i, c := range given {
					row[c] = key[i]
				}
				m.unpackRows(p, rows, row, answers)
				return
			}
		}
		from, before := len(answers.Cells), m.workDone()
		evaluate(key)
		cells := answers.Cells[from:]
		if t.direct && !t.passing && len(m.inputs) > 0 && m.workDone()-before >= costlyWork && len(cells) < sharedBytes/256 {
			packedKey, packed = m.pack(packedKey[:0], key...), m.packRows(p, packed[:0], cells)
			m.store.shared.add(p, packedKey, append([]byte(nil), packed...))
			costly = true
		}
	}
}

// packRows writes the number of some rows, and their values outside the key.
func (m *Machine) packRows(p *plan.Procedure, packed []byte, cells []tuple.Value) []byte {
	width := p.Predicate.Width()
	packed = binary.AppendUvarint(packed, uint64(len(cells)/width))
	for i, v := range cells {
		if !p.Key.Has(i % width) {
			packed = m.pack(packed, v)
		}
	}
	return packed
}

// unpackRows adds what packRows wrote to the answers. The row holds the key.
func (m *Machine) unpackRows(p *plan.Procedure, packed []byte, row []tuple.Value, answers *tuple.Set) {
	count, n := binary.Uvarint(packed)
	packed = packed[n:]
	for range count {
		for c := range row {
			if !p.Key.Has(c) {
				row[c], packed = m.unpack(packed)
			}
		}
		answers.Append(row)
	}
	m.Tick(16 + int(count))
}

// pack writes values so that any machine can read them. A symbol that the store lacks is a 0, and then its term.
func (s *Symbols) pack(packed []byte, values ...tuple.Value) []byte {
	for _, v := range values {
		if !isOwn(v) {
			packed = binary.AppendUvarint(packed, uint64(v))
			continue
		}
		t := s.Term(v)
		packed = append(binary.AppendUvarint(append(packed, 0, byte(t.Kind)), uint64(len(t.Text))), t.Text...)
	}
	return packed
}

func (s *Symbols) unpack(packed []byte) (v tuple.Value, rest []byte) {
	if number, n := binary.Uvarint(packed); number != 0 {
		return tuple.Value(number), packed[n:]
	}
	length, n := binary.Uvarint(packed[2:])
	text := packed[2+n:]
	return s.Value(graph.Term{Kind: graph.Kind(packed[1]), Text: string(text[:length])}), text[length:]
}
