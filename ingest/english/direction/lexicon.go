// Package direction reads the wording of more and less: which words of a text say that something rises or falls, and what
// that something is. It needs no parse, so any stored sentence can be read when a question calls for it.
package direction

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"procreason/ingest/english/memo"
	"procreason/ingest/english/words"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

//go:embed directions.txt
var listsFile string

// Kind is the sort of word that gives a direction.
type Kind string

// The kinds. Those without a comment are as in directions.txt.
const (
	Quantifier  Kind = "quantifier"
	Adjective   Kind = "adjective"
	Comparative Kind = "comparative" // or superlative
	Verb        Kind = "verb"
	Particle    Kind = "particle"
	Shortage    Kind = "shortage"
	Typical     Kind = "typical"
	Harm        Kind = "harm"
	Negation    Kind = "negation"
	Number      Kind = "number" // one of two that are compared
	Gap         Kind = "gap"    // the place in a question that an option fills
	Subject     Kind = "subject"
	noun        Kind = "noun"
	unit        Kind = "unit"
)

// anyScale is the scale of words that fit every quantity, such as "increase".
const anyScale = "amount"

// Pole is one end of a scale: cold is temperature, -1.
type Pole struct {
	Scale string
	Sign  int
}

type entry struct {
	kind Kind
	word string
}

type wordLists struct {
	lists map[string][]string
	// member holds the plain lists, with a list's name for the kind.
	member map[entry]bool
	poles  map[entry][]Pole
	// nouns gives the names of each scale.
	nouns map[string][]string
}

var known = sync.OnceValue(func() *wordLists {
	w := &wordLists{words.ParseLists(listsFile), map[entry]bool{}, map[entry][]Pole{}, map[string][]string{}}
	for line := range strings.Lines(listsFile) { // line by line, because their order counts
		for name, entries := range words.ParseLists(line) {
			w.add(name, entries)
		}
	}
	return w
})

func (w *wordLists) add(name string, entries []string) {
	scale, kind, isScale := strings.Cut(name, " ")
	sign := 1
	for _, word := range entries {
		switch e := (entry{Kind(kind), word}); {
		case !isScale:
			w.member[entry{Kind(name), word}] = true
		case word == "|":
			sign = -1
		default:
			w.poles[e] = append(w.poles[e], Pole{scale, sign})
			if e.kind == noun && sign > 0 {
				w.nouns[scale] = append(w.nouns[scale], word)
			}
		}
	}
}

func is(list, word string) bool { return known().member[entry{Kind(list), word}] }

func polesOf(kind Kind, word string) []Pole { return known().poles[entry{kind, word}] }

// sense is what one word says of direction.
type sense struct {
	kind  Kind
	base  string
	poles []Pole
}

// senseOf looks a word up. Where it may be a verb or an adjective, as "lower" and "cool" may, asVerb settles it.
func senseOf(word string, asVerb bool) sense {
	table := &plainSenses
	if asVerb {
		table = &verbSenses
	}
	return table.Get(word, func(word string) sense { return findSense(word, asVerb) })
}

var plainSenses, verbSenses memo.Table[sense]

func findSense(word string, asVerb bool) sense {
	if is("negation", word) {
		return sense{Negation, "not", []Pole{{anyScale, -1}}}
	}
	if poles := polesOf(Quantifier, word); poles != nil && polesOf(Adjective, word) == nil {
		return sense{Quantifier, word, poles}
	}
	verb, adjective := inflected(Verb, word, wordnet.Verb), adjectiveSense(word)
	if verb.kind != "" && (asVerb || adjective.kind == "") {
		return verb
	}
	for _, s := range []sense{
		adjective, {Particle, word, polesOf(Particle, word)}, inflected(Shortage, word, wordnet.Noun),
		inflected(Harm, word, wordnet.Verb), inflected(Typical, word, wordnet.Noun), inflected(Typical, word, wordnet.Verb),
	} {
		if s.poles != nil {
			return s
		}
	}
	return sense{}
}

func inflected(kind Kind, word string, pos wordnet.POS) sense {
	for _, base := range append([]string{word}, lexicon.WordNet().Lemmas(word, pos)...) {
		if poles := polesOf(kind, base); poles != nil {
			return sense{kind, base, poles}
		}
	}
	return sense{}
}

// adjectiveSense also reads adverbs in -ly, and comparatives of adjectives that the lists lack, each of which is its own scale.
func adjectiveSense(word string) sense {
	net := lexicon.WordNet()
	bases := slices.DeleteFunc(net.Lemmas(word, wordnet.Adjective), func(base string) bool { return base == word })
	compares := strings.HasSuffix(word, "er") || strings.HasSuffix(word, "est") || strings.HasPrefix(word, "wors")
	if s := inflected(Adjective, word, wordnet.Adjective); s.kind != "" {
		if compares && word != "upper" {
			s.kind = Comparative
		}
		return s
	}
	if stem := strings.TrimSuffix(strings.TrimSuffix(word, "er"), "est"); polesOf(Adjective, stem) != nil { // sooner
		return sense{Comparative, stem, polesOf(Adjective, stem)}
	}
	if compares && len(bases) > 0 && !net.Has(word, wordnet.Noun) && !net.Has(word, wordnet.Verb) && !words.IsFunctionWord(word) {
		return sense{Comparative, bases[0], []Pole{{bases[0], 1}}}
	}
	if stem, ok := strings.CutSuffix(word, "ly"); ok && word != "nearly" {
		for _, base := range []string{stem, stem + "le", strings.TrimSuffix(stem, "i") + "y"} {
			if poles := polesOf(Adjective, base); poles != nil {
				return sense{Adjective, base, poles}
			}
		}
	}
	return sense{}
}
