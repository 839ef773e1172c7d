package words

import (
	"iter"
	"slices"
	"strings"
)

var (
	prepositions = strings.Fields("from to into onto in on at by with through around for")
	// A noun phrase goes on past these function words.
	insidePhrase = strings.Fields("a an the its their his her our your and of some other")
)

// AfterPrepositions yields each preposition with the first few content words of its phrase.
func AfterPrepositions(text string) iter.Seq2[string, string] {
	const reach = 3
	return func(yield func(preposition, word string) bool) {
		for clause := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",.;:?!", r) }) {
			preposition, left := "", 0
			for _, word := range Split(clause) {
				switch {
				case slices.Contains(prepositions, word):
					preposition, left = word, reach
				case slices.Contains(insidePhrase, word):
				case IsFunctionWord(word):
					left = 0
				case left > 0:
					if left--; !yield(preposition, Base(word)) {
						return
					}
				}
			}
		}
	}
}
