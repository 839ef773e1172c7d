package prose

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"procreason/ingest/format/textfile"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// gap stands where something was taken out. It keeps a line from being empty, and squeezing removes it.
const gap = "\u200b"

var patterns = sync.OnceValue(func() (p struct {
	formulas                 []*regexp.Regexp
	dollars, emptyBrackets   *regexp.Regexp
	mathML, attributes, item *regexp.Regexp
	imagePath, closingTag    *regexp.Regexp
	numberedTitle, entry     *regexp.Regexp
}) {
	// Each starts with a literal, which makes the search fast.
	p.formulas = []*regexp.Regexp{
		regexp.MustCompile(`\$\$(?:[^$\n]|\n[^$\n])+\n?\$\$`),
		regexp.MustCompile(`\\\([^\n]{0,200}?[=^_\\][^\n]{0,200}?\\\)`),
		regexp.MustCompile(`\\\[[^\]]*[=^_][^\]]*\\\]`),
		regexp.MustCompile(`\\begin\{(?:equation|align|eqnarray|gather)\*?\}(?s:.*?)\\end\{(?:equation|align|eqnarray|gather)\*?\}`),
	}
	// As in Pandoc: no space just inside the dollars and no digit after them, so prices stay.
	p.dollars = regexp.MustCompile(`\$[^\s$](?:[^$\n]*[^\s$])?\$\B`)
	p.emptyBrackets = regexp.MustCompile(` ?\((?:see|See|also|and|[a-z]\b|[ ,;])*\)`)
	// CommonMark takes an image whose path has a space for text.
	p.imagePath = regexp.MustCompile(`\]\([^\n"()<]* [^\n"()<]*\.(?i:png|jpe?g|gif|svg)`)
	p.closingTag = regexp.MustCompile(`</([\w-]+)`)
	p.mathML = regexp.MustCompile(`<math[\s>](?s:.*?)</math>`)
	p.attributes = regexp.MustCompile(`\{(?::| ?#[a-zA-Z]|%)[^{}\n]*\}`)
	p.item = regexp.MustCompile(`^(?:([-*+–] |[•◦▪‣·●○■□\x{2610}-\x{2612}\x{2700}-\x{27bf}\x{f0a7}\x{f0b7}] ?|[\p{So}→]\x{fe0f}? )|\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4})[.)] |(?i:step) \d{1,3} ?[.:)–-] ?)`)
	p.numberedTitle = regexp.MustCompile(`^(?:(?i:chapter|section|part|unit|lesson) \w+|\d+(?:\.\d+)+)`)
	p.entry = regexp.MustCompile(`^([^:=–—.,;?!]{2,60}?)(?: ?[:=—] ?| [-–]+ )(\S.*)`)
	return p
})

// blank takes out what a pattern matches, and keeps the lines where they are.
func blank(text string, pattern *regexp.Regexp) string {
	if prefix, _ := pattern.LiteralPrefix(); !strings.Contains(text, prefix) {
		return text
	}
	return pattern.ReplaceAllStringFunc(text, func(match string) string {
		return gap + strings.Repeat("\n"+gap, strings.Count(match, "\n"))
	})
}

// withoutTeX takes out formulas in TeX's notation.
func withoutTeX(text string) string {
	for _, pattern := range patterns().formulas {
		text = blank(text, pattern)
	}
	return blank(text, patterns().dollars)
}

// closeGaps removes the brackets that held a formula or a cross-reference.
func closeGaps(text string) string {
	if strings.Contains(text, "()") || strings.Contains(text, " )") || strings.Contains(text, "( ") {
		return textfile.Squeeze(patterns().emptyBrackets.ReplaceAllString(text, ""))
	}
	return text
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
