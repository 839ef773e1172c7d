// Package vectors says how close two texts are in subject, from the company that their words keep.
// It finds what WordNet has no link for: that a puddle has to do with rain, or a tick with a host.
package vectors

import (
	_ "embed"
	"sync"

	"gonum.org/v1/gonum/blas/gonum"

	"procreason/ingest/english/memo"
	"procreason/ingest/english/words"
	"procreason/ingest/packed"
)

const (
	dimensions = 160
	// weightUnit is the step in which a word's weight is stored.
	weightUnit = 1e-4
)

//go:embed vectors.model
var builtinPack string

// Builtin returns the shipped model.
var Builtin = sync.OnceValue(func() *Model { return Open(builtinPack) })

// Model holds a vector for each word. It is safe for concurrent use.
type Model struct {
	stems packed.Dictionary
	// A word's vector is its row, as signed bytes, times its weight.
	rows    packed.Strings
	weights packed.Ints

	// texts holds the vectors of second arguments, and latest a *textVector for the first one that each core saw last.
	texts  memo.Table[[]float32]
	latest sync.Pool
	// places holds the row of each word, or -1.
	places memo.Table[int]
}

type textVector struct {
	text   string
	vector []float32
}

// Open returns the model in a pack that Train made, without decoding it.
func Open(pack string) *Model {
	r := packed.NewReader(pack)
	return &Model{stems: r.Dictionary(), rows: r.Strings(), weights: r.Ints()}
}

var blas gonum.Implementation

// Similarity returns the cosine between two texts, each the sum of its words with the rare ones weighing most.
// It is 0 if either has no word that the model knows. It is quickest where a, such as a question, is held against many
// texts in a row and then no longer needed.
func (m *Model) Similarity(a, b string) float64 {
	first, _ := m.latest.Get().(*textVector)
	if first == nil || first.text != a {
		first = &textVector{a, m.sum(a)}
	}
	defer m.latest.Put(first)
	return float64(blas.Sdot(dimensions, first.vector, 1, m.texts.Get(b, m.sum), 1))
}

func (m *Model) place(word string) int {
	if i, ok := m.stems.Find(words.Stem(word)); ok {
		return i
	}
	return -1
}

func (m *Model) sum(text string) []float32 {
	v := make([]float32, dimensions)
	for _, word := range words.Content(text) {
		if i := m.places.Get(word, m.place); i >= 0 {
			row, weight := m.rows.At(i)[:dimensions], float32(m.weights.At(i))
			for d := range v {
				v[d] += weight * float32(int8(row[d]))
			}
		}
	}
	if length := blas.Snrm2(dimensions, v, 1); length > 0 {
		blas.Sscal(dimensions, 1/length, v, 1)
	}
	return v
}
