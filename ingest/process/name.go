package process

import (
	"cmp"
	"strings"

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
	var key strings.Builder
	for _, word := range words.Split(name) {
		key.WriteString(WordKey(word))
	}
	return cmp.Or(key.String(), Plain(name))
}

// WordKey returns the part of a Key that one lower-case word gives.
func WordKey(word string) string {
	if isArticle(word) {
		return ""
	}
	return words.Stem(word)
}

func isArticle(word string) bool { return word == "a" || word == "an" || word == "the" }
