// Package entail scores, with WordNet, how far one word or phrase entails another.
package entail

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"procreason/ingest/english/memo"
	"procreason/ingest/english/words"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// How names the relation that leads from one word to another.
type How string

// The relations. All but Antonym entail.
const (
	Same       How = "same"
	Derivation How = "derivation"
	Synonym    How = "synonym"
	Similar    How = "similar"
	Hypernym   How = "hypernym"
	Antonym    How = "antonym"
)

const (
	derivationStrength = 0.9
	synonymStrength    = 0.9
	similarStrength    = 0.6
	// Each step up the hierarchy keeps this share of the strength.
	hypernymDecay = 0.8
	hypernymSteps = 5
	// Weaker matches come from rare senses, and are mostly noise.
	weakest = 0.2
)

// Match is a word that another entails, or its opposite.
type Match struct {
	From, To string
	How      How
	// Strength runs from 0 to 1, and is negative for an Antonym.
	Strength float64
	// path holds the synsets that lead from one word to the other.
	path []wordnet.Synset
}

// Path names the synsets that lead from one word to the other.
func (m Match) Path() []string {
	names := make([]string, len(m.path))
	for i, synset := range m.path {
		names[i] = lexicon.WordNet().Name(synset)
	}
	return names
}

// String says the match in plain words.
func (m Match) String() string {
	switch m.How {
	case Same:
		return "both say " + m.To
	case Derivation:
		return fmt.Sprintf("%s and %s share a root", m.From, m.To)
	case Synonym:
		return fmt.Sprintf("%s can mean %s", m.From, m.To)
	case Similar:
		return fmt.Sprintf("%s is close to %s", m.From, m.To)
	case Hypernym:
		return fmt.Sprintf("%s is a kind of %s", m.From, m.To)
	}
	return fmt.Sprintf("%s is the opposite of %s", m.From, m.To)
}

var known memo.Table[[]Match]

// Word returns the strongest match from a base form to each word that it entails or opposes, sorted by that word.
// The caller must not change the result.
func Word(word string) []Match { return known.Get(word, findMatches) }

func findMatches(word string) []Match {
	s := search{word: word, net: lexicon.WordNet(), best: map[string]Match{word: {From: word, To: word, How: Same, Strength: 1}}}
	s.synsets()
	s.derivations()
	s.antonyms()
	return slices.SortedFunc(maps.Values(s.best), func(a, b Match) int { return cmp.Compare(a.To, b.To) })
}

type search struct {
	word string
	net  *wordnet.Net
	best map[string]Match
}

func (s *search) offer(to string, how How, strength float64, path []wordnet.Synset) {
	if math.Abs(strength) < weakest || words.IsFunctionWord(to) {
		return
	}
	if !isCompound(to) {
		to = words.Base(to)
	}
	strength = math.Round(strength*100) / 100
	if math.Abs(strength) > math.Abs(s.best[to].Strength) {
		s.best[to] = Match{From: s.word, To: to, How: how, Strength: strength, path: path}
	}
}

// offerSynset offers each word of the last synset of a path.
func (s *search) offerSynset(how How, strength float64, path ...wordnet.Synset) {
	if strength < weakest {
		return
	}
	last := path[len(path)-1]
	for _, word := range s.net.Words(last) {
		s.offer(word, how, strength*s.usual(word, last), path)
	}
}

func (s *search) synsets() {
	for _, sense := range sensesOf(s.word) {
		usual := s.usual(s.word, sense.Synset)
		s.offerSynset(Synonym, synonymStrength*usual, sense.Synset)
		s.climb(usual, []wordnet.Synset{sense.Synset})
		for _, relation := range []wordnet.Relation{wordnet.Similar, wordnet.Attribute, wordnet.Entails} {
			for _, near := range s.net.Related(sense.Synset, relation) {
				s.offerSynset(Similar, similarStrength*usual, sense.Synset, near)
			}
		}
	}
}

func (s *search) climb(strength float64, path []wordnet.Synset) {
	if strength *= hypernymDecay; strength < weakest || len(path) > hypernymSteps {
		return
	}
	for _, above := range s.net.Related(path[len(path)-1], wordnet.Hypernym) {
		longer := append(slices.Clip(path), above)
		s.offerSynset(Hypernym, strength, longer...)
		s.climb(strength, longer)
	}
}

func (s *search) derivations() {
	stem := words.Stem(s.word)
	for _, link := range s.net.Derived(s.word) {
		// Tag counts come from general text. A shared stem holds whichever sense is meant.
		usual := 1.0
		if words.Stem(link.To.Lemma) != stem {
			usual = math.Sqrt(s.usual(s.word, link.From.Synset))
		}
		s.offer(link.To.Lemma, Derivation, derivationStrength*usual, []wordnet.Synset{link.From.Synset, link.To.Synset})
	}
}

func (s *search) antonyms() {
	for _, link := range s.net.Antonyms(s.word) {
		// Opposites are often close in the hierarchy, which must not make one entail the other.
		if to := words.Base(link.To.Lemma); to != s.word && s.best[to].How != Antonym {
			delete(s.best, to)
		}
		s.offer(link.To.Lemma, Antonym, -math.Sqrt(s.usual(s.word, link.From.Synset)), []wordnet.Synset{link.From.Synset, link.To.Synset})
	}
}

// allSenses is kept because most searches climb through the same few general words.
var allSenses memo.Table[[]wordnet.Sense]

func sensesOf(word string) []wordnet.Sense { return allSenses.Get(word, findSenses) }

func findSenses(word string) (senses []wordnet.Sense) {
	for _, pos := range wordnet.PartsOfSpeech {
		senses = append(senses, lexicon.WordNet().Senses(word, pos)...)
	}
	return senses
}

// usual says how usual a sense is for a word: 1 for its commonest, and less for rarer ones.
func (s *search) usual(word string, synset wordnet.Synset) float64 {
	own, most := 0.0, 0.0
	for _, sense := range sensesOf(word) {
		weight := float64(sense.Count) + 2/float64(sense.Rank)
		most = max(most, weight)
		if sense.Synset == synset {
			own = weight
		}
	}
	if most == 0 {
		return 0
	}
	return math.Cbrt(own / most)
}
