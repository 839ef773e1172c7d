package process

import (
	"strings"

	stemmer "github.com/kljensen/snowball/english"

	"procreason/ingest/english/words"
)

// Plain returns a name as the graph spells it: in lower case, without a leading article or closing punctuation.
func Plain(name string) string {
	parts := strings.Fields(strings.ReplaceAll(strings.ToLower(name), "’", "'"))
	if len(parts) > 1 && isArticle(parts[0]) {
		parts = parts[1:]
	}
	return strings.Trim(strings.Join(parts, " "), ` .,;:!?"“”`)
}

// Key returns the form under which names match, whatever their endings, articles and hyphens:
// "Evaporates" and "the evaporation" share one, as do "run-off" and "runoff".
func Key(name string) string {
	parts := words.Split(name)
	var key strings.Builder
	for _, word := range parts {
		if len(parts) == 1 || !isArticle(word) {
			key.WriteString(stemmer.Stem(word, true))
		}
	}
	return key.String()
}

func isArticle(word string) bool { return word == "a" || word == "an" || word == "the" }
