package graph

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
)

// packedRows is a block of rows, stored column by column. A column holds its least value, and each value's distance
// from that in a fixed number of bits: 1000, 1003, 1001 is stored as 1000 and then 0, 3, 1 in two bits each.
// So any row can be read without unpacking the others.
type packedRows struct {
	count   int
	columns []packedColumn
	// Columns are opened from the left as they are needed: a count needs only the first, and lines are seldom read.
	opened  atomic.Int32
	opening sync.Mutex
	rest    []byte
}

type packedColumn struct {
	least ID
	bits  int
	data  []byte // runs on to the block's padded end, so that eight bytes can always be loaded
}

func (c *packedColumn) at(i int) ID {
	bit := i * c.bits
	return c.least + ID(binary.LittleEndian.Uint64(c.data[bit>>3:])>>(bit&7)&(1<<(c.bits&63)-1))
}

// unpack writes the values of the rows [from, to) to out[0], out[stride], out[2*stride] and so on.
func (c *packedColumn) unpack(out []ID, stride, from, to int) {
	least, step, data, mask := c.least, c.bits, c.data, uint64(1)<<c.bits-1
	for cell, bit, end := 0, from*step, (to-from)*stride; cell < end; cell, bit = cell+stride, bit+step {
		out[cell] = least + ID(binary.LittleEndian.Uint64(data[bit>>3:])>>(bit&7)&mask)
	}
}

// appendTo appends the rows [from, to) to r. The block belongs to index c, so its first column goes back to position c.
func (p *packedRows) appendTo(r rows, c, from, to int) rows {
	if from >= to {
		return r
	}
	p.need(r.width)
	start, size := len(r.cells), (to-from)*r.width
	r.cells = slices.Grow(r.cells, size)[:start+size]
	for column := range r.width {
		p.columns[position(column, c)].unpack(r.cells[start+column:], r.width, from, to)
	}
	return r
}

// unpack returns the rows as they are stored.
func (p *packedRows) unpack() rows { return p.appendTo(rows{width: len(p.columns)}, 0, 0, p.count) }

// compare orders row i against a key for its first columns.
func (p *packedRows) compare(i int, key []ID) int {
	for c, want := range key {
		if got := p.columns[c].at(i); got < want {
			return -1
		} else if got > want {
			return 1
		}
	}
	return 0
}

// search returns the first row that is not below the key. If past is set, it also skips the rows that match the key.
func (p *packedRows) search(key []ID, past bool) int {
	p.need(len(key))
	low, high := 0, p.count
	for low < high {
		middle := (low + high) / 2
		if order := p.compare(middle, key); order < 0 || past && order == 0 {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// denseColumn is set in the byte that holds a column's number of bits, if a dense column follows in place of the bits.
const denseColumn = 0x80

// packRows encodes a block. If dense is set, it must have at most rowsPerBlock rows, and its columns may be dense.
func packRows(r rows, dense bool) []byte {
	out := make([]byte, 0, 2*len(r.cells)+32)
	out = binary.LittleEndian.AppendUint32(out, uint32(r.len()))
	out = binary.LittleEndian.AppendUint32(out, uint32(r.width))
	var values []ID
	for c := range r.width {
		least, size := extent(r.cells[c:], r.width)
		start := len(out)
		if dense && size > 0 {
			values = slices.Grow(values[:0], r.len())
			for i := c; i < len(r.cells); i += r.width {
				values = append(values, r.cells[i]-least)
			}
			out = appendDense(append(binary.LittleEndian.AppendUint32(out, uint32(least)), byte(size)|denseColumn), values)
			if len(out)-start < r.len()*size/10 { // a smaller saving is not worth the decoding
				continue
			}
		}
		out = appendBits(append(binary.LittleEndian.AppendUint32(out[:start], uint32(least)), byte(size)), r.cells[c:], r.width, least, size)
	}
	return append(out, make([]byte, 8)...)
}

// extent returns the least of cells[0], cells[stride] and so on, and the bits that their distances from it take.
func extent(cells []ID, stride int) (least ID, size int) {
	least, most := ^ID(0), ID(0)
	for i := 0; i < len(cells); i += stride {
		least, most = min(least, cells[i]), max(most, cells[i])
	}
	return least, bits.Len32(uint32(most - least))
}

// appendPacked appends what cutPacked reads.
func appendPacked(out []byte, values []ID) []byte {
	least, size := extent(values, 1)
	return appendBits(append(binary.LittleEndian.AppendUint32(out, uint32(least)), byte(size)), values, 1, least, size)
}

func appendBits(out []byte, cells []ID, stride int, least ID, size int) []byte {
	pending, used := uint64(0), 0
	for i := 0; i < len(cells) && size > 0; i += stride {
		pending |= uint64(cells[i]-least) << used
		if used += size; used >= 32 {
			out = binary.LittleEndian.AppendUint32(out, uint32(pending))
			pending, used = pending>>32, used-32
		}
	}
	for ; used > 0; pending, used = pending>>8, used-8 {
		out = append(out, byte(pending))
	}
	return out
}

// cutPacked reads a column of some rows. It decodes a dense one into whole bytes for each value.
func cutPacked(data []byte, count int) (column packedColumn, rest []byte) {
	column = packedColumn{least: ID(binary.LittleEndian.Uint32(data)), bits: int(data[4]), data: data[5:]}
	if column.bits&denseColumn == 0 {
		return column, column.data[(count*column.bits+7)/8:]
	}
	room := borrowColumn()
	defer columnRooms.Put(room)
	rest = readDense(room[:count], column.data)
	size := (column.bits&^denseColumn + 7) / 8
	decoded := make([]byte, count*size+8)
	for i, value := range room[:count] {
		binary.LittleEndian.PutUint32(decoded[i*size:], uint32(value))
	}
	return packedColumn{column.least, 8 * size, decoded}, rest
}

// openPackedRows reads what packRows wrote. The result shares the memory of data, and is safe for concurrent use.
func openPackedRows(data []byte) *packedRows {
	return &packedRows{
		count:   int(binary.LittleEndian.Uint32(data)),
		columns: make([]packedColumn, binary.LittleEndian.Uint32(data[4:])),
		rest:    data[8:],
	}
}

// need opens the first few columns.
func (p *packedRows) need(columns int) {
	if int(p.opened.Load()) >= columns {
		return
	}
	p.opening.Lock()
	defer p.opening.Unlock()
	for c := int(p.opened.Load()); c < columns; c++ {
		p.columns[c], p.rest = cutPacked(p.rest, p.count)
		p.opened.Add(1)
	}
}
