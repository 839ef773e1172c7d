// Package parser turns English text into sentences, tokens, tags, lemmas and Universal Dependencies trees.
//
// Rules find sentences and tokens. A greedy tagger proposes up to two tags for each word, a beam search over
// arc-standard transitions picks among them while it builds the tree, and a last pass names the relations.
package parser

import (
	_ "embed"
	"slices"
	"sync"

	"procreason/ingest/english"
	"procreason/ingest/english/linear"
	"procreason/ingest/packed"
)

//go:embed parser.model
var builtinPack string

// Builtin returns the shipped model.
var Builtin = sync.OnceValue(func() *Model { return Open(builtinPack) })

// Parse fills in the tags, lemmas, heads and relations of a sentence's tokens. It is safe for concurrent use.
func Parse(s *english.Sentence) { Builtin().Parse(s) }

// Analyse splits a block of text into sentences and parses them.
func Analyse(text string) []english.Sentence {
	sentences := Split(text)
	for i := range sentences {
		Parse(&sentences[i])
	}
	return sentences
}

// Model is a trained tagger, lemmatiser and parser. It is safe for concurrent use.
type Model struct {
	tagger    tagger
	lemmas    lemmatiser
	moves     linear.Scorer
	relations linear.Scorer
	// relationNames is indexed by the classes of relations.
	relationNames []string
	searches      sync.Pool
}

// Open returns the model in a pack that Train made, without decoding it.
func Open(pack string) *Model {
	r := packed.NewReader(pack)
	m := &Model{relationNames: slices.Collect(r.Strings().All()), lemmas: lemmatiser{r.Dictionary(), r.Strings()}}
	m.tagger = tagger{tags: tagsNamed(slices.Collect(r.Strings().All())), usual: usualTags{r.Dictionary(), r.Ints()}}
	weights := r.Strings()
	m.tagger.weights, m.moves, m.relations = linear.Open(weights.At(0)), linear.Open(weights.At(1)), linear.Open(weights.At(2))
	m.searches.New = func() any { return new(search) }
	return m
}

// Parse is the package's Parse with this model. Its time grows in step with the sentence's length.
func (m *Model) Parse(s *english.Sentence) {
	from, to := withoutOrnaments(s.Tokens)
	if from == to {
		return
	}
	root := from + m.parse(s.Tokens[from:to], from)
	for i := range s.Tokens {
		if t := &s.Tokens[i]; i < from || i >= to {
			t.Lemma, t.UPOS, t.XPOS, t.Head, t.Dep = t.Text, "SYM", "NFP", root, "discourse"
		}
	}
}

// parse analyses some tokens, of which the first has this index in its sentence. It returns the place of their root.
func (m *Model) parse(tokens []english.Token, first int) (root int) {
	words := wordsOf(inSentenceCase(tokens))
	m.tagger.tag(words)
	b := m.searches.Get().(*search)
	heads := b.parse(words, m.moves)
	m.searches.Put(b)
	relations := treeOf(words, heads).name(m.relations, len(m.relationNames))
	for i := range tokens {
		t, w := &tokens[i], &words[margin+i]
		t.Lemma, t.UPOS, t.XPOS = m.lemmas.of(w), w.tag.upos, w.tag.xpos
		if head := heads[margin+i]; head != none {
			t.Head, t.Dep = first+head-margin, m.relationNames[relations[margin+i]]
		} else {
			t.Head, t.Dep, root = english.Root, "root", i
		}
	}
	return root
}
