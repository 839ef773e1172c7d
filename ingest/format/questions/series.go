package questions

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

var seriesPatterns = sync.OnceValue(func() (p struct{ first, intro, separator *regexp.Regexp }) {
	// The groups are the signs before the first label, that label, and the signs after it.
	p.first = regexp.MustCompile(`^ ?((?:[|(\[] ?)?)([Aa1iI①])( ?[.):=|\]–—-]+| )`)
	p.intro = regexp.MustCompile(`(?i)^(?:options|choices|choose from|is it):? `)
	p.separator = regexp.MustCompile(`(?i)(?: ?[,;|/])? or | ?[,;|/] ?`)
	return p
})

// wordsOfName is the most words in an option that no clear mark sets apart.
const wordsOfName = 4

// seriesFrom returns the labels that count on from a first one.
func seriesFrom(first string) []string {
	switch first {
	case "i":
		return romanNumerals()
	case "I":
		return strings.Fields(strings.ToUpper(strings.Join(romanNumerals(), " ")))
	}
	labels := make([]string, MaxOptions-1)
	for place := range labels {
		labels[place] = string([]rune(first)[0] + rune(place))
	}
	return labels
}

// splitSeries reads the labels that are no markers: "i) x ii) y", "( a ) x ( b ) y", "1 - x 2 - y", "A x B y".
// The first stands right after the stem, and each of the others has the same signs around it.
func splitSeries(text string) (stem string, options []Option) {
	for _, start := range seriesStarts(text) {
		m := seriesPatterns().first.FindStringSubmatch(text[start:])
		if m == nil {
			continue
		}
		before, first, after := m[1], m[2], m[3]
		stem, rest := strings.TrimSpace(text[:start]), text[start+len(m[0]):]
		var items []string
		for _, label := range seriesFrom(first)[1:] {
			item, later, found := strings.Cut(rest, " "+before+label+after)
			if !found {
				break
			}
			items, rest = append(items, item), later
		}
		items = append(items, rest)
		// Ordinary text has "A x" and "1 - x" too. Those count only as short names after a question.
		isRoman := strings.EqualFold(first, "i")
		isClear := first == "①" || strings.ContainsAny(after, ")]") || isRoman && after == "."
		isLikely := asks(stem) && areNames(items) && (first == "A" || strings.Trim(after, " |") != "")
		if len(items) < minOptions || asks(rest) || !isClear && !isLikely {
			continue
		}
		for place, item := range items {
			label := letter(place)
			if !strings.EqualFold(first, "a") {
				label = strconv.Itoa(place + 1)
			}
			options = append(options, Option{label, strings.Trim(item, " ,;|")})
		}
		return stem, options
	}
	return text, nil
}

// seriesStarts returns the first few places where a sentence starts with a lone A, 1 or I. That is quicker than a pattern.
func seriesStarts(text string) (starts []int) {
	const most = 8
	for start := 0; len(starts) < most; {
		rest := strings.TrimLeft(text[start:], "|([ ")
		label, size := utf8.DecodeRuneInString(rest)
		if next, _ := utf8.DecodeRuneInString(rest[size:]); strings.ContainsRune("Aa1iI①", label) && !unicode.IsLetter(next) {
			starts = append(starts, start)
		}
		end := strings.IndexAny(text[start:], "?.:_")
		if end < 0 {
			break
		}
		start += end + 1
	}
	return starts
}

func areNames(items []string) bool {
	return !slices.ContainsFunc(items, func(item string) bool {
		return isEmpty(item) || len(strings.Fields(item)) > wordsOfName || strings.ContainsAny(item, ".?!:")
	})
}

// splitAlternatives reads the names that a person types after a question: "Which is it? melting, boiling or freezing".
func splitAlternatives(text string) (stem string, options []Option) {
	stem, rest, _ := strings.Cut(strings.TrimRight(text, " ?"), "? ")
	list := seriesPatterns().intro.ReplaceAllLiteralString(strings.Trim(rest, " ()[]"), "")
	if list != rest || strings.Contains(list, " or ") {
		list = strings.TrimSuffix(list, ".")
	}
	items := seriesPatterns().separator.Split(list, MaxOptions+1)
	first, _, _ := strings.Cut(strings.ToLower(list), " ")
	if len(items) < minOptions || !areNames(items) || isInstruction(list) || slices.Contains(names()["request"], strings.Trim(first, ",")) {
		return text, nil
	}
	for place, item := range items {
		options = append(options, Option{letter(place), item})
	}
	return stem + "?", options
}

// listsStatements reports whether a line numbers some statements, which a question below it may ask about.
func listsStatements(text string) bool {
	stem, options := splitOptions(text)
	return options != nil && isNumber(options[0].Label) && !asks(stem)
}
