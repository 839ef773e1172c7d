package questions

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// textReader reads plain text and Markdown by this grammar:
//
//	quiz     = { question | answer key | heading | instruction | passage }
//	question = stem [ options ] { key | remark }
//
// Each step takes the place of a line and returns the place after what it has read. A line that no step takes is reported.
type textReader struct {
	lines
	file   string
	report *report
	// typed says that the text is known to be one question, as after -q.
	typed     bool
	questions []Question
	// keyed is the number of questions that came before the last answer key.
	keyed   int
	passage passage
}

func fromText(file textfile.File, report *report) drafts {
	r := textReader{lines: lines{unread: file.Text}, file: file.Name, report: report}
	if err := r.read(); err != nil {
		return failed(err)
	}
	return func(yield func(Question, error) bool) {
		for _, q := range r.questions {
			if !yield(q, nil) {
				return
			}
		}
	}
}

func (r *textReader) position(place int) diag.Position {
	return diag.Position{File: r.file, Line: r.at(place).number}
}

func (r *textReader) read() (err error) {
	place := 0
	if first := r.at(0); first.kind == textLine && len(first.text) < shortLine && meaningOf(first.text).part == stemPart {
		place++ // the header of a single column
	}
	for err == nil && r.at(place).kind != endOfFile {
		r.forget(place - 1)
		if len(r.questions) > maxQuestions {
			return tooMany(r.position(place))
		}
		if entries, ok := r.keyHeading(place); ok && len(r.questions) > 0 {
			place, err = r.answerKey(place, entries)
		} else if b := r.body(place); b.length > maxLength {
			return tooLong(r.position(place))
		} else if b.isQuestion {
			place, err = r.question(place, b)
		} else {
			place, err = r.between(place, b.end)
		}
	}
	r.dropPassage()
	return err
}

// body is a stem with its options, or else a paragraph that asks nothing.
type body struct {
	id          string
	numbered    bool
	stem        []string
	options     optionList
	end, length int
	isQuestion  bool
}

func (b *body) lastLine() string {
	if len(b.stem) == 0 {
		return ""
	}
	return b.stem[len(b.stem)-1]
}

func (b *body) asks() bool { return slices.ContainsFunc(b.stem[max(0, len(b.stem)-3):], asks) }

// body reads on from a line until it meets options, a key, or something that cannot belong to the same stem.
func (r *textReader) body(start int) body {
	first := r.at(start)
	b := body{stem: []string{first.text}, end: start + 1, length: len(first.text)}
	if first.kind == numberLine {
		b.id, b.numbered, b.stem[0] = first.id, true, first.rest
	}
	isExtra := first.kind == keyLine || first.kind == remarkLine
	inline := hasOptions(b.stem[0])
	// A numbered stem may have several paragraphs. If no options come, it ends with the first that asks.
	var shorter *body
	for ; b.length <= maxLength; b.end++ {
		l := r.at(b.end)
		if list := r.optionsAt(b.end, &b); list.inStem {
			b.stem, b.length, b.end, inline = append(b.stem, list.asText()), b.length+list.length, list.end-1, false
			continue
		} else if list.options != nil && (!isExtra || list.lettered || b.asks()) {
			b.options, b.length, b.end, b.isQuestion = list, b.length+list.length, list.end, true
			return b
		}
		if skip := r.remarksBeforeOptions(b.end); skip > b.end && !isExtra && (b.numbered || b.asks() || r.at(skip).kind == markerLine) && (!inline || r.at(skip).kind == markerLine) {
			b.end = skip - 1
			continue
		}
		if !r.goesOn(b.end, &b, inline) || !b.numbered && b.end == start+1 && (first.kind == headingLine || isExtra && l.kind != textLine) {
			break
		}
		if l.afterGap && b.lastLine() != "" && (shorter == nil || !shorter.asks() && b.asks()) {
			shorter = new(b)
		}
		text := l.text
		if l.kind == numberLine && l.id == "" {
			text = l.rest
		}
		inline = inline || hasOptions(b.lastLine()+" "+text)
		b.stem, b.length = append(b.stem, text), b.length+len(text)
	}
	hasKey := r.at(b.end).kind == keyLine
	if shorter != nil && !inline && !hasKey && (shorter.asks() || !b.asks()) {
		b = *shorter
	}
	text := strings.Join(b.stem, " ")
	b.isQuestion = b.numbered && (first.kind != numberLine || !isSection(text) || hasKey) || inline && !(isExtra && first.rest != "" && !asks(text) && !strings.Contains(text, "?")) && first.kind != markerLine ||
		!isExtra && (asks(b.lastLine()) && (first.kind != headingLine || r.at(b.end).kind != numberLine) || hasKey && r.at(b.end).rest != "" && first.kind != markerLine)
	return b
}

