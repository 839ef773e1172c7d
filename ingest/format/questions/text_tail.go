package questions

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"procreason/query/diag"
)

// question takes a body, and the keys and remarks that follow it.
func (r *textReader) question(start int, b body) (end int, err error) {
	stem := strings.Join(b.stem, " ")
	if strings.ContainsAny(stem, "([*") || strings.Contains(stem, " pts") {
		stem = linePatterns().points.ReplaceAllLiteralString(stem, "")
	}
	q := Question{ID: b.id, Stem: stem, Options: b.options.options, marked: b.options.marked, Position: r.position(start)}
	r.doubtPassage()
	q.Passage = r.passage.take(b.id, len(r.questions)+1)
	if end, err = r.tail(b.end, &q); q.Key == "" && q.marked == nil && len(b.options.bold) == 1 {
		q.marked = b.options.bold
	}
	if r.questions = append(r.questions, q); q.Key != "" {
		r.afterKey = end
	}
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
		case isShortAnswer(l) && q.Options == nil && place == start:
			q.Key = l.rest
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
	if place < r.plainUntil {
		return false
	}
	b := r.body(place)
	if !b.isQuestion {
		r.plainUntil = b.end
	}
	return b.isQuestion && (b.options.options != nil || b.asks() || hasOptions(strings.Join(b.stem, " ")))
}

// isShortAnswer reports whether a line that starts no options is the "A:" below a "Q:".
func isShortAnswer(l *line) bool { return strings.HasPrefix(l.text, "A: ") && !hasOptions(l.text) }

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
