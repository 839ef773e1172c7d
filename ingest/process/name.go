package process

import (
	"strings"
	"unicode"

	stemmer "github.com/kljensen/snowball/english"
)

// Plain returns a name as the graph spells it: in lower case, without a leading article or closing punctuation.
func Plain(name string) string {
	words := strings.Fields(strings.ReplaceAll(strings.ToLower(name), "’", "'"))
	if len(words) > 1 && isArticle(words[0]) {
		words = words[1:]
	}
	return strings.Trim(strings.Join(words, " "), ` .,;:!?"“”`)
}

// Key returns the form under which names match, whatever their endings, articles and hyphens:
// "Evaporates" and "the evaporation" share one, as do "run-off" and "runoff".
func Key(name string) string {
	words := NameWords(name)
	var key strings.Builder
	for _, word := range words {
		if len(words) == 1 || !isArticle(word) {
			key.WriteString(stemmer.Stem(word, true))
		}
	}
	return key.String()
}

// NameWords cuts a name into lower-case words.
func NameWords(name string) []string {
	return strings.FieldsFunc(possessive.Replace(strings.ToLower(name)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

var possessive = strings.NewReplacer("'s", "", "’s", "")

func isArticle(word string) bool { return word == "a" || word == "an" || word == "the" }
