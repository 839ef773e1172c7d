package parser

import (
	"math"
	"slices"
	"strings"

	"procreason/ingest/english/linear"
	"procreason/ingest/knowledge/wordnet"
	"procreason/ingest/packed"
)

// tag is a universal tag together with a Penn Treebank tag.
type tag struct {
	upos, xpos   string
	fine, coarse feature
	// bit is the universal tag's own bit, for sets of tags that are kept as one number.
	bit uint32
	// open is set for nouns, verbs, adjectives and adverbs, which WordNet covers. pos is then WordNet's name for the
	// class.
	open bool
	pos  wordnet.POS
}

var noTag tag

func tagName(upos, xpos string) string { return upos + " " + xpos }

func tagsNamed(names []string) []tag {
	tags := make([]tag, len(names))
	var universal []string
	for i, name := range names {
		upos, xpos, _ := strings.Cut(name, " ")
		if !slices.Contains(universal, upos) {
			universal = append(universal, upos)
		}
		pos := slices.Index([]string{"NOUN", "VERB", "ADJ", "ADV"}, upos)
		tags[i] = tag{upos, xpos, linear.Hash(name), linear.Hash(upos), 1 << slices.Index(universal, upos), pos >= 0, wordnet.POS(max(pos, 0))}
	}
	return tags
}

// usualTags gives each word that is common in the treebank a number for the set of tags that it often has.
type usualTags struct {
	words packed.Dictionary
	sets  packed.Ints
}

type tagger struct {
	tags    []tag
	usual   usualTags
	weights linear.Scorer
}

// The tagger offers the parser a second tag if the first leads by less than doubtSteps steps of doubtStep.
const (
	doubtStep  = 5
	doubtSteps = 7
)

func (t *tagger) lookUp(words []word) {
	for i := margin; i < len(words)-margin; i++ {
		words[i].usual = words[i].guessedTags()
		if at, ok := t.usual.words.Find(words[i].lower); ok {
			words[i].usual = feature(1 + t.usual.sets.At(at))
		}
	}
}

// tag tags words from left to right.
func (t *tagger) tag(words []word) {
	t.lookUp(words)
	scores, features := make([]float32, len(t.tags)), make(linear.Features, 0, 64)
	var seen tagContext
	for i := margin; i < len(words)-margin; i++ {
		w := &words[i]
		features = seen.features(features[:0], words, i)
		t.weights.Score(features, scores)
		for class := 0; w.required != nil && class < len(scores); class++ {
			if !w.required(&t.tags[class]) {
				scores[class] = -math.MaxFloat32
			}
		}
		best := linear.Best(scores)
		w.tag, w.rival, w.doubt = &t.tags[best], nil, 0
		if rival := linear.BestBut(scores, best); rival >= 0 {
			if steps := (scores[best] - scores[rival]) / doubtStep; steps < doubtSteps {
				w.rival, w.doubt = &t.tags[rival], 1+feature(steps)
			}
		}
		seen.add(w)
	}
}

// tagContext is what the tagger remembers of the words to its left.
type tagContext struct {
	// opener is the last word that may start a clause. verb is the tag of the last verb, and clauseVerb that of the last
	// verb after opener.
	verb, clauseVerb, opener feature
	quoted                   bool
}

func (c *tagContext) add(w *word) {
	switch {
	case w.tag.upos == "VERB" || w.tag.upos == "AUX":
		c.verb, c.clauseVerb = w.tag.fine, w.tag.fine
	case w.tag.upos == "SCONJ" || w.tag.upos == "CCONJ" || w.tag.xpos == "," || strings.HasPrefix(w.tag.xpos, "W"):
		c.clauseVerb, c.opener = 0, w.tag.fine
	case w.lower == `"`:
		c.quoted = !c.quoted
	}
}

func (c *tagContext) features(fs linear.Features, words []word, i int) linear.Features {
	p2, p1, w, n1, n2, n3 := &words[i-2], &words[i-1], &words[i], &words[i+1], &words[i+2], &words[i+3]
	t1, t2, ending := p1.tag.fine, p2.tag.fine, w.suffixes[1]
	clause := c.clauseVerb.With(c.opener)
	return append(fs,
		0, w.form, w.form.With(w.shape), w.shape.With(linear.Flag(i == margin)), w.usual, w.usual.With(w.shape),
		w.prefixes[0], w.prefixes[1], w.suffixes[0], w.suffixes[1], w.suffixes[2], w.suffixes[3],
		w.classes.With(w.shape), w.favourite.With(ending), w.fields[wordnet.Noun].With(w.shape), w.stems[wordnet.Verb],
		t1, t1.With(t2), t1.With(w.form), t1.With(w.usual), t1.With(ending), t1.With(w.classes), t1.With(n1.usual),
		p1.form, p2.form, n1.form, n2.form, p1.form.With(w.form), w.form.With(n1.form), p1.form.With(w.usual), w.usual.With(n1.form),
		p1.suffixes[2], n1.suffixes[2], n1.usual, n2.usual, n1.favourite.With(w.favourite),
		w.form.With(n1.usual), w.form.With(n2.usual), w.form.With(n3.usual), w.usual.With(n1.usual), n1.usual.With(n2.usual),
		p1.shape.With(w.shape).With(n1.shape), w.shape.With(n1.shape).With(n2.shape),
		c.verb.With(t1), clause.With(w.classes), c.clauseVerb.With(t1).With(w.suffixes[0]), c.verb.With(w.form),
		w.form.With(linear.Flag(c.quoted)),
	).ByPosition()
}
