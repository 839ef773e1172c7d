package questions

import (
	"errors"
	"slices"
	"strings"

	"procreason/ingest/format/textfile"
)

// Inline reads one question as a person types it, with its options in the text or on the lines below. It may have none.
func Inline(text string) (Question, error) {
	q := Question{Stem: text}
	if text = strings.TrimSpace(strings.ReplaceAll(text, "\r", "")); strings.Contains(text, "\n") && len(text) <= maxLength {
		r := textReader{lines: lines{unread: text}, file: "the question", typed: true}
		if err := r.read(); err != nil {
			return q, err
		}
		offers := func(q Question) bool { return q.Options != nil || hasOptions(q.Stem) }
		if i := slices.IndexFunc(r.questions, offers); i >= 0 {
			if slices.ContainsFunc(r.questions[i+1:], offers) {
				return q, errors.New("this is more than one question: put them in a file")
			}
			q = r.alone(i)
		}
	}
	if q.ID = "1"; q.Options == nil && len(q.Stem) <= maxLength && !hasOptions(textfile.Clean(q.Stem)) {
		q.Stem, q.Options = splitAlternatives(q.Stem)
	}
	return q, q.finish(func() keyHabit { return keyHabit{} }, nil)
}

// alone returns one of the questions, with all the other text as its passage.
func (r *textReader) alone(chosen int) Question {
	q := r.questions[chosen]
	var rest []string
	for i, other := range r.questions {
		if rest = append(rest, other.Passage); i != chosen {
			rest = append(rest, other.Stem)
		}
	}
	if !r.passage.used {
		rest = append(rest, r.passage.text...)
	}
	q.Passage = strings.Join(rest, " ")
	return q
}
