package prose

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"procreason/ingest/format/prose/dialect"
	"procreason/ingest/format/textfile"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// gap stands where something was taken out. It keeps a line from being empty, and squeezing removes it.
const gap = "\u200b"

var patterns = sync.OnceValue(func() (p struct {
	emptyBrackets, closingTag, item *regexp.Regexp
	numberedTitle, entry            *regexp.Regexp
}) {
	p.emptyBrackets = regexp.MustCompile(`^\((?:see|See|also|and|[a-z]\b|[ ,;])*\)`)
	p.closingTag = regexp.MustCompile(`</([\w-]+)`)
	p.item = regexp.MustCompile(`^(?:([-*+–] |[•◦▪‣·●○■□\x{2610}-\x{2612}\x{2700}-\x{27bf}\x{f0a7}\x{f0b7}] ?|[\p{So}→]\x{fe0f}? )|\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4})[.)] |(?i:step) \d{1,3} ?[.:)–-] ?)`)
	p.numberedTitle = regexp.MustCompile(`^(?:(?i:chapter|section|part|unit|lesson) \w+|\d+(?:\.\d+)+)`)
	p.entry = regexp.MustCompile(`^([^:=–—.,;?!]{2,60}?)(?: ?[:=—] ?| [-–]+ )(\S.*)`)
	return p
})

// withoutTeX takes formulas in TeX's notation out of plain text or HTML, and keeps the lines where they are.
func withoutTeX(text string) string {
	var kept strings.Builder
	for {
		at := strings.IndexAny(text, `$\`)
		if at < 0 {
			return kept.String() + text
		}
		shown, length := dialect.Formula(text[at:])
		if length == 0 {
			kept.WriteString(text[:at+1])
			text = text[at+1:]
			continue
		}
		kept.WriteString(text[:at] + shown + gap + strings.Repeat("\n"+gap, strings.Count(text[at:at+length], "\n")))
		text = text[at+length:]
	}
}

// closeGaps removes the brackets that held a formula or a cross-reference.
func closeGaps(text string) string {
	if !strings.Contains(text, ")") || !strings.Contains(text, "()") && !strings.Contains(text, " )") && !strings.Contains(text, "( ") {
		return text
	}
	// A line may be a whole book, so the pattern is tried only at each bracket.
	const longest = 200
	var kept []byte
	for at := strings.IndexByte(text, '('); at >= 0; at = strings.IndexByte(text, '(') {
		kept, text = append(kept, text[:at]...), text[at:]
		before, spaced := bytes.CutSuffix(kept, []byte(" "))
		if empty := patterns().emptyBrackets.FindString(text[:min(len(text), longest)]); empty != "" && (spaced || len(kept) == 0) {
			kept, text = before, text[len(empty):]
		} else {
			kept, text = append(kept, '('), text[1:]
		}
	}
	return textfile.Squeeze(string(kept) + text)
}

// joinLines readies a text for its next line: it adds a space, or mends a word that a hyphen broke.
func joinLines(text []byte, next string) []byte {
	if strings.IndexByte(",.;:)", next[0]) >= 0 && (len(next) == 1 || next[1] == ' ') {
		return text
	}
	stem, broken := bytes.CutSuffix(text, []byte("-"))
	start := bytes.LastIndexFunc(stem, func(r rune) bool { return !unicode.IsLetter(r) }) + 1
	if !broken || start == len(stem) {
		return append(text, ' ')
	}
	end := strings.IndexFunc(next+" ", func(r rune) bool { return !unicode.IsLetter(r) })
	word := strings.ToLower(string(stem[start:]) + next[:end])
	if slices.ContainsFunc(wordnet.PartsOfSpeech[:], func(pos wordnet.POS) bool { return len(lexicon.WordNet().Lemmas(word, pos)) > 0 }) {
		return stem
	}
	return text
}
