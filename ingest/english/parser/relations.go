package parser

import (
	"procreason/ingest/english/linear"
)

// tree is a parse whose relations are still to be named. Its slices are indexed as its words are.
type tree struct {
	words                          []word
	heads, firstChild, nextSibling []int
	// relations holds the class of each word's relation, and named says which of them are known yet.
	relations []int
	named     []bool
}

func treeOf(words []word, heads []int) *tree {
	n := len(words)
	t := &tree{words, heads, make([]int, n), make([]int, n), make([]int, n), make([]bool, n)}
	for i := n - margin - 1; i >= margin; i-- {
		if head := heads[i]; head != none {
			t.nextSibling[i], t.firstChild[head] = t.firstChild[head], i
		}
	}
	return t
}

// name returns the class of each word's relation to its head.
func (t *tree) name(weights linear.Scorer, classes int) []int {
	scores := make([]float32, classes)
	t.walk(func(_ int, features linear.Features) int {
		weights.Score(features, scores)
		return linear.Best(scores)
	})
	return t.relations
}

// walk asks for the relation of every word but the root, from left to right.
func (t *tree) walk(choose func(at int, features linear.Features) int) {
	features := make(linear.Features, 0, 96)
	previous := make([]int, len(t.words))
	for i := margin; i < len(t.words)-margin; i++ {
		if head := t.heads[i]; head != none {
			features = t.describe(features[:0], i, previous[head])
			t.relations[i], t.named[i], previous[head] = choose(i, features), true, i
		}
	}
}

// mostChildren bounds the dependents that the features look at, which keeps a long list from taking quadratic time.
const mostChildren = 10

// describe returns the features of a word's relation to its head, whose dependent before it is previous.
func (t *tree) describe(fs linear.Features, at, previous int) linear.Features {
	head := t.heads[at]
	d, h, next, grand := &t.words[at], &t.words[head], &t.words[t.nextSibling[at]], &t.words[t.heads[head]]
	side := linear.Flag(at < head)
	dStem, dField := d.meaning(d.tag)
	hStem, hField := h.meaning(h.tag)
	tags, coarse := side.With(d.tag.fine).With(h.tag.fine), side.With(d.tag.coarse).With(h.tag.coarse)
	marker := t.marker(at)
	fs = append(fs,
		tags, coarse, side.With(d.tag.fine), side.With(h.tag.fine), side.With(d.form), side.With(dStem).With(h.tag.coarse), side.With(hStem).With(d.tag.coarse),
		side.With(dStem).With(hStem), coarse.With(dField), coarse.With(hField), side.With(dField).With(hField), side.With(dField).With(hStem),
		coarse.With(distance(at, head)), coarse.With(d.shape).With(h.shape), coarse.With(d.suffixes[2]),
		coarse.With(marker), tags.With(marker), side.With(marker).With(hStem).With(d.tag.coarse), coarse.With(marker).With(dField),
		coarse.With(t.words[at-1].tag.fine), coarse.With(t.words[at+1].tag.fine), coarse.With(t.words[at-1].form), coarse.With(t.words[at+1].form),
		coarse.With(t.relation(previous)), coarse.With(next.tag.fine).With(linear.Flag(t.nextSibling[at] < head)).With(t.marker(t.nextSibling[at])),
		coarse.With(t.relation(head)), coarse.With(grand.tag.coarse), coarse.With(t.marker(head)),
	).ByPosition()
	for child, n := t.firstChild[at], 0; child != none && n < mostChildren; child, n = t.nextSibling[child], n+1 {
		c := &t.words[child]
		_, field := c.meaning(c.tag)
		place := linear.Flag(child < at).With(t.relation(child))
		fs = append(fs, coarse.With(place).With(c.tag.fine), coarse.With(place).With(field), side.With(place))
	}
	for sibling, n := t.firstChild[head], 0; sibling != none && n < mostChildren; sibling, n = t.nextSibling[sibling], n+1 {
		if s := &t.words[sibling]; sibling != at && s.tag.upos != "PUNCT" && d.tag.upos != "PUNCT" && d.tag.upos != "DET" {
			place := linear.Flag(sibling < at).With(linear.Flag(sibling < head)).With(t.relation(sibling))
			kind := s.tag.coarse.With(linear.Flag(t.marker(sibling) != 0))
			if s.tag.upos == "AUX" {
				kind = s.form.With(h.tag.fine)
			}
			fs = append(fs, coarse.With(place).With(kind))
		}
	}
	return fs
}

func (t *tree) relation(at int) feature {
	if !t.named[at] {
		return 0
	}
	return feature(1 + t.relations[at])
}

// marker returns the form of the preposition, subordinator or conjunction that introduces a word, or 0.
func (t *tree) marker(at int) feature {
	for child, n := t.firstChild[at], 0; child != none && child < at && n < mostChildren; child, n = t.nextSibling[child], n+1 {
		if c := &t.words[child]; c.tag.isMarker() || c.tag.upos == "CCONJ" {
			return c.form
		}
	}
	return 0
}