// remarksBeforeOptions returns the place after the feedback, points or "Options:" that stand between a stem and its options.
func (r *textReader) remarksBeforeOptions(start int) int {
	place := start
	for ; place < start+maxListLines; place++ {
		l := r.at(place)
		// text2qti gives feedback on a right answer after "+", and on a wrong one after "-".
		signed := l.kind == bulletLine && (l.bullet == "+" && r.at(place+1).bullet == "-" || l.bullet == "-" && r.at(place-1).bullet == "+")
		label := strings.EqualFold(l.text, "answers:") && r.at(place+1).kind == markerLine
		if !signed && !label && l.kind != remarkLine {
			break
		}
	}
	if l := r.at(place); l.isFirstOption() && (l.kind != numberLine || r.at(place+1).id == "2") || l.kind == textLine && !l.afterGap && !asks(l.text) {
		return place
	}
	return start
}

// shortLine is the length of a line that nothing would wrap.
const shortLine = 30

// goesOn reports whether a line belongs to the stem above it. inline says that this stem holds its options.
func (r *textReader) goesOn(place int, b *body, inline bool) bool {
	l := r.at(place)
	if _, isKey := r.keyHeading(place); isKey {
		return false
	}
	switch {
	case l.hasMarker && (l.kind == markerLine || l.marker.style.open != 0) && holdsMarkerBefore(b.lastLine(), l.marker):
		return true
	case l.kind == numberLine && l.id == "": // "Question:" after a number or a passage
		return b.id != "" && !inline && !b.asks()
	case l.kind == numberLine:
		return r.isWrappedNumber(place, b.id) && (!inline || !hasOptions(l.rest))
	case l.kind == headingLine:
		return b.numbered && b.lastLine() == ""
	case l.kind != textLine && l.kind != markerLine && l.kind != bulletLine:
		return false
	case inline && b.numbered && r.at(place+1).kind == markerLine && r.at(place+1).isFirstOption():
		return true // what looked like options was a part of the stem
	case inline:
		return !hasOptions(l.text) && r.wraps(place, b.numbered)
	}
	return b.numbered || !l.afterGap && (!asks(b.lastLine()) || !asks(l.text) || r.at(place+1).isFirstOption())
}

// isWrappedNumber reports whether a number that starts a line is out of turn, and only stands there because the line before was full.
func (r *textReader) isWrappedNumber(place int, id string) bool {
	l, above := r.at(place), r.at(place-1).text
	current, err := strconv.Atoi(id)
	n, _ := strconv.Atoi(l.id)
	return err == nil && n != current+1 && !l.afterGap && len(above) > shortLine && !endsSentence(above)
}

// wraps reports whether a line without a marker goes on with the option or remark above it.
func (r *textReader) wraps(place int, numbered bool) bool {
	l, above, below := r.at(place), r.at(place-1), r.at(place+1)
	first, _ := utf8.DecodeRuneInString(l.text)
	switch {
	case l.afterGap || l.kind == bulletLine || below.kind == markerLine && below.isFirstOption():
		return false
	case below.kind == markerLine && !below.afterGap:
		return true
	}
	return !unicode.IsUpper(first) && !strings.HasPrefix(l.text, "→") || len(above.text) > shortLine && (numbered || !asks(l.text)) && !isInstruction(l.text)
}

