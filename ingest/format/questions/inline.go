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
	// starred says that a star stands before it, and named that a noun does which takes such a name, as in "vitamin (A)".
	starred, named bool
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
	standsAlone := (start == 0 || strings.IndexByte(" ?", text[start-1]) >= 0) &&
		(m.end == len(text) || text[m.end] == ' ' || m.style.close == ')')
	return m, standsAlone && strings.IndexByte(".):", m.style.close) >= 0 && !strings.HasPrefix(text[at:], "E. coli")
}

// namedThings are nouns that take a letter or number as their name.
var namedThings = strings.Fields(`vitamin point figure diagram location position letter label type group stage step
	beaker sample object substance plant animal cell layer arrow box tube part line graph table station city planet
	hepatitis process structure trial container region area site student`)

// markersIn returns the markers of a text, or the last few if it is full of them.
func markersIn(text string) []marker {
	const most, longestNoun = 64, 10
	var markers []marker
	for i := max(0, len(text)-maxLength); i < len(text); i++ {
		if text[i] >= 'a' && i > 0 && text[i-1] >= 'a' { // inside a word, as most bytes are
			continue
		}
		if m, ok := markerAt(text, i); ok {
			markers, i = append(markers, m), m.end-1
		}
	}
	markers = markers[max(0, len(markers)-most):]
	for i, m := range markers {
		before := strings.TrimSpace(text[max(0, m.start-longestNoun):m.start])
		markers[i].named = slices.Contains(namedThings, strings.ToLower(before[strings.LastIndexByte(before, ' ')+1:]))
	}
	return markers
}

func hasOptions(text string) bool {
	_, options := splitOptions(text)
	return options != nil
}

// splitOptions cuts the options off the end of a question. They are the best run of markers in one style and in order.
func splitOptions(text string) (stem string, options []Option) {
	markers := markersIn(text)
	var best []marker
	for i, m := range markers {
		if m.place != 0 {
			continue
		}
		run := runFrom(text, markers[i:])
		if len(run) >= minOptions && !onlyMentions(text, run) && isBetter(text, run, best) {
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
		options = append(options, m.option(strings.TrimRight(text[m.end:end], " ,;")))
	}
	return strings.TrimSpace(text[:best[0].start]), options
}

// runFrom follows the first marker through the alphabet. Brackets leave no doubt, so there an option may be empty or left out.
func runFrom(text string, markers []marker) []marker {
	run := []marker{markers[0]}
	bracketed := run[0].style.open != 0
	markers = slices.DeleteFunc(slices.Clone(markers[1:]), func(m marker) bool { return m.style != run[0].style || isEmpty(text[m.end:]) })
	for i, m := range markers {
		last, later := run[len(run)-1], markers[i+1:]
		again := slices.IndexFunc(later, func(l marker) bool { return l.place == m.place })
		skips := m.place == last.place+2 && bracketed && !m.named && !slices.ContainsFunc(later, func(l marker) bool { return l.place == last.place+1 })
		switch {
		case m.place != last.place+1 && !skips:
		case isEmpty(text[last.end:m.start]) && (!bracketed || again >= 0):
		case again == 0 && isEmpty(text[m.end:later[0].start]): // in "B. 20 C. C. 30 C.", the first C. belongs to option B
		case again >= 0 && m.named && !later[again].named && !slices.ContainsFunc(later[:again], func(l marker) bool { return !l.named }):
		default:
			run = append(run, m)
		}
	}
	return run
}

func isEmpty(text string) bool { return strings.TrimSpace(text) == "" }

// onlyMentions reports whether the markers are all names, as in "from point A. to point B."
func onlyMentions(text string, run []marker) bool {
	// In "the process (A) plant (B) animal", a noun that is all of an option is not being named.
	return !slices.ContainsFunc(run, func(m marker) bool { return !m.named }) && strings.Contains(strings.TrimSpace(text[run[0].end:run[1].start]), " ")
}

// isBetter prefers letters to digits, which often number the steps in a stem, and then the longer or later run.
func isBetter(text string, run, best []marker) bool {
	if best == nil {
		return true
	}
	if joins(text, run) != joins(text, best) {
		return joins(text, best)
	}
	digits, bestDigits := run[0].style.first == '1', best[0].style.first == '1'
	if digits != bestDigits {
		return bestDigits && !joins(text, run)
	}
	followsBest := run[0].start > best[len(best)-1].start && (run[0].style == best[0].style || run[0].style.open != 0 && run[0].style.first == 'A')
	return len(run) >= len(best) || followsBest
}

// joins reports whether a run only lists its markers, as "both (A) and (B)" does.
func joins(text string, run []marker) bool {
	return slices.Contains([]string{"", ",", "&", "and", "or", "nor"}, strings.TrimSpace(text[run[0].end:run[1].start]))
}
