package questions

import (
	"strings"

	"procreason/query/diag"
)

// doubt is a text without a label between a key and the next question. It may explain the one, or be the other's passage.
type doubt struct {
	// next is the place of that question in the file.
	next int
	at   diag.Position
}

// doubtPassage looks at the text above the question that is about to be added.
func (r *textReader) doubtPassage() {
	switch p := &r.passage; {
	case p.used || p.doubtful == 0:
	case p.doubtful < len(p.text): // the passage starts later, after a label, a heading or an instruction
		r.report.line(likelyFeedback, p.at)
		p.text = p.text[p.doubtful:]
	case !p.shared:
		r.doubts = append(r.doubts, doubt{len(r.questions), p.at})
	}
}

// settleDoubts goes by the ends of the file, where there is no doubt: only a passage can stand above the first
// question, and only feedback below the last key. Where those say nothing, a text that names the answer above explains it.
func (r *textReader) settleDoubts() {
	for _, d := range r.doubts {
		hasPassages, hasFeedback := r.questions[0].Passage != "", !r.passage.used && r.passage.doubtful > 0
		switch q := &r.questions[d.next]; {
		case hasPassages && !hasFeedback:
		case hasFeedback && !hasPassages, r.questions[d.next-1].isAnsweredIn(q.Passage):
			r.report.line(likelyFeedback, d.at)
			q.Passage = ""
		default:
			r.report.line(likelyPassage, d.at)
		}
	}
}

// isAnsweredIn reports whether a text holds the words of the question's right option.
func (q Question) isAnsweredIn(text string) bool {
	if q.tidy() != nil || q.Key == "" {
		return false
	}
	words := func(text string) string {
		return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(` .,;:!?"()`, r) }), " ") + " "
	}
	meant := distinct(q.keyReadings(), anyWay)
	return len(meant) > 0 && strings.Contains(words(text), words(q.Options[meant[0]].Text))
}
