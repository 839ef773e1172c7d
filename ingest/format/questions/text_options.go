package questions

import (
	"slices"
	"strconv"
	"strings"
)

// maxListLines is how far the reader looks ahead to tell what a list is.
const maxListLines = 60

// optionList is a list below a stem: its options, or else a part of the stem.
type optionList struct {
	options []Option
	// starts holds the line that starts each item.
	starts []*line
	// marked and bold hold the labels of the items that are ticked, and of those in bold type.
	marked, bold     []string
	end, length      int
	lettered, inStem bool
}

func (o *optionList) add(l *line, option Option) {
	o.options, o.starts, o.length = append(o.options, option), append(o.starts, l), o.length+len(l.text)
	if l.ticked {
		o.marked = append(o.marked, option.Label)
	}
	if l.bold {
		o.bold = append(o.bold, option.Label)
	}
}

func (o *optionList) asText() string {
	var items []string
	for i, item := range o.options {
		if isRoman(o.starts[i]) {
			item.Text = o.starts[i].text
		} else if o.starts[0].hasMarker {
			item.Text = "(" + item.Label + ") " + item.Text
		}
		items = append(items, item.Text)
	}
	return strings.Join(items, " ")
}

// optionsAt reads the list that starts at a line below a stem. It returns an empty one if there is none.
func (r *textReader) optionsAt(place int, b *body) optionList {
	first := r.at(place)
	var list optionList
	switch {
	case first.hasMarker && (first.marker.place == 0 || first.marker.label() == "F" && r.at(place-1).kind != markerLine): // some tests go on with F, G, H, J
		list = r.markedList(place, b)
	case first.kind == bulletLine:
		list = r.bulletList(place)
	case first.kind == textLine && endsSentence(b.lastLine()) || first.kind == textLine && b.asks():
		list = r.bareList(place)
	}
	if len(list.options) < minOptions {
		return optionList{}
	}
	after := r.at(list.end)
	if later, direct := r.laterOptions(list.end); later != nil && (!list.lettered || later.marker.style != first.marker.style) && later.bullet+later.id != first.bullet+first.id ||
		later != nil && later.kind == markerLine && (!list.lettered || later.marker.style != first.marker.style) {
		// Numbers under a title, with letters right below the last of them, are the numbers of questions.
		if first.kind == numberLine && direct && !b.numbered && !b.asks() && !strings.HasSuffix(b.lastLine(), ":") || first.kind == textLine && (direct || b.numbered || !b.asks()) {
			return optionList{}
		}
		if list.inStem = direct || (!list.lettered || first.marker.style == tableStyle) && !b.asks() || b.numbered && (!list.lettered || !b.asks()); list.inStem {
			return list
		}
	}
	introduced := strings.HasSuffix(b.lastLine(), ":") && after.kind != numberLine
	if list.lettered || first.box || list.marked != nil || r.typed || b.asks() || b.numbered && first.kind != textLine || after.kind == keyLine || introduced {
		return list
	}
	return optionList{}
}

// laterOptions returns the first line of other options that come before any key or new question, or nil.
// direct says that no text stands between.
func (r *textReader) laterOptions(start int) (first *line, direct bool) {
	for place := start; place < start+maxListLines; place++ {
		switch l := r.at(place); {
		case l.kind == markerLine && l.isFirstOption(), l.box:
			return l, place == start
		case l.kind != textLine && l.kind != remarkLine:
			return nil, false
		}
	}
	return nil, false
}

// markedList reads items that start with letters or numbers, with their wrapped lines and their feedback.
func (r *textReader) markedList(start int, b *body) optionList {
	first := r.at(start)
	list := optionList{lettered: first.kind == markerLine}
	inRemark := false
	for list.end = start; list.length <= maxLength && list.end < start+maxListLines*MaxOptions; list.end++ {
		l, below := r.at(list.end), r.at(list.end+1)
		if r.isItem(list.end, &list, b) {
			m := l.marker
			if l.kind == numberLine && m.place == 0 {
				m.place = len(list.options)
			}
			// A star and a space is a bullet, unless the other options have none.
			m.starred = m.starred || l.bullet == "*" && below.bullet != "*" && (l == first || first.bullet != "*")
			list.add(l, m.option(l.text[m.end:]))
			inRemark = false
			continue
		}
		_, isKey := r.keyHeading(list.end)
		isText := l.kind == textLine && !hasOptions(l.text) || l.kind == numberLine && r.isWrappedNumber(list.end, b.id) && !below.isFirstOption() && !hasOptions(l.rest)
		switch {
		case list.options == nil || isKey:
		case (l.kind == remarkLine || l.kind == bulletLine && list.lettered && !l.box) && r.moreItems(list.end, &list):
			inRemark = true
			continue
		case isText && r.wraps(list.end, b.numbered) && (list.lettered || !asks(l.text)):
			if list.length += len(l.text); !inRemark {
				list.options[len(list.options)-1].Text += " " + l.text
			}
			continue
		}
		break
	}
	if list.options != nil && first.marker.place == 0 {
		list.options = spreadOut(list.options, first.marker.style)
	}
	for i := range list.options {
		list.options[i].Text = strings.TrimRight(list.options[i].Text, " ,;")
	}
	return list
}

