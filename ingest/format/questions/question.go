// Package questions reads multiple-choice questions from tables, JSON and plain-text quizzes.
package questions

import (
	"slices"
	"strings"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// The limits on the number of options, on the bytes of a question with its options, and on the questions of a file.
const (
	minOptions   = 2
	MaxOptions   = 8
	maxLength    = 64 << 10
	maxQuestions = 2_000_000
)

func tooLong(at diag.Position) error {
	return diag.At(at.File, at.Line, "the question is longer than the limit of %d kB", maxLength>>10)
}

func tooMany(at diag.Position) error {
	return diag.At(at.File, at.Line, "the file has more than the limit of %d million questions", maxQuestions/1_000_000).WithHint("split it into several files")
}

// Question is one question, with its text free of markup.
type Question struct {
	// ID is the file's own, or else the question's place in the file, counted from 1.
	ID      string
	Stem    string
	Options []Option
	// Key is the label of the right option, or "" if the file does not say.
	Key string
	diag.Position
	// keyMayBeIndex says that a program wrote the key, as a number beside a list without labels.
	keyMayBeIndex bool
}

// Option is one of a question's choices. Its label is a capital letter or a number.
type Option struct{ Label, Text string }

// Inline reads a question with its options in the text: "stem (A) ... (B) ...". It may have none.
func Inline(text string) (Question, error) {
	q := Question{ID: "1", Stem: text}
	err := q.tidy()
	if err == nil && len(q.Options) > 0 {
		err = q.resolveKey(func() keyHabit { return keyHabit{} })
	}
	return q, err
}

func (q *Question) errorf(format string, args ...any) *diag.Error {
	return diag.At(q.File, q.Line, format, args...)
}

// tidy cleans a question as a reader found it, and checks all but its key.
func (q *Question) tidy() error {
	length := len(q.Stem) + len(q.Key)
	for _, option := range q.Options {
		length += len(option.Text)
	}
	if length > maxLength {
		return tooLong(q.Position)
	}
	q.ID, q.Stem, q.Key, q.Options = textfile.Squeeze(q.ID), textfile.Clean(q.Stem), textfile.Clean(q.Key), slices.Clone(q.Options)
	if len(q.Options) == 0 {
		q.Stem, q.Options = splitOptions(q.Stem)
	}
	switch n := len(q.Options); {
	case q.Stem == "":
		return q.errorf("the question has no text")
	case n == 0:
		q.Key = ""
		return nil
	case n < minOptions || n > MaxOptions:
		return q.errorf("a question takes %d to %d options, and this one has %d", minOptions, MaxOptions, n)
	}
	for i, option := range q.Options {
		option = Option{Label: plainLabel(option.Label), Text: textfile.Clean(option.Text)}
		switch {
		case placeOf(option.Label) < 0 && option.Label != "0":
			return q.errorf("an option is labelled %q, and not with a letter or a number", q.Options[i].Label)
		case option.Text == "":
			return q.errorf("option %s has no text", option.Label)
		case slices.ContainsFunc(q.Options[:i], func(o Option) bool { return o.Label == option.Label }):
			return q.errorf("two options are labelled %s", option.Label)
		}
		q.Options[i] = option
	}
	q.dropRepeatedMarkers()
	q.takeKeyFromOptions()
	return nil
}

// dropRepeatedMarkers takes off the markers that all options have kept in their own columns, as in "A. frost" under A.
func (q *Question) dropRepeatedMarkers() {
	if _, ok := markerAt(q.Options[0].Text, 0); !ok {
		return
	}
	bare := slices.Clone(q.Options)
	for i, option := range q.Options {
		m, ok := markerAt(option.Text, 0)
		if bare[i].Text = m.option(option.Text[min(m.end, len(option.Text)):]).Text; !ok || m.place != placeOf(option.Label) || bare[i].Text == "" {
			return
		}
	}
	if i := slices.IndexFunc(q.Options, func(o Option) bool { return o.Text == q.Key }); i >= 0 {
		q.Key = bare[i].Label
	}
	q.Options = bare
}

func letter(place int) string { return string(rune('A' + place)) }

// lettered labels texts in their order. An empty text keeps its letter unused.
func lettered(texts []string) []Option {
	var options []Option
	for i, text := range texts {
		if strings.TrimSpace(text) != "" {
			options = append(options, Option{Label: letter(i), Text: text})
		}
	}
	return options
}

// mixIn makes options of a right answer and its distractors. They are sorted, so their order cannot give the key away.
func (q *Question) mixIn(right string, distractors []string) {
	texts := slices.DeleteFunc(append(distractors, right), func(text string) bool { return text == "" })
	slices.SortFunc(texts, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	q.Options = lettered(texts)
	if q.Key = ""; right != "" {
		q.Key = letter(slices.Index(texts, right))
	}
}
