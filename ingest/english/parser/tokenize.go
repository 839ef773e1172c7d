package parser

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"procreason/ingest/english"
)

// Tokenize cuts a text into tokens as the English Web Treebank does, and returns it as one sentence.
func Tokenize(text string) english.Sentence {
	return english.Sentence{Text: text, Tokens: slices.AppendSeq(make([]english.Token, 0, len(text)/5+2), tokensOf(text))}
}

func tokensOf(text string) iter.Seq[english.Token] {
	return func(yield func(english.Token) bool) {
		for at := runLength(text, isGap); at < len(text); at += runLength(text[at:], isGap) {
			start, end := at, at+runLength(text[at:], func(r rune) bool { return !isGap(r) })
			for at < end {
				size := tokenLength(text[start:at], text[at:end], end == len(text))
				if text[at+size:end] == "." && isMeasure(text[at:at+size]) && standsInPhrase(text[:at], text[end:]) {
					size++
				}
				if !yield(english.Token{Text: text[at : at+size], Start: at, End: at + size, Head: english.Root}) {
					return
				}
				at += size
			}
		}
	}
}

// standsInPhrase reports whether a number ends the text before a word, and the text after it goes on in lower case.
func standsInPhrase(before, after string) bool {
	return unicode.IsNumber(lastRune(strings.TrimRightFunc(before, isGap))) &&
		unicode.IsLower(firstRune(strings.TrimPrefix(strings.TrimLeftFunc(after, isGap), "(")))
}

func isGap(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' || r == '\x7f'
	}
	return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\u200b' || r == '\ufeff'
}

func isWordPart(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) || r == '\u00ad'
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

// runLength returns the length of the text's first runes that pass a test.
func runLength(text string, test func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, test))
}

// longestPattern bounds the text that patterns are tried on, which keeps tokenising linear.
const longestPattern = 400

// unbroken matches the tokens that hold punctuation: addresses, file names, telephone numbers, dates, numbers and faces.
var unbroken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i:` + strings.Join([]string{
		`(?:https?://|www\.|mailto:)[^<>"“”]*[\w/=]`,
		`\w[\w.+-]*@[\w.-]*\w`,
		`\w[\w.#-]*\.(?:com|org|net|edu|gov|docx?|xlsx?|pdf|html?|txt|jpg|gif|png)\b(?:/[\w/.-]*\w)?`,
		`(?:\d-)?(?:\d{3}[-/])?\d{3}-\d{4}\b|\d{5}-\d{4}\b|\d-\d{4}\b`,
		`\d\d?/\d\d?/\d{2,4}\b|\d\d?-\d\d?-\d{2,4}\b`,
		`\d+(?:[.,:]\d+)+`,
		`[:;=]-?[()dp]$`,
		`(?:b/c|w/o|n/a|a/c)\b|w/`,
		`[a-z]{1,2}&[a-z]\b`,
	}, "|") + `)`)
})

// tokenLength returns the length of the first token of rest. Before and rest make up a run of text without spaces.
func tokenLength(before, rest string, endsText bool) int {
	word := runLength(rest, isWordPart)
	if word < len(rest)-1 || rest == "w/" {
		if n := len(unbroken().FindString(rest[:min(len(rest), longestPattern)])); n > 0 {
			return n
		}
	}
	if word == 0 {
		return markLength(before, rest)
	}
	if n := abbreviationLength(rest, word); n > 0 && (!endsText || n < len(rest)) {
		return n
	} else if n > word+1 {
		return n - 1
	}
	return wordLength(rest, word)
}

// wordLength adjusts the length of a run of letters and digits for contractions, units and prefixes.
func wordLength(rest string, n int) int {
	lower := strings.ToLower(rest[:n])
	if first := fusedLength(lower); first > 0 {
		return first
	}
	if digits := runLength(lower, unicode.IsDigit); digits > 0 && isUnit(lower[digits:]) {
		return digits
	}
	for n < len(rest) {
		joint, size := utf8.DecodeRuneInString(rest[n:])
		next := rest[n+size:][:runLength(rest[n+size:], isWordPart)]
		switch {
		case next == "":
			return n
		case isApostrophe(joint) && strings.EqualFold(next, "t") && n > 1 && (rest[n-1] == 'n' || rest[n-1] == 'N'):
			return n - 1
		case isApostrophe(joint) && !isClitic(next), joint == '_', joint == '-' && isPrefix(strings.ToLower(rest[:n])):
			n += size + len(next)
		default:
			return n
		}
	}
	return n
}

// markLength returns the length of a token that starts with punctuation or a symbol.
func markLength(before, rest string) int {
	first, size := utf8.DecodeRuneInString(rest)
	next := rest[size:][:runLength(rest[size:], isWordPart)]
	switch {
	case isApostrophe(first) && isClitic(next) && (before != "" || len(rest) == size+len(next)):
		return size + len(next)
	case first == '.' && next != "" && before == "" && runLength(next, unicode.IsDigit) == len(next):
		return size + len(next)
	case isPicture(rest):
		return runLength(rest, isPicturePart)
	case strings.ContainsRune(".!?", first):
		return runLength(rest, func(r rune) bool { return r == '.' || r == '!' || r == '?' })
	case strings.ContainsRune("-_*=+~<>#$'`/", first):
		return runLength(rest, func(r rune) bool { return r == first })
	}
	return size
}

// abbreviationLength returns the length of "Dr." or "e.g." at the start of rest, whose first word has n bytes, or 0.
func abbreviationLength(rest string, n int) int {
	if n == len(rest) || rest[n] != '.' || strings.HasPrefix(rest[n:], "..") {
		return 0
	}
	initials := 0
	for initials+1 < len(rest) && rest[initials] < utf8.RuneSelf && unicode.IsLetter(rune(rest[initials])) && rest[initials+1] == '.' {
		initials += 2
	}
	switch {
	case initials > 2:
		return initials
	case initials == 2 && unicode.IsUpper(rune(rest[0])) && rest[0] != 'I', isTitle(rest[:n]), isAbbreviation(rest[:n]):
		return n + 1
	}
	return 0
}

func isApostrophe(r rune) bool { return r == '\'' || r == '’' || r == '`' || r == '´' }
