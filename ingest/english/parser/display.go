package parser

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"procreason/ingest/english"
	"procreason/ingest/english/words"
)

// withoutOrnaments returns the tokens that are left without the pictures before a sentence and after its stop.
// The treebank has none, so the models would take them for names.
func withoutOrnaments(tokens []english.Token) (from, to int) {
	from = max(0, slices.IndexFunc(tokens, func(t english.Token) bool { return !isPicture(t.Text) }))
	for to = len(tokens); to > from && isPicture(tokens[to-1].Text); {
		to--
	}
	if to == from || !isStop(tokens[to-1].Text) {
		to = len(tokens)
	}
	return from, to
}

// inSentenceCase respells a sentence that is all in capitals, or the models would take its words for names. It must hold
// a function word such as "THE", which tells it from a row of acronyms.
func inSentenceCase(tokens []english.Token) []english.Token {
	if slices.ContainsFunc(tokens, func(t english.Token) bool { return strings.ContainsFunc(t.Text, unicode.IsLower) }) ||
		!slices.ContainsFunc(tokens, func(t english.Token) bool { return len(t.Text) > 1 && words.IsFunctionWord(strings.ToLower(t.Text)) }) {
		return tokens
	}
	respelled := slices.Clone(tokens)
	for i, t := range tokens {
		kept := 0
		if i == 0 || t.Text == "I" {
			_, kept = utf8.DecodeRuneInString(t.Text)
		}
		respelled[i].Text = t.Text[:kept] + strings.ToLower(t.Text[kept:])
	}
	return respelled
}
