package questions

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// drafts yields questions as a format holds them, before they are cleaned and checked.
type drafts = iter.Seq2[Question, error]

// Parse yields the questions of a file, whose format it tells from the content. It ends with the first error.
// After the last question, warn is told of whatever was not accounted for. It may be nil.
func Parse(name string, data []byte, warn func(message string)) iter.Seq2[Question, error] {
	return parse(name, data, report{}, warn)
}

// ParseText is Parse for the text of a Word file, slides or a PDF, whose pages, slides or paragraphs it cites.
func ParseText(file textfile.File, warn func(message string)) iter.Seq2[Question, error] {
	return parse(file.Name, []byte(file.Text), report{origin: file.Origin, skipped: file.Skipped()}, warn)
}

func parse(name string, data []byte, start report, warn func(message string)) iter.Seq2[Question, error] {
	return func(yield func(Question, error) bool) {
		notes, count, anyKey := new(start), 0, false
		habit := sync.OnceValue(func() keyHabit { return habitOf(draftsOf(name, data, nil)) })
		for q, err := range draftsOf(name, data, notes) {
			if count++; q.ID == "" {
				q.ID = strconv.Itoa(count)
			}
			if err == nil && count > maxQuestions {
				err = tooMany(q.Position)
			} else if err == nil {
				err = q.finish(habit, notes)
			}
			q.Line, err = notes.origin.Place(q.Line), notes.origin.Relocate(err)
			if anyKey = anyKey || q.Key != ""; !yield(q, err) || err != nil {
				return
			}
		}
		if count == 0 {
			yield(Question{}, diag.At(name, 0, "the file holds no questions").
				WithHint("give a table, JSON, a numbered quiz or Aiken; mark options as (A), A., a) or 1."))
		} else if warn != nil {
			for _, message := range notes.warnings(anyKey) {
				warn(message)
			}
		}
	}
}

// finish cleans and checks a draft, and makes its key the label of an option.
func (q *Question) finish(habit func() keyHabit, notes *report) error {
	if err := q.tidy(); err != nil {
		return err
	}
	marked := q.marked
	q.marked = nil
	switch {
	case len(q.Options) == 0:
		notes.line(noOptions, q.Position)
	case q.Key == "" && len(marked) > 1, q.namesSeveral():
		q.Key = ""
		notes.line(severalKeys, q.Position)
	case q.Key != "":
		if err := q.resolveKey(habit); err != nil || len(marked) != 1 || marked[0] == q.Key {
			return err
		}
		return q.errorf("option %s is marked as right, but the key is %s", marked[0], q.Key)
	case len(marked) == 1:
		if q.Key = marked[0]; !slices.ContainsFunc(q.Options, func(o Option) bool { return o.Label == q.Key }) {
			return q.errorf("the option that is marked as right has no text")
		}
	default:
		notes.line(noKey, q.Position)
	}
	return nil
}

// IsQuiz reports whether a file is a JSON file of questions, or a text that is mostly questions with keys.
func IsQuiz(file textfile.File) bool {
	if isJSON(file.Unfenced().Text) {
		return keyedLength(file.Name, file.Text) >= 0
	}
	// A long book is not read to its end as a quiz.
	start := file.Text
	if len(start) > 2*maxLength {
		start = start[:strings.LastIndexByte(start[:2*maxLength], '\n')+1]
		for q, err := range Parse(file.Name, []byte(start), nil) {
			if err != nil || len(q.Options) == 0 {
				return false
			}
			break
		}
	}
	return 2*keyedLength(file.Name, file.Text) > len(file.Text)
}

// keyedLength returns the bytes in the stems and options of the questions that have keys, or -1 if the text is no sound quiz.
func keyedLength(name, text string) (length int) {
	for q, err := range Parse(name, []byte(text), nil) {
		if err != nil {
			return -1
		}
		if q.Key != "" {
			length += len(q.Stem)
			for _, option := range q.Options {
				length += len(option.Text)
			}
		}
	}
	return length
}
