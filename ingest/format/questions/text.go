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
	// plainUntil is the end of the last paragraph that was found to hold no question.
	plainUntil int
	// afterKey is the place after the last question, if that had a key, and after the plain paragraphs that follow it.
	afterKey int
	doubts   []doubt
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
		if r.passage.length > maxLength {
			return diag.At(r.file, r.passage.at.Line, "this starts more than %d kB of text without a question, which is the limit on a passage", maxLength>>10)
		}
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
	r.settleDoubts()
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
	b.isQuestion = b.numbered && (!isSection(text) || hasKey) ||
		inline && (!isExtra || strings.Contains(text, "?")) && first.kind != markerLine ||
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
	if place == start {
		return start
	}
	later, _ := r.laterOptions(place)
	if l := r.at(place); later != nil && r.at(start).rest == "" || l.isFirstOption() && (l.kind != numberLine || r.at(place+1).id == "2") || l.kind == textLine && !l.afterGap && !asks(l.text) {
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
	case isShortAnswer(l) && b.asks():
		return false
	case l.kind == headingLine:
		return b.numbered && b.lastLine() == ""
	case l.kind != textLine && l.kind != markerLine && l.kind != bulletLine:
		return false
	case inline && (b.numbered || listsStatements(b.lastLine())) && r.at(place+1).kind == markerLine && r.at(place+1).isFirstOption():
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
