package graph

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"
)

// A dense column takes a third of the room of a packed one, but must be decoded whole. It starts with a byte for its form.
const (
	// packedForm is a packedColumn.
	packedForm = iota
	// runForm is the number of runs of equal values, and then two dense columns: each run's value, and its length.
	runForm
	// stepForm holds each value's distance from the one before. It suits values that rise, or stay near each other.
	stepForm
	// choiceForm is the number of different values, a dense column of those, and a packed one of each row's choice among them.
	choiceForm
)

// stepsPerGroup is the number of steps that share a width in bits. With few, a long step widens only its neighbours.
const stepsPerGroup = 16

// appendDense appends at most rowsPerBlock values, in the form that takes least room.
func appendDense(out []byte, values []ID) []byte {
	if heads, lengths := runsOf(values); heads != nil {
		out = binary.AppendUvarint(append(out, runForm), uint64(len(heads)))
		return appendDense(appendDense(out, heads), lengths)
	}
	start, span := len(out), slices.Max(values)-slices.Min(values)
	packedSize := len(values) * bits.Len32(uint32(span)) / 8
	out = appendSteps(append(out, stepForm), values)
	if size := min(packedSize, len(out)-start); size > len(values)/2 {
		if distinct, choices := choicesOf(values); distinct != nil {
			stepsEnd := len(out)
			out = binary.AppendUvarint(append(out, choiceForm), uint64(len(distinct)))
			if out = appendPacked(appendDense(out, distinct), choices); len(out)-stepsEnd < size {
				return append(out[:start], out[stepsEnd:]...)
			}
			out = out[:stepsEnd]
		}
	}
	if packedSize <= len(out)-start {
		return appendPacked(append(out[:start], packedForm), values)
	}
	return out
}

// readDense fills values, and returns the data after them. The data runs on for at least eight bytes more.
func readDense(values []ID, data []byte) []byte {
	form, data := data[0], data[1:]
	switch form {
	case stepForm:
		return readSteps(values, data)
	case runForm:
		count, data := cutNumber(data)
		heads, lengths := borrowColumn(), borrowColumn()
		defer columnRooms.Put(heads)
		defer columnRooms.Put(lengths)
		data = readDense(lengths[:count], readDense(heads[:count], data))
		for i, length := range lengths[:count] {
			for j := range values[:length] {
				values[j] = heads[i]
			}
			values = values[length:]
		}
		return data
	case choiceForm:
		count, data := cutNumber(data)
		distinct := borrowColumn()
		defer columnRooms.Put(distinct)
		data = readPacked(values, readDense(distinct[:count], data))
		for i, choice := range values {
			values[i] = distinct[choice]
		}
		return data
	}
	return readPacked(values, data)
}

var columnRooms = sync.Pool{New: func() any { return new([rowsPerBlock]ID) }}

func borrowColumn() *[rowsPerBlock]ID { return columnRooms.Get().(*[rowsPerBlock]ID) }

func readPacked(values []ID, data []byte) []byte {
	column, rest := cutPacked(data, len(values))
	column.unpack(values, 1, 0, len(values))
	return rest
}

// runsOf returns the value and length of each run of equal values, or nil if the runs are too short to pay.
func runsOf(values []ID) (heads, lengths []ID) {
	count := 1
	for i := 1; i < len(values); i++ {
		if values[i] != values[i-1] {
			count++
		}
	}
	if 3*count > 2*len(values) {
		return nil, nil
	}
	heads, lengths = make([]ID, 0, count), make([]ID, 0, count)
	for i, value := range values {
		if i == 0 || value != values[i-1] {
			heads, lengths = append(heads, value), append(lengths, 0)
		}
		lengths[len(lengths)-1]++
	}
	return heads, lengths
}

// choicesOf returns the different values in order, and the place of each value among them; or nil if few are repeated.
func choicesOf(values []ID) (distinct, choices []ID) {
	const slotBits = 12 // twice rowsPerBlock
	var slots [1 << slotBits]struct {
		value ID
		place uint16
		used  bool
	}
	find := func(value ID) ID {
		at := value * 0x9e3779b1 >> (32 - slotBits)
		for slots[at].used && slots[at].value != value {
			at = (at + 1) % ID(len(slots))
		}
		return at
	}
	distinct, choices = make([]ID, 0, 2*len(values)/3), make([]ID, len(values))
	for i, value := range values {
		at := find(value)
		if choices[i] = at; !slots[at].used {
			if len(distinct) == cap(distinct) {
				return nil, nil
			}
			slots[at].value, slots[at].used, distinct = value, true, append(distinct, value)
		}
	}
	slices.Sort(distinct)
	for place, value := range distinct {
		slots[find(value)].place = uint16(place)
	}
	for i, at := range choices {
		choices[i] = ID(slots[at].place)
	}
	return distinct, choices
}

// appendSteps writes the first value, and then each group as its width and its steps. The steps 0, -1, 1, -2 are written as 0, 1, 2, 3.
func appendSteps(out []byte, values []ID) []byte {
	previous := values[0]
	out = binary.AppendUvarint(out, uint64(previous))
	for group := range slices.Chunk(values, stepsPerGroup) {
		var steps [stepsPerGroup]ID
		var all ID
		for i, value := range group {
			step := int32(value - previous)
			steps[i], previous = ID(step<<1^step>>31), value
			all |= steps[i]
		}
		width := bits.Len32(uint32(all))
		out = appendBits(append(out, byte(width)), steps[:len(group)], 1, 0, width)
	}
	return out
}

func readSteps(values []ID, data []byte) []byte {
	first, data := cutNumber(data)
	previous := ID(first)
	for group := range slices.Chunk(values, stepsPerGroup) {
		steps := packedColumn{bits: int(data[0]), data: data[1:]}
		for i := range group {
			step := steps.at(i)
			previous += step>>1 ^ -(step & 1)
			group[i] = previous
		}
		data = steps.data[(len(group)*steps.bits+7)/8:]
	}
	return data
}
