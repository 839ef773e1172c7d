package graph

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// randomColumn returns values that run, rise, repeat or scatter, over a narrow or the widest range.
func randomColumn(random *rand.Rand, count int) []ID {
	limit := uint64(1) << (1 + random.IntN(32))
	anyValue := func() ID { return ID(random.Uint64N(limit)) }
	few, values, shape := []ID{anyValue(), anyValue(), anyValue(), anyValue(), 0}, []ID{anyValue()}, random.IntN(4)
	for len(values) < count {
		next := [...]ID{values[len(values)-1], values[len(values)-1] + ID(random.IntN(5)), few[random.IntN(len(few))], anyValue()}[shape]
		if random.IntN(40) == 0 {
			next = anyValue()
		}
		values = append(values, next)
	}
	return values
}

func TestDenseRowsComeBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	denseSize, packedSize := 0, 0
	for range 600 {
		count := []int{1, 2, 17, 1 + random.IntN(rowsPerBlock), rowsPerBlock}[random.IntN(5)]
		r := rows{3, make([]ID, 3*count)}
		for c := range r.width {
			for i, value := range randomColumn(random, count) {
				r.row(i)[c] = value
			}
		}
		data := packRows(r, true)
		if got := openPackedRows(data).unpack(); !slices.Equal(got.cells, r.cells) {
			t.Fatalf("%v came back as %v", r.cells, got.cells)
		}
		denseSize, packedSize = denseSize+len(data), packedSize+len(packRows(r, false))
	}
	if denseSize > 2*packedSize/3 {
		t.Errorf("dense blocks take %d bytes, and packed ones %d", denseSize, packedSize)
	}
}

func TestCompressedTermsComeBack(t *testing.T) {
	terms := []Term{Atom(""), erasedTerm}
	for n := range termsPerBlock - 2 {
		terms = append(terms, String(fmt.Sprintf("%03d %s", n, strings.Repeat("water rises, ", n))))
	}
	for _, count := range []int{0, 1, termsPerBlock} {
		plain := encodeTerms(terms[:count])
		data := compressTerms(plain)
		if count == termsPerBlock && len(data) > len(plain)/2 {
			t.Errorf("%d bytes were compressed to %d", len(plain), len(data))
		}
		block := decodeTerms(data)
		for i, want := range terms[:count] {
			if got := block.at(i); got != want {
				t.Fatalf("term %d came back as %v, want %v", i, got, want)
			}
		}
	}
}

func TestLargeTablesAreSortedInPlace(t *testing.T) {
	defer func(was int) { mostSpare = was }(mostSpare)
	mostSpare = 200
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		r := rows{3, make([]ID, 3*1000)}
		for c := range r.width {
			for i, value := range randomColumn(random, r.len()) {
				r.row(i)[c] = value
			}
		}
		want := slices.Concat(slices.SortedFunc(slices.Chunk(r.cells, r.width), slices.Compare)...)
		var s sorter
		if s.sort(r, r.width); !slices.Equal(r.cells, want) || len(s.spare) > mostSpare {
			t.Fatalf("the rows are out of order, or sorting took %d spare cells", len(s.spare))
		}
	}
}
