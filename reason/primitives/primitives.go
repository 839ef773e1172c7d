// Package primitives holds the predicates about words, phrases and names that are computed in Go.
package primitives

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"procreason/graph"
	"procreason/ingest/english/vectors"
	"procreason/ingest/english/words"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
	"procreason/ingest/process"
	"procreason/query"
)

// longestName is the number of words in the longest name that is looked for inside a text.
const longestName = 5

type emitter = func(out ...graph.Term)

// All returns the primitives that every program can call.
func All() []query.Primitive {
	return slices.Concat(wordPrimitives(), cuePrimitives(), influencePrimitives(), readingPrimitives(), statementPrimitives())
}

func wordPrimitives() []query.Primitive {
	return []query.Primitive{
		{
			Name: "similarity", Args: []string{"+Text", "+Other", "Cosine"}, Passing: true,
			Help: "how close two texts, or lists of words, are in subject by word vectors: near 0 if unrelated, 1 if the same",
			Call: func(in []graph.Term, emit emitter) {
				emit(graph.Float(math.Round(vectors.Builtin().Similarity(in[0].Text, in[1].Text)*1e3) / 1e3))
			},
		},
		listing("content_word", "Word", "a content word of a text, in its base form", words.Content),
		numbered("content_word", "Word", "a content word of a text in its base form, with its place among them", words.Sequence),
		numbered("token", "Token", "a word of a text in lower case, with its place", words.Split),
		single(listing("base_form", "Base", "the base form of a single word that is no function word", baseForm)),
		single(listing("word_stem", "Stem", "what a word shares with those made from it, such as evapor", func(word string) []string { return []string{words.Stem(word)} })),
		listing("word_run", "Run", "two or three content words that follow each other in a text, as one name", runs),
		{
			Name: "compound_start", Args: []string{"+Text", "Place"},
			Help: "the place among a text's content words of one that makes a noun of the built-in WordNet with the next: water vapor",
			Call: compoundStarts,
		},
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
		single(listing("plain_name", "Name", "a text as alias/2 spells names", func(text string) []string { return []string{process.Plain(text)} })),
		single(listing("name_key", "Key", "a text as alias_key/2 spells names", func(text string) []string { return []string{process.Key(text)} })),
		{
			Name: "name_part", Args: []string{"+Text", "Before", "Word", "After"},
			Help: "a word of a short name in its base form, with the text before and after it",
			Call: nameParts,
		},
		{
			Name: "phrase", Args: []string{"+Text", "From", "To", "Phrase", "Key"}, Passing: true,
			Help: "a run of up to five words of a text that could be a name, with its first and last place and its key",
			Call: phrases,
		},
	}
}

func listing(name, item, help string, list func(text string) []string) query.Primitive {
	return query.Primitive{Name: name, Args: []string{"+Text", item}, Help: help, Call: func(in []graph.Term, emit emitter) {
		for _, text := range list(in[0].Text) {
			emit(graph.Atom(text))
		}
	}}
}

func single(p query.Primitive) query.Primitive {
	p.Single = true
	return p
}

func numbered(name, item, help string, list func(text string) []string) query.Primitive {
	return query.Primitive{Name: name, Args: []string{"+Text", "Place", item}, Help: help, Call: func(in []graph.Term, emit emitter) {
		for i, text := range list(in[0].Text) {
			emit(graph.Int(int64(i+1)), graph.Atom(text))
		}
	}}
}

func compoundStarts(in []graph.Term, emit emitter) {
	sequence := words.Sequence(in[0].Text)
	for i := 1; i < len(sequence); i++ {
		if lexicon.WordNet().Has(sequence[i-1]+" "+sequence[i], wordnet.Noun) {
			emit(graph.Int(int64(i)))
		}
	}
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

func baseForm(word string) []string {
	if strings.ContainsAny(word, " -") || words.IsFunctionWord(word) {
		return nil
	}
	return []string{words.Base(word)}
}

func runs(text string) (found []string) {
	sequence := words.Sequence(text)
	for from := range sequence {
		for to := from + 2; to <= min(len(sequence), from+process.LongestTerm); to++ {
			found = append(found, strings.Join(sequence[from:to], " "))
		}
	}
	return found
}

func nameParts(in []graph.Term, emit emitter) {
	parts := words.Split(process.Plain(in[0].Text))
	if len(parts) > longestName {
		return
	}
	for len(parts) > 1 && words.IsFunctionWord(parts[0]) { // "by conduction"
		parts = parts[1:]
	}
	for i, part := range parts {
		before, after := strings.Join(parts[:i], " "), strings.Join(parts[i+1:], " ")
		emit(graph.String(before+" "), graph.Atom(words.Base(part)), graph.String(" "+after))
	}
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
