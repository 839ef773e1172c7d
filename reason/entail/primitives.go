package entail

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"procreason/graph"
	"procreason/ingest/english/vectors"
	"procreason/ingest/english/words"
	"procreason/ingest/process"
	"procreason/query"
)

// longestName is the number of words in the longest name that is looked for inside a text.
const longestName = 5

type emitter = func(out ...graph.Term)

// Primitives returns the predicates about words, phrases and names that rules can call.
func Primitives() []query.Primitive {
	return []query.Primitive{
		{
			Name: "entails", Args: []string{"+Text", "+Hypothesis", "Score"},
			Help: "how far WordNet finds the hypothesis's words in the text, from -1 (opposed) to 1",
			Call: func(in []graph.Term, emit emitter) {
				score, _ := Text(in[0].Text, in[1].Text)
				emit(graph.Float(math.Round(score*1e4) / 1e4))
			},
			Explain: func(args []graph.Term) []string {
				_, matches := Text(args[0].Text, args[1].Text)
				return explain(matches)
			},
		},
		{
			Name: "word_entails", Args: []string{"+Word", "Other", "How", "Strength"},
			Help: "a single word that a base form entails: same, derivation, synonym, similar, hypernym, or antonym (below 0)",
			Call: func(in []graph.Term, emit emitter) {
				for _, m := range Word(in[0].Text) {
					if !isCompound(m.To) { // no content word is one
						emit(graph.Atom(m.To), graph.Atom(string(m.How)), graph.Float(m.Strength))
					}
				}
			},
			Explain: func(args []graph.Term) []string {
				return explain(slices.DeleteFunc(slices.Clone(Word(args[0].Text)), func(m Match) bool { return m.To != args[1].Text }))
			},
		},
		{
			Name: "similarity", Args: []string{"+Text", "+Other", "Cosine"},
			Help: "how close two texts, or lists of words, are in subject by word vectors: near 0 if unrelated, 1 if the same",
			Call: func(in []graph.Term, emit emitter) {
				emit(graph.Float(math.Round(vectors.Builtin().Similarity(in[0].Text, in[1].Text)*1e3) / 1e3))
			},
		},
		listing("content_word", "Word", "a content word of a text, in its base form", words.Content),
		numbered("content_word", "Word", "a content word of a text in its base form, with its place among them", words.Sequence),
		numbered("token", "Token", "a word of a text in lower case, with its place", words.Split),
		listing("shouts", "Word", "a word that stands out from a text by its capitals, given in lower case", shouted),
		{
			Name: "word_pair", Args: []string{"+Text", "First", "Second"},
			Help: "two content words that follow each other in a text",
			Call: func(in []graph.Term, emit emitter) {
				sequence := words.Sequence(in[0].Text)
				for i := 1; i < len(sequence); i++ {
					emit(graph.Atom(sequence[i-1]), graph.Atom(sequence[i]))
				}
			},
		},
		{
			Name: "word_after", Args: []string{"+Text", "Preposition", "Word"},
			Help: "a content word of the phrase that a preposition opens",
			Call: func(in []graph.Term, emit emitter) {
				for preposition, word := range words.AfterPrepositions(in[0].Text) {
					emit(graph.Atom(preposition), graph.Atom(word))
				}
			},
		},
		listing("plain_name", "Name", "a text as alias/2 spells names", func(text string) []string { return []string{process.Plain(text)} }),
		listing("name_key", "Key", "a text as alias_key/2 spells names", func(text string) []string { return []string{process.Key(text)} }),
		listing("name_variant", "Key", "the key of a name with one word changed for a derivation or a close synonym", variants),
		{
			Name: "phrase", Args: []string{"+Text", "From", "To", "Phrase", "Key"},
			Help: "a run of up to five words of a text that could be a name, with its first and last place and its key",
			Call: phrases,
		},
	}
}

// PathSeparator stands between the synsets of a WordNet path in a proof.
const PathSeparator = " > "

// explain gives one line for each match, such as "puppy is a kind of dog (puppy.n.01 > dog.n.01)".
func explain(matches []Match) []string {
	lines := make([]string, len(matches))
	for i, m := range matches {
		if lines[i] = m.String(); m.How != Same {
			lines[i] += " (" + strings.Join(m.Path(), PathSeparator) + ")"
		}
	}
	return lines
}

func listing(name, item, help string, list func(text string) []string) query.Primitive {
	return query.Primitive{Name: name, Args: []string{"+Text", item}, Help: help, Call: func(in []graph.Term, emit emitter) {
		for _, text := range list(in[0].Text) {
			emit(graph.Atom(text))
		}
	}}
}

func numbered(name, item, help string, list func(text string) []string) query.Primitive {
	return query.Primitive{Name: name, Args: []string{"+Text", "Place", item}, Help: help, Call: func(in []graph.Term, emit emitter) {
		for i, text := range list(in[0].Text) {
			emit(graph.Int(int64(i+1)), graph.Atom(text))
		}
	}}
}

func shouted(text string) []string {
	if !strings.ContainsFunc(text, unicode.IsLower) {
		return nil
	}
	var found []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if len(word) > 1 && word == strings.ToUpper(word) {
			found = append(found, strings.ToLower(word))
		}
	}
	return found
}

func variants(name string) []string {
	parts := words.Split(process.Plain(name))
	if len(parts) > longestName {
		return nil
	}
	for len(parts) > 1 && words.IsFunctionWord(parts[0]) { // "by conduction"
		parts = parts[1:]
	}
	var keys []string
	for i, part := range parts {
		for _, m := range Word(words.Base(part)) {
			if m.How == Same || m.How == Derivation && m.Strength >= 0.7 || m.How == Synonym && m.Strength >= 0.85 {
				keys = append(keys, process.Key(strings.Join(slices.Concat(parts[:i], []string{m.To}, parts[i+1:]), " ")))
			}
		}
	}
	return keys
}

func phrases(in []graph.Term, emit emitter) {
	parts := words.Split(in[0].Text)
	keys := make([]string, len(parts))
	for i, part := range parts {
		keys[i] = process.WordKey(part)
	}
	for from := range parts {
		for to := from; to < min(len(parts), from+longestName) && !words.IsFunctionWord(parts[from]); to++ {
			if !words.IsFunctionWord(parts[to]) {
				emit(graph.Int(int64(from+1)), graph.Int(int64(to+1)),
					graph.String(strings.Join(parts[from:to+1], " ")), graph.Atom(strings.Join(keys[from:to+1], "")))
			}
		}
	}
}
