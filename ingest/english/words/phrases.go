package words

import (
	"iter"
	"strings"
)

var prepositions, insidePhrase = Named("preposition"), Named("inside-phrase")

// AfterPrepositions yields each preposition with the first few content words of its phrase.
func AfterPrepositions(text string) iter.Seq2[string, string] {
	const reach = 3
	return func(yield func(preposition, word string) bool) {
		for clause := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",.;:?!", r) }) {
			preposition, left := "", 0
			for _, word := range Split(clause) {
				switch {
				case prepositions.Has(word):
					preposition, left = word, reach
				case insidePhrase.Has(word):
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
