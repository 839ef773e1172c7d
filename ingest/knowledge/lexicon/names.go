package lexicon

import (
	"slices"

	"procreason/ingest/knowledge/wordnet"
)

// namesBesideBuiltin returns a function that names the synsets of a user's WordNet. Versions of WordNet number a word's
// senses differently, so one name may stand for two meanings. Such a name gets a suffix, which keeps their facts apart.
func namesBesideBuiltin(net *wordnet.Net, suffix string) func(wordnet.Synset) string {
	builtin := WordNet()
	taken := make(map[string]wordnet.Synset, builtin.Len())
	for s := range wordnet.Synset(builtin.Len()) {
		taken[builtin.Name(s)] = s
	}
	return func(s wordnet.Synset) string {
		name := net.Name(s)
		if other, clashes := taken[name]; clashes && !slices.Equal(meaningOf(net, s), meaningOf(builtin, other)) {
			return name + suffix
		}
		return name
	}
}

// meaningOf describes a synset by its words, and by those of the synsets that it is a kind of or similar to.
func meaningOf(net *wordnet.Net, s wordnet.Synset) []string {
	words := net.Words(s)
	for _, near := range slices.Concat(net.Related(s, wordnet.Hypernym), net.Related(s, wordnet.Similar)) {
		words = append(words, "near "+net.Words(near)[0])
	}
	slices.Sort(words)
	return words
}
