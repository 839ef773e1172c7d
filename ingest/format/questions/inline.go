package questions

import (
	"slices"
	"strings"
)

func hasOptions(text string) bool {
	_, options := splitOptions(text)
	return options != nil
}

// splitOptions cuts the options off the end of a question. They are the best run of markers in order, or else follow bullets.
func splitOptions(text string) (stem string, options []Option) {
	markers := markersIn(text)
	best := bestRun(text, slices.DeleteFunc(slices.Clone(markers), func(m marker) bool { return m.loose }))
	if typed := carelessRun(text, markers, best); len(typed) > len(best) {
		best = typed
	}
	if best == nil {
		if stem, options = splitSeries(text); options != nil {
			return stem, options
		}
		return splitBullets(text)
	}
	takeInWords(text, best)
	for i, m := range best {
		end := len(text)
		if i+1 < len(best) {
			end = best[i+1].start
		}
		options = append(options, m.option(strings.TrimRight(text[m.end:end], " ,;")))
	}
	return strings.TrimSpace(text[:best[0].start]), options
}

// takeInWords makes each marker start at the word before it, if all are written as in "Option A: x Option B: y".
func takeInWords(text string, run []marker) {
	const length = len("option ")
	lacksWord := func(m marker) bool {
		word := strings.ToLower(text[max(0, m.start-length):m.start])
		return word != "option " && word != "choice "
	}
	if !slices.ContainsFunc(run, lacksWord) {
		for i := range run {
			run[i].start -= length
		}
	}
}

// bestRun returns the likeliest run of markers that share a style, or nil.
func bestRun(text string, markers []marker) (best []marker) {
	for i, m := range markers {
		if m.place != 0 {
			continue
		}
		run := runFrom(text, markers[i:])
		if len(run) >= minOptions && !onlyMentions(text, run) && isBetter(text, run, best) {
			best = run
		}
	}
	return best
}

// carelessRun finds letters as people type them: "(A) x (b) y", "A - x B - y", "A.x B.y".
// It may add markers of a like style to a careful run. Without one, it must start after the end of a sentence.
func carelessRun(text string, markers, careful []marker) []marker {
	if len(markers) == len(careful) {
		return nil
	}
	var letters []marker
	for _, m := range markers {
		if m.style.first != '1' && (careful == nil || m.style.close == careful[0].style.close) {
			m.style = style{first: 'A', close: '.'}
			letters = append(letters, m)
		}
	}
	run := bestRun(text, letters)
	if run == nil {
		return nil
	}
	for _, m := range careful {
		if !slices.ContainsFunc(run, func(other marker) bool { return other.start == m.start }) {
			return nil
		}
	}
	first, _ := markerAt(text, run[0].start)
	before := strings.TrimSpace(text[:first.start])
	if careful == nil && before != "" && !endsSentence(before) && (first.style.first != 'A' && first.style.open == 0 || run[0].named) {
		return nil
	}
	return run
}

// splitBullets reads "Which is it? • melting • freezing".
func splitBullets(text string) (stem string, options []Option) {
	for _, bullet := range []string{"•", " - ", " * ", "[ ]", "( )", "☐", "○"} {
		if strings.Count(text, bullet) < minOptions {
			continue
		}
		items := strings.Split(text, bullet)
		if stem = strings.TrimSpace(items[0]); (bullet == "•" && endsSentence(stem) || asks(stem)) && !asks(items[len(items)-1]) {
			for i, item := range items[1:] {
				options = append(options, Option{letter(i), strings.TrimSpace(item)})
			}
			return stem, options
		}
	}
	return text, nil
}

func endsSentence(text string) bool {
	text = strings.TrimRight(text, `"')”’ `)
	return text != "" && strings.IndexByte(".?!:_", text[len(text)-1]) >= 0
}

// asks reports whether a text ends as a question does, or has a gap to fill.
func asks(text string) bool {
	return strings.HasSuffix(strings.TrimRight(text, `"')”’* `), "?") || strings.Contains(text, "___")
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
