package linear

import (
	"encoding/binary"
	"math"
	"sync/atomic"
)

// Model holds learned weights. It is safe for concurrent use.
type Model struct {
	classes      int
	unit         float32
	slots, cells string
	// asked counts the features that were scored straight from the pack. Only a long text gets as far as making the
	// dense form.
	asked atomic.Int64
	dense atomic.Pointer[dense]
}

// Open returns the model in a pack that Trainer.Pack made.
func Open(pack string) *Model {
	header := []byte(pack[:headerSize])
	end := headerSize + slotSize*int(binary.LittleEndian.Uint32(header[4:]))
	unit := math.Float32frombits(binary.LittleEndian.Uint32(header[8:]))
	return &Model{classes: int(binary.LittleEndian.Uint32(header)), unit: unit, slots: pack[headerSize:end], cells: pack[end:]}
}

// batch is the most features that are summed at once, so that the sum of their weights fits in 16 bits: see lanes.
const batch = 128

// Score implements Scorer.
func (m *Model) Score(features Features, scores []float32) {
	clear(scores)
	var buffer [batch]uint32
	for len(features) > 0 {
		part := features[:min(batch, len(features))]
		features = features[len(part):]
		if m.classes <= inlineClasses {
			addInline(lookUp(m.slots, part, &buffer), scores)
		} else if d := m.dense.Load(); d != nil {
			d.add(lookUp(d.slots, part, &buffer), scores)
		} else {
			m.addCells(lookUp(m.slots, part, &buffer), scores)
			m.count(len(part))
		}
	}
	for class := range scores {
		scores[class] *= m.unit
	}
}

// lookUp returns the payloads of some features; an unknown one gets the empty payload, 0.
// A feature lies in its home slot or the next, so the loop has no branch to guess and its cache misses overlap.
func lookUp(slots string, features Features, buffer *[batch]uint32) []uint32 {
	homes := len(slots)/slotSize - 1
	payloads := buffer[:len(features)]
	for i, f := range features {
		at := f.home(homes) * slotSize
		home, next := word(slots[at:at+2*slotSize]), word(slots[at+slotSize:at+2*slotSize])
		if uint32(home) != f.fingerprint() {
			home = next
		}
		if uint32(home) != f.fingerprint() {
			home = 0
		}
		payloads[i] = uint32(home >> 32)
	}
	return payloads
}

// word returns the first eight bytes as a number. It compiles to one load, and binary.LittleEndian takes no string.
func word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 | uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func addInline(payloads []uint32, scores []float32) {
	var sums lanes
	for _, p := range payloads {
		sums = sums.plus(uint64(p))
	}
	sums.addTo(scores, len(payloads))
}

func (m *Model) row(payload uint32) (cells string) {
	return m.cells[2*(payload>>8):][:2*(payload&0xff)]
}

func (m *Model) addCells(payloads []uint32, scores []float32) {
	var sums [MaxClasses + 1]int32
	for _, p := range payloads {
		cells := m.row(p)
		for i := 1; i < len(cells); i += 2 {
			sums[cells[i-1]] += int32(int8(cells[i]))
		}
	}
	for class := range scores {
		scores[class] += float32(sums[class])
	}
}

// staysPacked is set once no model is to get its dense form.
var staysPacked atomic.Bool

// StayPacked is for a program that spends little of its time on these models. It saves some 35 MB, and changes no score.
func StayPacked() { staysPacked.Store(true) }

// count notes that some features were scored. Once they are so many that it pays, it makes the model's dense form.
func (m *Model) count(features int) {
	enough := int64(2 * len(m.slots) / slotSize)
	if asked := m.asked.Add(int64(features)); asked >= enough && asked-int64(features) < enough && !staysPacked.Load() {
		m.dense.Store(m.expand())
	}
}
