package linear

import (
	"encoding/binary"
	"math/bits"
	"strings"
)

// dense is a model in which each feature has a weight for every class, also where that is 0. It takes several times the
// room of a pack, but eight weights can then be added in one machine word.
type dense struct {
	// slots are those of the pack, each with the offset of its row as the payload. The first row is empty.
	slots, rows string
}

func (m *Model) expand() *dense {
	width := max(laneCount, 1<<bits.Len(uint(m.classes-1))) // so that rows line up with the processor's cache
	slots, row, used := []byte(m.slots), make([]byte, width), 0
	for at := 0; at < len(slots); at += slotSize {
		if m.row(uint32(word(m.slots[at:])>>32)) != "" {
			used++
		}
	}
	var rows strings.Builder
	rows.Grow((1 + used) * width)
	rows.Write(row)
	for at := 0; at < len(slots); at += slotSize {
		offset := 0
		if cells := m.row(uint32(word(m.slots[at:]) >> 32)); cells != "" {
			clear(row)
			for i := 1; i < len(cells); i += 2 {
				row[cells[i-1]] = cells[i]
			}
			offset = rows.Len()
			rows.Write(row)
		}
		binary.LittleEndian.PutUint32(slots[at+slotSize/2:], uint32(offset))
	}
	return &dense{string(slots), rows.String()}
}

func (d *dense) add(offsets []uint32, scores []float32) {
	for class := 0; class < len(scores); class += laneCount {
		sumWords(d.rows[class:], offsets).addTo(scores[class:], len(offsets))
	}
}

//go:noinline
func sumWords(data string, offsets []uint32) (sums lanes) {
	for _, at := range offsets {
		sums = sums.plus(word(data[at : int(at)+laneCount]))
	}
	return sums
}

// laneCount is the number of weights in a 64-bit machine word. Each is a signed byte.
const laneCount = 8

// lanes keeps eight sums at once, one for each byte of the machine words that it is given. Each weight gets 128 added to
// make it positive. A sum needs 16 bits, so the odd bytes are summed on their own, in odd. The sums of the even bytes
// are found at the end, by subtracting odd from all, which is the sum of the whole words.
type lanes struct{ all, odd uint64 }

func (l lanes) plus(word uint64) lanes {
	word ^= 0x8080808080808080
	return lanes{l.all + word, l.odd + word>>8&0x00ff00ff00ff00ff}
}

// addTo adds the eight sums to the first eight scores. It needs the number of words summed, to take off each 128 again.
func (l lanes) addTo(scores []float32, words int) {
	these, others := l.all-l.odd<<8, l.odd
	for class := range min(laneCount, len(scores)) {
		scores[class] += float32(int(uint16(these)) - 128*words)
		these, others = others, these>>16
	}
}
