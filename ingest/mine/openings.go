package mine

import (
	"strings"
	"unicode/utf8"

	"procreason/ingest/document"
	"procreason/ingest/english/words"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// openings is a Bloom filter of the first letters of the words that can start a name.
// It spares most words of a text from being looked up.
type openings [1 << (openingBits - 6)]uint64

const openingBits, openingLetters = 18, 6

// goldenRatio, as a factor, spreads any numbers evenly over the high bits.
const goldenRatio = 0x9e3779b97f4a7c15

// bitOf ignores the case of ASCII letters.
func bitOf(word string) uint64 {
	var letters uint64
	for i := range min(len(word), openingLetters) {
		letters = letters<<8 | uint64(word[i]|0x20)
	}
	return letters * goldenRatio >> (64 - openingBits)
}

func (o *openings) has(word string) bool {
	bit := bitOf(word)
	return o[bit/64]&(1<<(bit%64)) != 0
}

func (o *openings) add(word string) {
	_, size := utf8.DecodeRuneInString(word)
	for _, cased := range []string{word, strings.ToUpper(word[:size]) + word[size:], strings.ToUpper(word)} {
		bit := bitOf(cased)
		o[bit/64] |= 1 << (bit % 64)
	}
}

// addNames adds the first word of each name with any ending, and the name run together, as "runoff" is for "run-off".
func (o *openings) addNames(wanted Names, names document.Names) {
	for name := range wanted {
		parts := words.Split(name)
		if len(parts) == 0 {
			continue
		}
		o.addInflected(parts[0])
		o.addInflected(document.Form(parts[0]))
		if o.addInflected(strings.Join(parts, "")); len(parts) == 1 {
			o.addInflected(words.Stem(name))
			o.addInflected(words.Base(name))
		}
	}
	net := lexicon.WordNet()
	for _, pos := range []wordnet.POS{wordnet.Noun, wordnet.Verb} {
		for irregular := range net.IrregularForms(pos) {
			if base := net.Exceptions(irregular, pos)[0]; o.has(base) && (names.Starts(base) || names.ByVerb(base) != "") {
				o.add(irregular)
			}
		}
	}
}

// addInflected adds more forms than a word has. One too many costs only a look-up.
func (o *openings) addInflected(word string) {
	if word == "" {
		return
	}
	for _, stem := range []string{word, word[:len(word)-1], word + word[len(word)-1:]} {
		for _, ending := range []string{"s", "es", "ed", "ing", "ies", "ied", "ate", "ating", "ize", "izing", "e", "y"} {
			o.add(stem + ending)
		}
	}
	o.add(word)
}
