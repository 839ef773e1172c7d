package questions

import (
	"slices"
	"strings"
)

// marker is what may introduce an option: (A), [A], A., A), A: or "A -", in either case or with a digit.
type marker struct {
	start, end int
	place      int
	style      style
	// starred says that a star stands before it, and named that a noun does which takes such a name, as in "vitamin (A)".
	starred, named bool
	// loose marks the forms that ordinary text has too: "A - x" and "A.x".
	loose bool
}

// style is how a marker is written. The options of a question share one.
type style struct {
	open, close byte
	// first is the label of the first option: 'A', 'a' or '1'.
	first byte
}

func (m marker) label() string { return strings.ToUpper(string(rune(int(m.style.first) + m.place))) }

// option returns the option that a marker starts in a text. A star stays with it, to be taken for the key.
func (m marker) option(text string) Option {
	if text = strings.TrimSpace(text); m.starred && text != "" {
		text = "*" + text
	}
	return Option{Label: m.label(), Text: text}
}

// markerAt reads the marker that starts at an offset, if there is one.
func markerAt(text string, start int) (marker, bool) {
	m, at := marker{start: start}, start
	if m.starred = at < len(text) && text[at] == '*' && (at == 0 || text[at-1] == ' '); m.starred {
		at++
	}
	if at < len(text) && (text[at] == '(' || text[at] == '[') {
		m.style.open = text[at]
		at++
	}
	if at+1 >= len(text) {
		return m, false
	}
	switch c := text[at]; {
	case c >= 'A' && c <= 'L':
		m.style.first = 'A'
	case c >= 'a' && c <= 'l':
		m.style.first = 'a'
	case c >= '1' && c <= '9':
		m.style.first = '1'
	default:
		return m, false
	}
	m.place, m.style.close, m.end = int(text[at]-m.style.first), text[at+1], at+2
	if m.style.open != 0 {
		return m, m.style.close == ')' || m.style.close == ']'
	}
	if start > 0 && strings.IndexByte(" ?", text[start-1]) < 0 || strings.HasPrefix(text[at:], "E. coli") {
		return m, false
	}
	// "a.)" is a marker, but "(see plan A.)" ends a remark.
	if strings.HasPrefix(text[at+1:], ".)") && !insideBrackets(text[max(0, start-lineStart):start]) {
		m.style.close, m.end = ')', at+3
	}
	after := text[m.end:]
	switch m.style.close {
	case ')':
		return m, true
	case '.', ':':
		// "a.m." and "1.5" hold no markers.
		m.loose = after != "" && after[0] != ' '
		return m, !m.loose || !strings.HasPrefix(after[1:], ".") && (m.style.first != '1' || !isNumber(after[:1])) && strings.IndexByte(",;:)", after[0]) < 0
	}
	rest := strings.TrimPrefix(text[at+1:], " ")
	dashed := strings.TrimLeft(rest, "-–—")
	m.style.close, m.end, m.loose = '-', len(text)-len(dashed), true
	return m, dashed != rest && dashed != "" && (dashed[0] == ' ' || m.style.first != '1' && start == 0)
}

func insideBrackets(before string) bool {
	return strings.LastIndexByte(before, '(') > strings.LastIndexByte(before, ')')
}

// markersIn returns the markers of a text, or the last few if it is full of them.
func markersIn(text string) []marker {
	const most, longestNoun = 64, 10
	var markers []marker
	for i := max(0, len(text)-maxLength); i < len(text); i++ {
		if text[i] >= 'a' && i > 0 && text[i-1] >= 'a' { // inside a word, as most bytes are
			continue
		}
		if m, ok := markerAt(text, i); ok && (!m.loose || m.style.first != '1') {
			markers, i = append(markers, m), m.end-1
		}
	}
	markers = markers[max(0, len(markers)-most):]
	for i, m := range markers {
		before := strings.TrimSpace(text[max(0, m.start-longestNoun):m.start])
		markers[i].named = slices.Contains(names()["named-thing"], strings.ToLower(before[strings.LastIndexByte(before, ' ')+1:]))
	}
	return markers
}
