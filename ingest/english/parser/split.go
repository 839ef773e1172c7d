package parser

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"

	"procreason/ingest/english"
	"procreason/ingest/english/words"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// MaxTokens is the length of the longest sentence. Split cuts a longer one, after punctuation if it can.
const MaxTokens = 250

// Split cuts a block of text into sentences and tokens. A blank line always ends a sentence; a line break is a space.
func Split(text string) []english.Sentence { return slices.Collect(Sentences(text)) }

// lookahead is all that sentenceLength may read.
const lookahead = MaxTokens + 1

var tokenRooms = sync.Pool{New: func() any { return new([2 * lookahead]english.Token) }}

// Sentences is Split for a text of any length: it holds the tokens of only a sentence or two.
func Sentences(text string) iter.Seq[english.Sentence] {
	return func(yield func(english.Sentence) bool) {
		room := tokenRooms.Get().(*[2 * lookahead]english.Token)
		defer tokenRooms.Put(room)
		waiting := room[:0]
		yieldAllBut := func(kept int) bool {
			rest := waiting
			for len(rest) > kept {
				n := sentenceLength(text, rest)
				if !yield(sentenceOf(text, slices.Clone(rest[:n]))) {
					return false
				}
				rest = rest[n:]
			}
			waiting = append(waiting[:0], rest...)
			return true
		}
		for token := range tokensOf(text) {
			if waiting = append(waiting, token); len(waiting) == 2*lookahead && !yieldAllBut(lookahead) {
				return
			}
		}
		yieldAllBut(0)
	}
}

func sentenceOf(text string, tokens []english.Token) english.Sentence {
	last := tokens[len(tokens)-1]
	// The stop of a final abbreviation is the sentence's own.
	if word, ok := strings.CutSuffix(last.Text, "."); ok && isWordPart(lastRune(word)) {
		tokens[len(tokens)-1].Text, tokens[len(tokens)-1].End = word, last.End-1
		tokens = append(tokens, english.Token{Text: ".", Start: last.End - 1, End: last.End, Head: english.Root})
	}
	start := tokens[0].Start
	for i := range tokens {
		tokens[i].Start -= start
		tokens[i].End -= start
	}
	return english.Sentence{Text: text[start:last.End], Start: start, Tokens: tokens}
}

func sentenceLength(text string, tokens []english.Token) int {
	pause := MaxTokens - 1
	for n := 1; n < len(tokens); n++ {
		if strings.Count(text[tokens[n-1].End:tokens[n].Start], "\n") > 1 || endsSentence(tokens[:n], tokens[n:]) {
			return n
		}
		if n == MaxTokens-1 {
			return pause
		}
		if n > MaxTokens/2 && strings.Contains(",;:", tokens[n-1].Text) {
			pause = n
		}
	}
	return len(tokens)
}

func isCloser(token string) bool { return strings.Contains(`" ” ’ '' ) ] »`, token) }

func isStop(token string) bool {
	return !isWordPart(firstRune(token)) && strings.Trim(token, ".!?…") == "" || isWideStop(token)
}

// isWideStop finds the stops of Chinese and Japanese, which no space follows.
func isWideStop(token string) bool { return token == "。" || token == "！" || token == "？" }

func isFace(token string) bool {
	return len(token) > 1 && strings.ContainsRune(":;=", rune(token[0])) && token[1] != '='
}

// isRule reports whether a token is a row of marks that sets parts of a text apart.
func isRule(token string) bool { return len(token) > 4 && strings.Trim(token, "-=*~") == "" }