// moreItems reports whether the next option comes after some lines of feedback.
func (r *textReader) moreItems(start int, list *optionList) bool {
	for place := start; place < start+maxListLines; place++ {
		if l := r.at(place); l.kind != remarkLine && l.kind != bulletLine && (l.kind != textLine || l.afterGap) {
			return l.hasMarker && l.marker.place == len(list.options) && (l.kind == markerLine) == list.lettered && (list.lettered || !asks(l.text))
		}
	}
	return false
}

// isItem reports whether a line is the next item of a list, and neither the start of another list nor the number of the next question.
func (r *textReader) isItem(place int, list *optionList, b *body) bool {
	l := r.at(place)
	if !l.hasMarker || (l.kind == markerLine) != list.lettered {
		return false
	}
	if list.options == nil {
		return list.lettered || !hasStemAndOptions(l.text) && (!asks(l.text) || b.numbered && b.asks() && l.marker.style.open != 0)
	}
	first, last := list.starts[0], list.starts[len(list.starts)-1]
	sameStyle := l.marker.style == first.marker.style
	inTurn := l.marker.place == last.marker.place+1 || holdsMarkerBefore(last.text, l.marker)
	if list.lettered {
		// A letter out of turn stays, to be refused with the question, unless it heads the next part of the quiz.
		isHeading := l.afterGap && !last.afterGap && r.at(place+1).kind == numberLine && (!inTurn || !sameStyle)
		return !isHeading && (inTurn && l.marker.place > 0 || sameStyle && len(list.options) > 1 || sameStyle && l.marker.place > 0)
	}
	// Markdown counts for a writer who puts "1." before every item.
	if l.marker.place == 0 && last.marker.place == 0 && l.indent == first.indent && l.indent > 0 && !asks(l.text) {
		return true
	}
	if !sameStyle || !inTurn || l.indent < first.indent-1 || hasStemAndOptions(l.rest) {
		return false
	}
	if b.id != "" && b.id != strconv.Itoa(l.marker.place) {
		return true
	}
	// The number fits the next question too. It is that question's if it asks, stands apart, or has numbered options below.
	next := place + 1
	for r.at(next).kind == textLine && next < place+maxListLines {
		next++
	}
	ownOptions := len(list.options) > 1 && r.at(next).kind == numberLine && r.at(next).isFirstOption() && !asks(r.at(next).text)
	return !asks(l.text) && !ownOptions && (!l.afterGap || last.afterGap)
}

func hasStemAndOptions(text string) bool {
	stem, options := splitOptions(text)
	return options != nil && stem != ""
}

// bulletList reads items after bullets or checkboxes. Deeper items are feedback on the one above.
func (r *textReader) bulletList(start int) (list optionList) {
	first := r.at(start)
	for list.end = start; list.end < start+maxListLines; list.end++ {
		switch l := r.at(list.end); {
		case l.kind == bulletLine && l.indent > first.indent+1, l.kind == remarkLine && r.at(list.end+1).kind == bulletLine && !r.at(list.end+1).afterGap && l.rest != "":
		case l.kind == bulletLine && l.box == first.box && l.indent >= first.indent-1:
			list.add(l, Option{letter(len(list.options)), l.text})
		case l.kind == textLine && !l.afterGap && l.indent > first.indent:
			list.options[len(list.options)-1].Text += " " + l.text
		default:
			return list
		}
	}
	return list
}

// bareList reads options that have no marks, one to a line. They are short, and either all are sentences or none is.
func (r *textReader) bareList(start int) (list optionList) {
	const longest = 100
	isSentence := func(l *line) bool { return strings.HasSuffix(l.text, ".") }
	for list.end = start; list.end < start+maxListLines; list.end++ {
		l := r.at(list.end)
		if _, isKey := r.keyHeading(list.end); isKey || l.kind != textLine || asks(l.text) || isTableRow(l.text) || list.end > start+1 && l.afterGap != r.at(start+1).afterGap {
			break
		}
		if len(l.text) > longest || isSentence(l) != isSentence(r.at(start)) || len(list.options) == MaxOptions {
			return optionList{}
		}
		list.add(l, Option{letter(len(list.options)), l.text})
	}
	// Sentences are options only right below a question, and lines far apart only if a key follows.
	keyed := r.at(list.end).kind == keyLine
	if !keyed && (isSentence(r.at(start)) && (!asks(r.at(start-1).text) || r.at(start).afterGap && !r.typed) || r.at(start+1).afterGap && !r.typed) ||
		slices.ContainsFunc(list.starts, func(l *line) bool { return isInstruction(l.text) || len(markersIn(l.text)) > 1 }) {
		return optionList{}
	}
	return list
}

func holdsMarkerBefore(text string, m marker) bool {
	return slices.ContainsFunc(markersIn(text), func(other marker) bool { return other.style == m.style && other.place == m.place-1 })
}