// question takes a body, and the keys and remarks that follow it.
func (r *textReader) question(start int, b body) (end int, err error) {
	stem := strings.Join(b.stem, " ")
	if strings.ContainsAny(stem, "([*") {
		stem = linePatterns().points.ReplaceAllLiteralString(stem, "")
	}
	q := Question{ID: b.id, Stem: stem, Options: b.options.options, marked: b.options.marked, Position: r.position(start)}
	q.Passage = r.passage.take(b.id, len(r.questions)+1)
	if end, err = r.tail(b.end, &q); q.Key == "" && q.marked == nil && len(b.options.bold) == 1 {
		q.marked = b.options.bold
	}
	r.questions = append(r.questions, q)
	return end, err
}

// tail reads the key of a question, and passes over its remarks with the text that goes on from them.
func (r *textReader) tail(place int, q *Question) (int, error) {
	for start, awaited := place, false; ; place++ {
		l := r.at(place)
		if _, isKey := r.keyHeading(place); isKey || l.kind == endOfFile {
			return place, nil
		}
		above := r.at(place - 1)
		isText := l.kind == textLine || l.kind == bulletLine
		switch {
		case awaited && (isText || l.kind == markerLine || len(plainLabel(l.text)) == 1) && (len(l.text) < shortLine && !asks(l.text) || !r.startsQuestion(place)):
			q.Key, awaited = l.text, false
		case l.kind == keyLine && !r.startsQuestion(place):
			key := withoutRemarks(l.rest)
			isWorking := strings.HasPrefix(strings.ToLower(l.text), "solution") && (q.Key != "" || strings.Count(key, " ") > 2 && !startsWithLabel(key) && q.Options != nil)
			if !isWorking && strings.Trim(q.Key, "_. ") != "" && key != "" && plainLabel(q.Key) != plainLabel(key) {
				return place, diag.At(r.file, l.number, "this answer follows no question")
			}
			if awaited = key == "" && q.Key == ""; !isWorking && key != "" {
				q.Key = key
			}
		case l.kind == remarkLine && !r.startsQuestion(place):
		case place > start && isText && (!l.afterGap || l.folded || above.kind == remarkLine && above.rest == "" || l.indent > 0) && !r.startsQuestion(place):
		default:
			return place, nil
		}
	}
}

// startsQuestion reports whether a line leads to options of its own, whatever it starts with: "Solution: salt in water. What made it?"
func (r *textReader) startsQuestion(place int) bool {
	l := r.at(place)
	if first, _ := utf8.DecodeRuneInString(l.text); l.kind == textLine && unicode.IsLower(first) && !l.afterGap && !r.at(place+1).isFirstOption() {
		return false
	}
	if l.kind == keyLine || l.kind == remarkLine {
		next := r.at(place + 1)
		return len(l.rest) > len("(A)") && next.kind == markerLine && next.isFirstOption() && r.at(place+2).kind == markerLine
	}
	b := r.body(place)
	return b.isQuestion && (b.options.options != nil || b.asks() || hasOptions(strings.Join(b.stem, " ")))
}

// withoutRemarks cuts what test banks put after a key, as in "B PTS: 1", and a second "Answer:" before it.
func withoutRemarks(key string) string {
	key = strings.TrimSpace(key[len(linePatterns().key.FindString(key)):])
	if first, rest, _ := strings.Cut(key, " "); linePatterns().remark.MatchString(rest) {
		return first
	}
	return key
}

func startsWithLabel(text string) bool {
	m, ok := markerAt(text, 0)
	return ok && m.style.first != '1'
}