// endsSentence reports whether a sentence ends between two runs of tokens.
func endsSentence(before, after []english.Token) bool {
	last, next := len(before)-1, after[0].Text
	capital := unicode.IsUpper(firstRune(next))
	if isWideStop(before[last].Text) && isWordPart(firstRune(next)) {
		return true
	}
	// A citation after a stop belongs to the sentence that it ends, unless such marks number the sentences: "[1] Open it. [2] Fill it."
	if isPicture(next) || citationLength(after) > 0 && citationLength(before) == 0 {
		return false
	}
	if cited := withoutCitations(before); len(cited) < len(before) {
		return endsInStop(cited) && !isStop(next) && !strings.Contains(",;:)]", next) && !unicode.IsLower(firstRune(next))
	}
	// Pictures after a stop belong to the sentence that it ends.
	for last > 0 && isPicture(before[last].Text) {
		last--
	}
	if last < len(before)-1 || isPicture(before[0].Text) && last == 0 {
		return isStop(before[last].Text) && !isStop(next)
	}
	if before[last].End == after[0].Start {
		return capital && len(next) > 1 && last > 0 && isStop(before[last].Text) && len(before[last].Text) == 1 &&
			len(before[last-1].Text) > 2 && unicode.IsLower(lastRune(before[last-1].Text))
	}
	for last > 0 && isCloser(before[last].Text) {
		last--
	}
	closed, stop := last < len(before)-1, before[last].Text
	switch {
	case isStop(next) || isFace(next) || strings.Contains(",;:)]", next):
		return false
	case isRule(stop) || isRule(next):
		return true
	case isFace(stop):
		return capital
	case !isStop(stop):
		return endsWithoutStop(before, after)
	case last == 0 || last == 1 && isListNumber(before[0].Text) && stop == ".":
		return false
	case stop == "." && leadsNumber(before[last-1].Text) && unicode.IsDigit(firstRune(next)):
		return false
	case IsBlank(next) && (len(after) == 1 || isStop(after[1].Text)):
		return false
	case closed || strings.HasSuffix(stop, "..") || stop == "…":
		return capital || closed && !isWordPart(firstRune(next))
	}
	return true
}

// isSymbol reports whether a capital letter between two tokens is a label or unit (vitamin C, 5 N) rather than an initial.
func isSymbol(previous, next string) bool {
	return !strings.HasSuffix(next, ".") &&
		(previous == "°" || unicode.IsDigit(lastRune(previous)) || unicode.IsLower(firstRune(previous)) && !words.IsFunctionWord(previous))
}

func isListNumber(token string) bool {
	return len(token) == 1 && token[0] >= 'a' && token[0] <= 'h' || len(token) <= 2 && runLength(token, unicode.IsDigit) == len(token)
}

// endsWithoutStop finds the ends that have no stop of their own: after an abbreviation, a time stamp or an address.
func endsWithoutStop(before, after []english.Token) bool {
	last, next := before[len(before)-1].Text, after[0].Text
	if word, ok := strings.CutSuffix(last, "."); ok {
		if isTitle(word) || len(before) == 1 || !unicode.IsUpper(firstRune(next)) {
			return false
		}
		return opensSentences(next) || word == "etc" || isAmount(word) && startsCommand(after) || len(word) == 1 && isSymbol(before[len(before)-2].Text, next)
	}
	if last == "AM" || last == "PM" || strings.Contains(last, "://") {
		return len(before) > 1 && unicode.IsUpper(firstRune(next)) && strings.ToUpper(next) != next
	}
	// A capital "The" after a plain word starts a sentence whose neighbour lost its stop.
	return len(next) > 1 && opensSentences(next) && len(after) > 1 && unicode.IsLower(firstRune(after[1].Text)) && isWordPart(lastRune(last)) &&
		!isListNumber(last)
}

// startsCommand tells "Stir well" and "Season with salt" from an ingredient, such as "Dijon mustard".
func startsCommand(tokens []english.Token) bool {
	first := strings.ToLower(tokens[0].Text)
	if words.Frequency(first, wordnet.Verb) > words.Frequency(first, wordnet.Noun)+words.Frequency(first, wordnet.Adjective) {
		return true
	}
	return len(tokens) > 1 && lexicon.WordNet().Has(first, wordnet.Verb) && words.IsFunctionWord(tokens[1].Text) &&
		!slices.Contains([]string{"and", "or", "of"}, tokens[1].Text)
}
