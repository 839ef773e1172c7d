// Package wordnet reads WordNet's database files into a compact pack, and looks words up in it.
// Lemmas are in lower case, with spaces between their words.
package wordnet

import (
	"iter"
	"sort"
	"strconv"
	"strings"

	"procreason/ingest/packed"
)

// POS is a part of speech.
type POS uint8

// The parts of speech.
const (
	Noun POS = iota
	Verb
	Adjective
	Adverb
)

// PartsOfSpeech lists every POS.
var PartsOfSpeech = [...]POS{Noun, Verb, Adjective, Adverb}

func (p POS) String() string { return [...]string{"noun", "verb", "adjective", "adverb"}[p] }

// typeLetters spells the types of synset: the parts of speech, then the satellite adjective.
const typeLetters = "nvars"

func posOfType(synsetType int) POS {
	return [...]POS{Noun, Verb, Adjective, Adverb, Adjective}[synsetType]
}

// Synset numbers a set of synonyms within one Net, from 0.
type Synset uint32

// Sense is one meaning of a word.
type Sense struct {
	Lemma  string
	POS    POS
	Synset Synset
	// Rank is 1 for the lemma's commonest sense in this part of speech.
	Rank int
	// Count is how often the sense was tagged in WordNet's corpus.
	Count int
}

// Net is a WordNet. It is safe for concurrent use.
type Net struct {
	pack string

	words packed.Dictionary
	// Senses are numbered in order of word, part of speech and rank. senseEnds holds the number after each word's last
	// sense.
	senseEnds                                      packed.Ints
	senseWord, senseSynset, senseCount, senseLexID packed.Ints
	senseLinks                                     packed.Lists

	synsetType, synsetFile    packed.Ints
	synsetSenses, synsetLinks packed.Lists

	exceptions [len(PartsOfSpeech)]exceptionTable
}

type exceptionTable struct {
	forms packed.Dictionary
	bases packed.Strings // joined by tabs
}

// Open returns the Net that a pack holds, without decoding it.
func Open(pack string) *Net {
	r := packed.NewReader(pack)
	n := &Net{
		pack: pack, words: r.Dictionary(), senseEnds: r.Ints(),
		senseWord: r.Ints(), senseSynset: r.Ints(), senseCount: r.Ints(), senseLexID: r.Ints(), senseLinks: r.Lists(),
		synsetType: r.Ints(), synsetFile: r.Ints(), synsetSenses: r.Lists(), synsetLinks: r.Lists(),
	}
	for pos := range n.exceptions {
		n.exceptions[pos] = exceptionTable{r.Dictionary(), r.Strings()}
	}
	return n
}

// Pack returns the bytes that Open takes.
func (n *Net) Pack() string { return n.pack }

// Len returns the number of synsets.
func (n *Net) Len() int { return n.synsetType.Len() }

// POS returns a synset's part of speech.
func (n *Net) POS(s Synset) POS { return posOfType(n.synsetType.At(int(s))) }

// File returns the number of the lexicographer file that holds a synset: a coarse class, such as 38 for verbs of motion.
func (n *Net) File(s Synset) int { return n.synsetFile.At(int(s)) }

// Vocabulary yields every lemma in alphabetical order.
func (n *Net) Vocabulary() iter.Seq[string] { return n.words.All() }

// Has reports whether a lemma has a sense in a part of speech.
func (n *Net) Has(lemma string, pos POS) bool {
	from, to := n.sensesIn(lemma, pos)
	return from < to
}

// Senses returns the senses of a lemma, commonest first.
func (n *Net) Senses(lemma string, pos POS) []Sense {
	from, to := n.sensesIn(lemma, pos)
	senses := make([]Sense, to-from)
	for i := range senses {
		senses[i] = Sense{lemma, pos, Synset(n.senseSynset.At(from + i)), i + 1, n.senseCount.At(from + i)}
	}
	return senses
}

// Words returns the lemmas of a synset.
func (n *Net) Words(s Synset) []string {
	senses := n.synsetSenses.At(int(s))
	words := make([]string, senses.Len())
	for i := range words {
		words[i] = n.words.At(n.senseWord.At(senses.At(i)))
	}
	return words
}

// Name returns a synset's name as NLTK spells it: dog.n.01, body_of_water.n.01.
func (n *Net) Name(s Synset) string {
	first := n.sense(n.synsetSenses.At(int(s)).At(0))
	letter, rank := n.synsetType.At(int(s)), strconv.Itoa(first.Rank)
	if first.Rank < 10 {
		rank = "0" + rank
	}
	return strings.ReplaceAll(first.Lemma, " ", "_") + "." + typeLetters[letter:letter+1] + "." + rank
}

// ByKey returns the noun or verb synset that a sense key names, such as mix%2:35:00.
func (n *Net) ByKey(key string) (Synset, bool) {
	lemma, code, _ := strings.Cut(key, "%")
	fields := strings.Split(code, ":")
	if len(fields) < 3 || fields[0] != "1" && fields[0] != "2" {
		return 0, false
	}
	file, fileErr := strconv.Atoi(fields[1])
	lexID, idErr := strconv.Atoi(fields[2])
	if fileErr != nil || idErr != nil {
		return 0, false
	}
	from, to := n.sensesIn(plain(lemma), POS(fields[0][0]-'1'))
	for i := from; i < to; i++ {
		if s := Synset(n.senseSynset.At(i)); n.File(s) == file && n.senseLexID.At(i) == lexID {
			return s, true
		}
	}
	return 0, false
}

// plain turns a lemma as the database spells it into one as this package does.
func plain(lemma string) string { return strings.ToLower(strings.ReplaceAll(lemma, "_", " ")) }

func (n *Net) sensePOS(i int) POS { return n.POS(Synset(n.senseSynset.At(i))) }

func (n *Net) sensesOf(lemma string) (from, to int) {
	if word, ok := n.words.Find(lemma); ok {
		return n.senseEnds.Range(word)
	}
	return 0, 0
}

func (n *Net) sensesIn(lemma string, pos POS) (from, to int) {
	from, end := n.sensesOf(lemma)
	to = from + sort.Search(end-from, func(i int) bool { return n.sensePOS(from+i) > pos })
	from += sort.Search(to-from, func(i int) bool { return n.sensePOS(from+i) == pos })
	return from, to
}

func (n *Net) sense(i int) Sense {
	word, pos := n.senseWord.At(i), n.sensePOS(i)
	first, _ := n.senseEnds.Range(word)
	for n.sensePOS(first) != pos {
		first++
	}
	return Sense{n.words.At(word), pos, Synset(n.senseSynset.At(i)), i - first + 1, n.senseCount.At(i)}
}
