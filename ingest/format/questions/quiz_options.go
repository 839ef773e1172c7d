package questions

import (
	"slices"
	"strconv"
	"strings"
)

// leadingMarker reads the marker that starts a line, after any bullet.
func leadingMarker(line string) (marker, bool) {
	return markerAt(line, len(line)-len(strings.TrimPrefix(line, "* ")))
}

func isFirstOption(line string) bool {
	m, ok := leadingMarker(line)
	return ok && m.place == 0
}

// takeOption adds a line of options to the open question, if they are its next ones.
func (z *quiz) takeOption(line quizLine) bool {
	m, ok := leadingMarker(line.text)
	switch {
	case !ok || !z.open:
		return false
	case m.style.first == '1' && !z.isNumberedOption(m, line):
		// A bracketed number may go on with options that began in the stem.
		if ok = m.style.open != 0 && len(z.markers) == 0 && holdsMarkerBefore(z.stemLine(), m); ok {
			z.wrap(line)
		}
		return ok
	case m.place > 0 && (len(z.markers) == 0 || m.style.first != '1' && z.markers[0].style.first == '1'):
		z.wrap(line)
		return true
	}
	z.unwrap()
	q := z.last()
	if m.place == 0 && len(z.markers) > 0 && (len(z.markers) == 1 || z.markers[0].style.first != m.style.first) {
		// The marked lines so far were a list in the stem, or a name that wrapping put first.
		for _, item := range q.Options {
			q.Stem += " (" + item.Label + ") " + item.Text
		}
		q.Options, z.markers = nil, nil
	}
	// A star and a space is a bullet, unless the other options have none.
	m.starred = m.starred || line.text[0] == '*' && !strings.HasPrefix(line.next, "* ") && (m.place == 0 || z.markers[0].start == 0)
	q.Options, z.markers = append(q.Options, m.option(line.text[m.end:])), append(z.markers, m)
	return true
}

// isNumberedOption tells an option from a question's number, which is out of turn or has a first option after it.
func (z *quiz) isNumberedOption(m marker, line quizLine) bool {
	q, text := z.last(), line.text[m.end:]
	switch {
	case hasOptions(text):
		return false
	case m.place == 0:
		second, ok := leadingMarker(line.next)
		return len(z.markers) == 0 && !isFirstOption(line.next) && (q.ID != "" || ok && second.place == 1 && second.style == m.style || hasOptions(line.text))
	case len(z.markers) == 0 || m.style != z.markers[0].style:
		return false
	case (q.ID == strconv.Itoa(m.place) || q.ID == "" && isFirstOption(line.next)) && optionsFollow(line):
		return false
	}
	return m.place == z.markers[len(z.markers)-1].place+1 || holdsMarkerBefore(q.Options[len(q.Options)-1].Text, m)
}

// optionsFollow reports whether the next marked lines are a first option and a second, so that this one is their stem.
func optionsFollow(line quizLine) bool {
	const reach = 2 << 10
	place := 0
	for text := range strings.Lines(line.below[:min(len(line.below), reach)]) {
		text = plainLine(text)
		m, ok := leadingMarker(text)
		switch {
		case !ok:
			continue
		case m.place != place:
			return false
		case m.style.first != '1' && !line.afterGap && !strings.HasSuffix(line.text, "?"): // letters may follow a numbered list in a stem
			return false
		case place == 1:
			return true
		}
		if stem, options := splitOptions(text); options != nil {
			return stem == ""
		}
		place++
	}
	return false
}

func holdsMarkerBefore(text string, m marker) bool {
	return slices.ContainsFunc(markersIn(text), func(other marker) bool { return other.style == m.style && other.place == m.place-1 })
}

// spreadOut cuts apart options that share a line, whether they run across it or down in columns.
func spreadOut(options []Option, starts []marker) []Option {
	if len(options) == 0 || len(options) > MaxOptions {
		return options
	}
	style, shared := starts[0].style, len(options) == 1
	for place := 1; place <= len(options) && place <= MaxOptions; place++ {
		wanted := marker{style: style, place: place}
		if place < len(options) && options[place].Label == wanted.label() {
			continue
		}
		needed := shared || place < len(options)
		host, m := findInside(options[:place], wanted)
		// After lines of one option each, "Robert E. Lee" is more likely than one option more.
		if host < 0 || !needed && (m.named || style.close == '.' && place > 2 && host == place-1) {
			break
		}
		text := options[host].Text
		options[host].Text, shared = text[:m.start], true
		options = slices.Insert(options, place, m.option(text[m.end:]))
	}
	return options
}

// findInside returns the option whose text has the wanted marker between other words, or -1. A name is the last choice.
func findInside(options []Option, wanted marker) (host int, found marker) {
	host = -1
	for i, option := range options {
		for _, m := range markersIn(option.Text) {
			rest := strings.TrimSpace(option.Text[m.end:])
			again, doubled := markerAt(rest, 0)
			if m.style == wanted.style && m.place == wanted.place && m.start > 0 && rest != "" && (!doubled || again.place != m.place) && (host < 0 || found.named && !m.named) {
				host, found = i, m
			}
		}
	}
	return host, found
}
