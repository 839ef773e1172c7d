package learner

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
)

// A pack is a header (classes, slots, the value of one unit of weight), a hash table of slots, and cells.
// A slot is a fingerprint and a payload. With few classes the payload is the row itself, a signed byte for each class.
// With more, it is the start and count of the row's cells, each a class and its signed byte.
const (
	headerSize    = 12
	slotSize      = 8
	inlineClasses = 4
)

// Model holds learned weights. It is safe for concurrent use.
type Model struct {
	classes      int
	unit         float32
	slots, cells string
}

// Open returns the model in a pack that Trainer.Pack made.
func Open(pack string) *Model {
	header := []byte(pack[:headerSize])
	end := headerSize + slotSize*int(binary.LittleEndian.Uint32(header[4:]))
	unit := math.Float32frombits(binary.LittleEndian.Uint32(header[8:]))
	return &Model{int(binary.LittleEndian.Uint32(header)), unit, pack[headerSize:end], pack[end:]}
}

// Score implements Scorer.
func (m *Model) Score(features Features, scores []float32) {
	clear(scores)
	var buffer [128]uint32
	for part := range slices.Chunk(features, len(buffer)) {
		if payloads := m.payloads(part, &buffer); m.classes <= inlineClasses {
			addInline(payloads, scores)
		} else {
			m.addCells(payloads, scores)
		}
	}
	for class := range scores {
		scores[class] *= m.unit
	}
}

func (m *Model) slot(at int) uint64 {
	return binary.LittleEndian.Uint64([]byte(m.slots[at*slotSize : at*slotSize+slotSize]))
}

// payloads looks features up; an unknown one gets the empty payload, 0.
// A feature lies in its home slot or the next, so the loop has no branch to guess and its cache misses overlap.
func (m *Model) payloads(features Features, buffer *[128]uint32) []uint32 {
	homes := len(m.slots)/slotSize - 1
	payloads := buffer[:len(features)]
	for i, f := range features {
		at := f.home(homes)
		payloads[i] = payloadIf(m.slot(at), f.fingerprint()) | payloadIf(m.slot(at+1), f.fingerprint())
	}
	return payloads
}

func payloadIf(slot uint64, fingerprint uint32) uint32 {
	matches := (uint64(uint32(slot)^fingerprint) - 1) >> 32 // all ones or 0
	return uint32(slot >> 32 & matches)
}

func addInline(payloads []uint32, scores []float32) {
	var a, b, c, d int32
	for _, p := range payloads {
		a, b, c, d = a+int32(int8(p)), b+int32(int8(p>>8)), c+int32(int8(p>>16)), d+int32(int8(p>>24))
	}
	sums := [inlineClasses]int32{a, b, c, d}
	for class := range scores {
		scores[class] += float32(sums[class])
	}
}

func (m *Model) addCells(payloads []uint32, scores []float32) {
	var sums [MaxClasses + 1]int32
	for _, p := range payloads {
		cells := m.cells[2*(p>>8):][:2*(p&0xff)]
		for i := 1; i < len(cells); i += 2 {
			sums[cells[i-1]] += int32(int8(cells[i]))
		}
	}
	for class := range scores {
		scores[class] += float32(sums[class])
	}
}

// row is a feature's averaged weights on their way into a pack.
type row struct {
	feature  Feature
	start    int
	strength float32
}

// Pack returns the averaged weights, for Open. The pack takes up to 12 times limit bytes, plus 2 for each weight if
// there are over four classes. It holds at most limit features: where space is short, the weakest give way.
func (t *Trainer) Pack(limit int) string {
	rows := t.strongest(limit)
	unit := float32(1)
	if len(rows) > 0 {
		unit = rows[0].strength / math.MaxInt8
	}
	table := place(rows, max(len(rows)*3/2, min(len(rows)*16, limit*3/2), 1))
	pack := binary.LittleEndian.AppendUint32(nil, uint32(t.classes))
	pack = binary.LittleEndian.AppendUint32(pack, uint32(len(table)))
	pack = binary.LittleEndian.AppendUint32(pack, math.Float32bits(unit))
	var cells []byte
	for _, r := range table {
		var fingerprint, payload uint32
		if r != nil {
			fingerprint = r.feature.fingerprint()
			payload, cells = t.encode(r, unit, cells)
		}
		pack = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(pack, fingerprint), payload)
	}
	return string(append(pack, cells...))
}

func (t *Trainer) strongest(limit int) []row {
	var rows []row
	for _, s := range t.slots {
		if s.end == 0 {
			continue
		}
		r := row{feature: s.feature, start: s.end - t.classes}
		for at := r.start; at < s.end; at++ {
			r.strength = max(r.strength, t.average(at), -t.average(at))
		}
		if r.strength > 0 {
			rows = append(rows, r)
		}
	}
	slices.SortFunc(rows, func(a, b row) int {
		return cmp.Or(cmp.Compare(b.strength, a.strength), cmp.Compare(a.feature, b.feature))
	})
	return rows[:min(limit, len(rows))]
}

// place puts each row in its home slot or the next, moving earlier rows between their two slots where that makes room.
func place(rows []row, homes int) []*row {
	table := make([]*row, homes+1)
	for i := range rows {
		home := rows[i].feature.home(homes)
		left, right := home, home+1
		for table[left] != nil && table[left].feature.home(homes) < left {
			left--
		}
		for table[right] != nil && table[right].feature.home(homes) == right {
			right++
		}
		switch {
		case table[left] == nil:
			copy(table[left:home], table[left+1:])
			table[home] = &rows[i]
		case table[right] == nil:
			copy(table[home+2:right+1], table[home+1:])
			table[home+1] = &rows[i]
		}
	}
	return table
}

func (t *Trainer) encode(r *row, unit float32, cells []byte) (uint32, []byte) {
	var inline uint32
	start := len(cells)
	for class := range t.classes {
		weight := byte(int8(math.Round(float64(t.average(r.start+class) / unit))))
		if t.classes <= inlineClasses {
			inline |= uint32(weight) << (8 * class)
		} else if weight != 0 {
			cells = append(cells, byte(class), weight)
		}
	}
	if t.classes <= inlineClasses {
		return inline, cells
	}
	return uint32(start/2)<<8 | uint32(len(cells)-start)/2, cells
}
