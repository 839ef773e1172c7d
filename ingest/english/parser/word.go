package parser

import (
	"slices"
	"strings"
	"sync/atomic"
	"unicode"

	"procreason/ingest/english"
	"procreason/ingest/english/linear"
	"procreason/ingest/english/memo"
	"procreason/ingest/english/words"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

type feature = linear.Feature

// A sentence is padded with empty words, so that features can look past its ends. margin is their number on each side.
// none is the position of the first, and serves for a word that is missing, such as the dependent of a word that has
// none.
const (
	margin = 4
	none   = 0
)

// word is a token as the models see it.
type word struct {
	*spelling
	// usual identifies the set of tags that the word often had in training.
	usual feature
	// tag is the tagger's choice. If another came close, that is rival, and doubt measures by how much it lost.
	tag, rival *tag
	doubt      feature
	// required, if set, says which tags the word may have.
	required func(*tag) bool
}

// spelling holds what can be known of a token from its letters alone.
type spelling struct {
	text, lower string
	form, shape feature
	prefixes    [2]feature
	suffixes    [4]feature
	// classes says which parts of speech WordNet allows, and favourite which it has seen most.
	classes, favourite feature
	// stems and fields hold the base form and WordNet's semantic field (animal, motion) for each part of speech.
	stems, fields [len(wordnet.PartsOfSpeech)]feature
	// lemma remembers the lemma that was last found for this spelling, with the tag for which it was found.
	lemma atomic.Pointer[taggedLemma]
}

var noSpelling spelling

func wordsOf(tokens []english.Token) []word {
	words := make([]word, len(tokens)+2*margin)
	for i := range words {
		words[i] = word{spelling: &noSpelling, tag: &noTag}
	}
	for i := range tokens {
		words[margin+i].spelling = spellings.Get(tokens[i].Text, newSpelling)
		if IsBlank(tokens[i].Text) {
			words[margin+i].required = func(t *tag) bool { return t.upos == "NOUN" && t.xpos == "NN" }
		}
	}
	return words
}

var spellings memo.Table[*spelling]

func newSpelling(text string) *spelling {
	s := &spelling{text: text}
	if IsBlank(text) {
		text = "thing"
	}
	text = plainMarks(text)
	s.lower, s.shape = strings.ToLower(text), shapeOf(text)
	form := strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return '0'
		}
		return r
	}, s.lower)
	s.form = linear.Hash(form)
	for i := range s.prefixes {
		s.prefixes[i] = linear.Hash(form[:min(len(form), i+2)])
	}
	for i := range s.suffixes {
		s.suffixes[i] = linear.Hash(form[max(0, len(form)-i-1):])
	}
	s.lookUp()
	return s
}

// plainMarks spells typographic punctuation as the treebank mostly does.
func plainMarks(text string) string {
	switch text {
	case "—":
		return "--"
	case "…":
		return "..."
	}
	return strings.Map(func(r rune) rune {
		switch r {
		case '“', '”', '„', '«', '»':
			return '"'
		case '‘', '’', '´':
			return '\''
		case '–', '−', '‐', '‑':
			return '-'
		case '•', '◦', '▪':
			return '*'
		case '\u00ad':
			return -1
		}
		return r
	}, text)
}

// shapeOf stands for the kinds of character in a token, with runs collapsed: Xx for "Earth", Xd for "CO2".
func shapeOf(text string) feature {
	var shape feature
	var last rune
	for i, r := range text {
		switch {
		case unicode.IsUpper(r) && i == 0:
			r = 'C'
		case unicode.IsUpper(r):
			r = 'X'
		case unicode.IsLetter(r):
			r = 'x'
		case unicode.IsNumber(r):
			r = 'd'
		}
		if r != last {
			shape, last = shape.With(feature(r)), r
		}
	}
	return shape
}

func (s *spelling) lookUp() {
	net := lexicon.WordNet()
	var counts [len(wordnet.PartsOfSpeech)]int
	for _, pos := range wordnet.PartsOfSpeech {
		s.stems[pos], s.classes = s.form, s.classes*3
		lemma, count := commonestLemma(net.Lemmas(s.lower, pos), pos)
		if lemma == "" {
			continue
		}
		counts[pos] = count + 1
		s.stems[pos], s.fields[pos] = linear.Hash(lemma), feature(1+net.File(net.Senses(lemma, pos)[0].Synset))
		s.classes += 1 + linear.Flag(lemma != s.lower)
	}
	most := slices.Max(counts[:])
	for _, count := range counts {
		s.favourite = s.favourite*4 + linear.Flag(count > 0) + linear.Flag(count*6 > most) + linear.Flag(count*3 > most*2)
	}
}

// commonestLemma returns the lemma that WordNet has seen most, with that count; the last one if several tie.
func commonestLemma(lemmas []string, pos wordnet.POS) (best string, most int) {
	for _, lemma := range lemmas {
		if count := words.Frequency(lemma, pos); count >= most {
			best, most = lemma, count
		}
	}
	return best, most
}

// meaning returns a word's stem and semantic field under a tag. A function word is its own field.
func (s *spelling) meaning(t *tag) (stem, field feature) {
	switch {
	case t.open:
		return s.stems[t.pos], s.fields[t.pos].With(t.coarse)
	case t.upos == "PROPN" || t.upos == "NUM" || t.upos == "X":
		return s.form, t.coarse.With(s.fields[wordnet.Noun])
	}
	return s.form, s.form
}

// guessedTags stands in for the usual tags of a word that is rare in the treebank.
func (s *spelling) guessedTags() feature { return s.favourite.With(s.classes) }
