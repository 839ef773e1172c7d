package parser

import (
	"strings"

	"procreason/ingest/english"
)

// longestCitation is the most tokens in a citation mark, brackets included.
const longestCitation = 12

// citationLength returns the number of tokens in the mark, such as [12] or [3, 5-7], that some tokens start with, or 0.
func citationLength(tokens []english.Token) int {
	if tokens[0].Text != "[" {
		return 0
	}
	for i := 1; i < min(len(tokens), longestCitation); i++ {
		if tokens[i].Text == "]" && i > 1 {
			return i + 1
		}
		if strings.Trim(tokens[i].Text, "0123456789,-–") != "" {
			break
		}
	}
	return 0
}

// withoutCitations drops the citation marks that end some tokens.
func withoutCitations(tokens []english.Token) []english.Token {
	for length := 3; length <= min(len(tokens), longestCitation) && tokens[len(tokens)-1].Text == "]"; length++ {
		if rest := len(tokens) - length; citationLength(tokens[rest:]) == length {
			tokens, length = tokens[:rest], 2
		}
	}
	return tokens
}

// endsInStop reports whether the last token, but for closing quotes and brackets, is a stop.
func endsInStop(tokens []english.Token) bool {
	last := len(tokens) - 1
	for last > 0 && isCloser(tokens[last].Text) {
		last--
	}
	return last > 0 && isStop(tokens[last].Text)
}
