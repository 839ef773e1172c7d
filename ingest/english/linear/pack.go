package linear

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
