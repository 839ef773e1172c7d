package vectors

import (
	"context"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"procreason/graph"
	"procreason/ingest/english/words"
	"procreason/ingest/packed"
	"procreason/ingest/parallel"
)

const (
	mostWords = 18000
	// A word gets a vector only if it stands in this many sentences. With fewer, its neighbours say little about it.
	fewestSentences = 4
	longestSentence = 40
	// More rounds bring the basis closer to the exact singular vectors.
	rounds = 3
)

// Train returns the pack of a model learned from sentences: the leading singular vectors of the positive pointwise
// mutual information between words that share a sentence. The same sentences give the same pack.
func Train(ctx context.Context, sentences []string, progress graph.Progress) (string, error) {
	c := newCorpus(sentences)
	if len(c.stems) < dimensions {
		return "", errors.New("the text has too few words to learn vectors from")
	}
	company := c.company()
	random := rand.New(rand.NewPCG(1, 0))
	basis := mat.NewDense(len(c.stems), dimensions, nil)
	basis.Apply(func(int, int, float64) float64 { return random.NormFloat64() }, basis)
	var strengths []float64
	for range 2 * rounds {
		product, err := company.times(ctx, basis, progress)
		if err != nil {
			return "", err
		}
		if basis, strengths, err = orthonormalise(product); err != nil {
			return "", err
		}
	}
	// Each dimension is scaled only a little by its singular value, because the weak ones carry the fine distinctions.
	basis.Apply(func(_, d int, x float64) float64 { return x * math.Pow(strengths[d], 0.25) }, basis)
	return c.pack(basis), nil
}

// corpus is sentences as sets of numbered stems.
type corpus struct {
	stems     []string
	counts    []int
	sentences [][]int
}

func newCorpus(sentences []string) *corpus {
	stemmed := make([][]string, len(sentences))
	counts := map[string]int{}
	for i, sentence := range sentences {
		sequence := words.Sequence(sentence)
		for _, word := range sequence[:min(len(sequence), longestSentence)] {
			if s := words.Stem(word); len(s) > 1 && !strings.ContainsAny(s[:1], "0123456789") && !slices.Contains(stemmed[i], s) {
				stemmed[i] = append(stemmed[i], s)
				counts[s]++
			}
		}
	}
	maps.DeleteFunc(counts, func(_ string, n int) bool { return n < fewestSentences })
	c := &corpus{sentences: make([][]int, len(sentences))}
	c.stems = words.CommonestFirst(counts)
	c.stems = c.stems[:min(len(c.stems), mostWords)]
	numbers := map[string]int{}
	for i, s := range c.stems {
		numbers[s] = i
		c.counts = append(c.counts, counts[s])
	}
	for i, stems := range stemmed {
		for _, s := range stems {
			if n, ok := numbers[s]; ok {
				c.sentences[i] = append(c.sentences[i], n)
			}
		}
	}
	return c
}

// sparse is a symmetric matrix, row by row.
type sparse [][]cell

type cell struct {
	column int
	value  float64
}

// company says for each two words how much more often they share a sentence than chance would have it: their positive
// mutual information. The counts are damped, or rare words would get the highest values.
func (c *corpus) company() sparse {
	together := make([]map[int]int, len(c.stems))
	for i := range together {
		together[i] = map[int]int{}
	}
	totals := make([]float64, len(c.stems))
	for _, sentence := range c.sentences {
		for _, a := range sentence {
			totals[a] += float64(len(sentence) - 1)
			for _, b := range sentence {
				if a != b {
					together[a][b]++
				}
			}
		}
	}
	all, damped := floats.Sum(totals), 0.0
	for _, total := range totals {
		damped += math.Pow(total, 0.75)
	}
	rows := make(sparse, len(c.stems))
	for a := range rows {
		for _, b := range slices.Sorted(maps.Keys(together[a])) {
			expected := math.Pow(totals[a]*totals[b], 0.875) / math.Sqrt(all*damped)
			if information := math.Log(float64(together[a][b]) / expected); information > 0 {
				rows[a] = append(rows[a], cell{b, information})
			}
		}
	}
	return rows
}

func (s sparse) times(ctx context.Context, m *mat.Dense, progress graph.Progress) (*mat.Dense, error) {
	product := mat.NewDense(len(s), dimensions, nil)
	return product, parallel.Each(ctx, len(s), "learning word vectors", progress, func(i int) error {
		for _, c := range s[i] {
			floats.AddScaled(product.RawRowView(i), c.value, m.RawRowView(c.column))
		}
		return nil
	})
}

// orthonormalise returns the left singular vectors and the singular values of a tall matrix, by way of its small Gram matrix.
func orthonormalise(m *mat.Dense) (*mat.Dense, []float64, error) {
	var gram mat.SymDense
	gram.SymOuterK(1, m.T())
	var eigen mat.EigenSym
	if !eigen.Factorize(&gram, true) {
		return nil, nil, errors.New("the word vectors did not converge")
	}
	var rotation, basis mat.Dense
	eigen.VectorsTo(&rotation)
	strengths := eigen.Values(nil)
	for d, value := range strengths {
		strengths[d] = math.Sqrt(max(value, 1e-9))
	}
	basis.Mul(m, &rotation)
	basis.Apply(func(_, d int, x float64) float64 { return x / strengths[d] }, &basis)
	return &basis, strengths, nil
}

// pack subtracts the mean from the vectors, and makes a rare word's vector longer than a common word's, so that it
// counts for more.
func (c *corpus) pack(vectors *mat.Dense) string {
	centre := make([]float64, dimensions)
	for d := range centre {
		centre[d] = stat.Mean(mat.Col(nil, d, vectors), nil)
	}
	rows, weights := make([]string, len(c.stems)), make([]int, len(c.stems))
	sentences := float64(len(c.sentences))
	for i := range rows {
		v := vectors.RawRowView(i)
		floats.Sub(v, centre)
		step := floats.Norm(v, math.Inf(1)) / math.MaxInt8
		row := make([]byte, dimensions)
		for d, x := range v {
			row[d] = byte(int8(math.Round(x / step)))
		}
		rarity := max(0, math.Log(sentences/(float64(c.counts[i])+sentences/5000)))
		rows[i], weights[i] = string(row), int(math.Round(rarity*step/floats.Norm(v, 2)/weightUnit))
	}
	var w packed.Writer
	w.Dictionary(c.stems)
	w.Strings(rows)
	w.Ints(weights)
	return w.Pack()
}
