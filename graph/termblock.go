package graph

import (
	"bytes"
	"encoding/binary"
	"sort"
	"sync"
	"unsafe"

	"github.com/klauspost/compress/zstd"
)

// erasedTerm keeps the place of a term that no fact uses any more, so that the others keep their IDs.
var erasedTerm = Term{Kind: 7}

// termBlock is a list of terms that is sorted, but for erased ones.
type termBlock struct {
	text string // each term's kind, then its text
	ends []int  // term i is text[ends[i]:ends[i+1]]
	// live lists the positions that are not erased. It is nil if none is.
	live []int
}

func (b *termBlock) len() int { return len(b.ends) - 1 }

func (b *termBlock) at(i int) Term {
	if i >= b.len() {
		return erasedTerm
	}
	entry := b.text[b.ends[i]:b.ends[i+1]]
	return Term{Kind(entry[0]), entry[1:]}
}

// search returns the positions of the last term below t and of the next one, or -1 and len if there is none.
func (b *termBlock) search(t Term) (below, next int) {
	if b.live == nil {
		next = sort.Search(b.len(), func(i int) bool { return b.at(i).compare(t) >= 0 })
		return next - 1, next
	}
	n := sort.Search(len(b.live), func(i int) bool { return b.at(b.live[i]).compare(t) >= 0 })
	if below, next = -1, b.len(); n > 0 {
		below = b.live[n-1]
	}
	if n < len(b.live) {
		next = b.live[n]
	}
	return below, next
}

// encodeTerms writes each term as the length of the prefix that it shares with the one before, and then the rest.
// After "water", "waterfall" is 5 and "fall".
func encodeTerms(terms []Term) []byte {
	for len(terms) > 0 && terms[len(terms)-1] == erasedTerm {
		terms = terms[:len(terms)-1]
	}
	size := len(terms)
	for _, t := range terms {
		size += len(t.Text)
	}
	out := binary.AppendUvarint(binary.AppendUvarint(nil, uint64(len(terms))), uint64(size))
	previous := ""
	for _, t := range terms {
		if t == erasedTerm {
			out = append(out, byte(t.Kind))
			continue
		}
		shared := 0
		for shared < len(previous) && shared < len(t.Text) && previous[shared] == t.Text[shared] {
			shared++
		}
		out = binary.AppendUvarint(out, uint64(shared)<<3|uint64(t.Kind))
		out = append(binary.AppendUvarint(out, uint64(len(t.Text)-shared)), t.Text[shared:]...)
		previous = t.Text
	}
	return out
}

// compressedTerms starts a block that Zstandard has compressed. No other starts so: it says that no terms take one byte.
const compressedTerms = "\x00\x01"

// Badger checks each block, so Zstandard need not.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderCRC(false), // the options are valid
			zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(64<<10), zstd.WithAllLitEntropyCompression(true))
		return encoder
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil)
		return decoder
	})
)

// compressTerms returns a shorter form of what encodeTerms wrote, if there is one.
func compressTerms(data []byte) []byte {
	if shorter := compressor().EncodeAll(data, []byte(compressedTerms)); len(shorter) < len(data) {
		return shorter
	}
	return data
}

// stride is the length up to which copyOver needs no call to copy. Most parts of terms are shorter.
const stride = 16

// copyOver copies n bytes, and may overwrite the stride bytes after them, which must exist.
func copyOver(to, from []byte, n int) {
	if n <= stride && len(from) >= stride {
		low, high := binary.LittleEndian.Uint64(from), binary.LittleEndian.Uint64(from[8:])
		binary.LittleEndian.PutUint64(to, low)
		binary.LittleEndian.PutUint64(to[8:], high)
		return
	}
	copy(to, from[:n])
}

func decodeTerms(data []byte) *termBlock {
	if compressed, ok := bytes.CutPrefix(data, []byte(compressedTerms)); ok {
		var err error
		if data, err = decompressor().DecodeAll(compressed, nil); err != nil {
			panic(err) // like any other fault in a block's bytes, which blockDB.read reports as damage
		}
	}
	count, data := cutNumber(data)
	size, data := cutNumber(data)
	text, ends, previous, gaps := make([]byte, size+stride), make([]int, count+1), 0, false
	for i, end := 1, 0; i <= count; i++ {
		var head, rest int
		head, data = cutNumber(data)
		if text[end], end = byte(head&7), end+1; head == int(erasedTerm.Kind) {
			ends[i], gaps = end, true
			continue
		}
		rest, data = cutNumber(data)
		shared := head >> 3
		copyOver(text[end:], text[previous:], shared)
		copyOver(text[end+shared:], data, rest)
		data, previous, end = data[rest:], end, end+shared+rest
		ends[i] = end
	}
	b := &termBlock{text: unsafe.String(unsafe.SliceData(text), size), ends: ends} // nothing else holds the bytes
	for i := 0; gaps && i < b.len(); i++ {
		if b.at(i) != erasedTerm {
			b.live = append(b.live, i)
		}
	}
	return b
}
