package entail

import (
	"slices"
	"strings"

	"procreason/ingest/english/words"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// Text says how far a text entails a hypothesis, from -1 to 1: the mean, over the content words of the
// hypothesis, of the best match from the text. A word that the text only opposes counts against.
// The matches are the ones that counted.
func Text(text, hypothesis string) (float64, []Match) {
	wanted := words.Content(hypothesis)
	best := make([]Match, len(wanted))
	for _, unit := range units(text) {
		for _, match := range Word(unit) {
			for _, word := range covered(match.To, wanted) {
				if i, _ := slices.BinarySearch(wanted, word); beats(match, best[i]) {
					best[i] = match
				}
			}
		}
	}
	total := 0.0
	var used []Match
	for _, match := range best {
		total += match.Strength
		if match.How != "" && !slices.ContainsFunc(used, func(m Match) bool { return m.To == match.To }) {
			used = append(used, match)
		}
	}
	return total / float64(max(1, len(wanted))), used
}

// beats prefers any entailment to an opposite.
func beats(match, best Match) bool {
	if match.Strength < 0 {
		return best.Strength <= 0 && match.Strength < best.Strength
	}
	return match.Strength > best.Strength
}

// units returns the content words of a text, and its compounds that WordNet lists, such as carbon dioxide.
func units(text string) []string {
	sequence := words.Sequence(text)
	all := slices.Clone(sequence)
	for i := 1; i < len(sequence); i++ {
		if pair := sequence[i-1] + " " + sequence[i]; lexicon.WordNet().Has(pair, wordnet.Noun) {
			all = append(all, pair)
		}
	}
	return all
}

func isCompound(lemma string) bool { return strings.ContainsAny(lemma, " -") }

// covered returns the wanted words that a lemma accounts for: all of its own, or none.
func covered(lemma string, wanted []string) []string {
	if !isCompound(lemma) {
		if i, found := slices.BinarySearch(wanted, lemma); found {
			return wanted[i : i+1]
		}
		return nil
	}
	if !slices.ContainsFunc(wanted, func(word string) bool { return strings.Contains(lemma, word) }) {
		return nil
	}
	parts := words.Content(lemma)
	if slices.ContainsFunc(parts, func(part string) bool { return !slices.Contains(wanted, part) }) {
		return nil
	}
	return parts
}
