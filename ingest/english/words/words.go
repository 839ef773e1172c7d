// Package words finds the content words of a text without parsing it. A word has one base form
// wherever it stands, so a question and a stored sentence always agree on it.
package words

import (
	"slices"
	"strings"
	"unicode"

	stemmer "github.com/kljensen/snowball/english"

	"procreason/ingest/english/memo"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// Split cuts a text into lower-case words, without possessive endings.
func Split(text string) []string {
	if text = strings.ToLower(text); strings.ContainsAny(text, "'’") {
		text = possessive.Replace(text)
	}
	return strings.FieldsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

var possessive = strings.NewReplacer("'s ", " ", "’s ", " ")

// Sequence returns the base forms of the content words, in order and with repeats.
func Sequence(text string) []string {
	all := Split(text)
	sequence := all[:0]
	for _, word := range all {
		if !IsFunctionWord(word) {
			sequence = append(sequence, Base(word))
		}
	}
	return sequence
}

// Content returns the distinct base forms of the content words, sorted.
func Content(text string) []string {
	content := Sequence(text)
	slices.Sort(content)
	return slices.Compact(content)
}

var bases memo.Table[string]

// Base returns the base form of a lower-case word: melt for melting, leaf for leaves.
func Base(word string) string { return bases.Get(word, findBase) }

func findBase(word string) string {
	net := lexicon.WordNet()
	// WordNet lists many participles as nouns or adjectives of their own.
	if strings.HasSuffix(word, "ing") || strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed") {
		if verbs := slices.DeleteFunc(net.Lemmas(word, wordnet.Verb), func(v string) bool { return v == word || len(v) < 3 }); len(verbs) > 0 {
			return slices.MaxFunc(verbs, func(a, b string) int { return Frequency(a, wordnet.Verb) - Frequency(b, wordnet.Verb) })
		}
	}
	if irregular := net.Exceptions(word, wordnet.Noun); len(irregular) > 0 && strings.HasSuffix(word, "aves") {
		return irregular[0]
	}
	best, most := singular(word), -1
	for _, pos := range wordnet.PartsOfSpeech {
		for _, lemma := range net.Lemmas(word, pos) {
			count := Frequency(lemma, pos)
			// A plural that is also an entry of its own, such as "waters", goes with its singular.
			if lemma != word && pos == wordnet.Noun && len(lemma) > 2 && !strings.HasSuffix(word, "ss") {
				count = 4*count + 1
			}
			if count > most {
				best, most = lemma, count
			}
		}
	}
	return best
}

// Frequency returns how often WordNet has seen a lemma, in all its senses.
func Frequency(lemma string, pos wordnet.POS) int {
	total := 0
	for _, sense := range lexicon.WordNet().Senses(lemma, pos) {
		total += sense.Count
	}
	return total
}

// singular guesses the base of a word that WordNet lacks.
func singular(word string) string {
	if n := len(word); n > 4 && word[n-1] == 's' && !strings.ContainsRune("siu", rune(word[n-2])) {
		return word[:n-1]
	}
	return word
}

var stems memo.Table[string]

// Stem returns what the forms of a lower-case word share with the words made from it: evapor for evaporate and evaporation.
func Stem(word string) string {
	return stems.Get(word, func(word string) string { return stemmer.Stem(word, true) })
}
