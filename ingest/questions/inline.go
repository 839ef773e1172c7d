package questions

import (
	"slices"
	"strings"
)

// marker is what may introduce an option: (A), [A], A., A), A:, in either case or with a digit.
type marker struct {
	start, end int
	place      int
	style      style
}

// style is how a marker is written. The options of a question share one.
type style struct {
	open, close byte
	// first is the label of the first option: 'A', 'a' or '1'.
	first byte
}

func (m marker) label() string { return strings.ToUpper(string(rune(int(m.style.first) + m.place))) }

// markerAt reads the marker that starts at an offset, if there is one.
func markerAt(text string, start int) (marker, bool) {
	m, at := marker{start: start}, start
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
	standsAlone := (start == 0 || strings.IndexByte(" ?", text[start-1]) >= 0) &&
		(m.end == len(text) || text[m.end] == ' ' || m.style.close == ')')
	return m, standsAlone && strings.IndexByte(".):", m.style.close) >= 0
}

// splitOptions cuts the options off the end of a question. They are the best run of
// markers in one style and in order, each with some text.
func splitOptions(text string) (stem string, options []Option) {
	const maxMarkers = 200
	var markers []marker
	for i := range len(text) {
		if m, ok := markerAt(text, i); ok {
			markers = append(markers, m)
		}
	}
	markers = markers[max(0, len(markers)-maxMarkers):]
	var best []marker
	for i, m := range markers {
		if m.place != 0 {
			continue
		}
		if run := runFrom(text, markers[i:]); len(run) >= MinOptions && !onlyNames(text, run) && isBetter(run, best) {
			best = run
		}
	}
	if best == nil {
		return text, nil
	}
	for i, m := range best {
		end := len(text)
		if i+1 < len(best) {
			end = best[i+1].start
		}
		options = append(options, Option{Label: m.label(), Text: strings.TrimRight(strings.TrimSpace(text[m.end:end]), ",;")})
	}
	return strings.TrimSpace(text[:best[0].start]), options
}

func runFrom(text string, markers []marker) []marker {
	run := []marker{markers[0]}
	for i, m := range markers {
		last := run[len(run)-1]
		if m.style != last.style || m.place != last.place+1 || isEmpty(text[min(last.end, m.start):m.start]) || isEmpty(text[m.end:]) {
			continue
		}
		// In "(A) vitamin (B) (B) iron", the first (B) belongs to option A.
		if i+1 < len(markers) && markers[i+1].place == m.place && markers[i+1].style == m.style && isEmpty(text[m.end:markers[i+1].start]) {
			continue
		}
		run = append(run, m)
	}
	return run
}

func isEmpty(text string) bool { return strings.TrimSpace(text) == "" }

// isBetter prefers letters to digits, which often number the steps in a stem, and then the longer or later run.
func isBetter(run, best []marker) bool {
	if best == nil {
		return true
	}
	digits, bestDigits := run[0].style.first == '1', best[0].style.first == '1'
	if digits != bestDigits {
		return bestDigits
	}
	followsBest := run[0].start > best[len(best)-1].start && (run[0].style == best[0].style || run[0].style.open != 0 && run[0].style.first == 'A')
	return len(run) >= len(best) || followsBest
}

// namedThings are nouns that take a letter or number as their name.
var namedThings = strings.Fields(`vitamin point figure diagram location position letter label type group stage step
	beaker sample object substance plant animal cell layer arrow box tube part line graph table station city planet
	hepatitis process structure trial container region area site student`)

// onlyNames reports whether the markers are all names, as in "from point A. to point B."
func onlyNames(text string, run []marker) bool {
	return !slices.ContainsFunc(run, func(m marker) bool {
		before := strings.TrimSpace(text[:m.start])
		return !slices.Contains(namedThings, strings.ToLower(before[strings.LastIndexByte(before, ' ')+1:]))
	})
}
