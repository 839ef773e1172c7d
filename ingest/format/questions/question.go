// Package questions reads questions from tables, JSON and plain-text quizzes.
//
// One rule holds for every reader: each line, column and field becomes a stem, an option, a key or a passage,
// or is a known extra such as feedback, or else it is reported.
package questions

import (
	"cmp"
	"slices"
	"strings"

	"procreason/ingest/english/happenings"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// The limits on the number of options, on the bytes of a question with its options and passage, and on the questions of a file.
const (
	minOptions   = 2
	MaxOptions   = 10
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
	ID   string
	Stem string
	// Passage is the text that the question is about, if it has one. It is evidence for this question alone.
	Passage string
	Options []Option
	// Key is the label of the right option, or "" if the file does not say.
	Key string
	// Solution is the answer that the file gives to a question without options.
	Solution string
	diag.Position
	// keyMayBeIndex says that a program wrote the key, so that it may count from 0.
	keyMayBeIndex bool
	// marked holds the options that are flagged as right, by a star, a tick or a field of their own.
	marked []string
}

// Option is one of a question's choices. Its label is a capital letter or a number.
type Option struct{ Label, Text string }

func (q *Question) errorf(format string, args ...any) *diag.Error {
	return diag.At(q.File, q.Line, format, args...)
}

// tidy cleans a question as a reader found it, and checks all but its key.
func (q *Question) tidy() error {
	length := len(q.Stem) + len(q.Passage) + len(q.Key)
	for _, option := range q.Options {
		length += len(option.Text)
	}
	if length > maxLength {
		return tooLong(q.Position)
	}
	q.ID, q.Stem, q.Key, q.Options = textfile.Squeeze(q.ID), textfile.Clean(q.Stem), textfile.Clean(q.Key), slices.Clone(q.Options)
	q.Passage, q.marked = textfile.Clean(q.Passage), slices.Clone(q.marked)
	if strings.Trim(q.Key, "_. ") == "" { // a blank for pupils to fill in
		q.Key = ""
	}
	if len(q.Options) == 0 {
		q.Stem, q.Options = splitOptions(q.Stem)
	}
	if len(q.Options) == 0 {
		q.offerVerdicts()
	}
	switch n := len(q.Options); {
	case q.Stem == "":
		return q.errorf("the question has no text")
	case n == 0:
		q.Solution, q.Key, q.marked = cmp.Or(q.Key, strings.Join(q.marked, "; ")), "", nil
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
	q.takeMarks()
	return nil
}

// offerVerdicts gives "True or false: ..." its two options, unless the file answers it in other words.
func (q *Question) offerVerdicts() {
	if _, marked := happenings.Claim(q.Stem); !marked || len(q.marked) > 0 {
		return
	}
	verdicts := happenings.Answers(q.Stem)
	key := slices.IndexFunc(verdicts, func(v string) bool { return strings.EqualFold(q.Key, v) || strings.EqualFold(q.Key, v[:1]) })
	if key >= 0 {
		q.Key = letter(key)
	}
	if key >= 0 || q.Key == "" {
		q.Options = []Option{{letter(0), verdicts[0]}, {letter(1), verdicts[1]}}
	}
}

// dropRepeatedMarkers takes off the markers that all options have kept in their own columns, as in "A. frost" under A.
func (q *Question) dropRepeatedMarkers() {
	bare := slices.Clone(q.Options)
	for i, option := range q.Options {
		if m, ok := markerAt(option.Text, 0); ok && m.place == placeOf(option.Label) && (!m.loose || m.style.first != '1') {
			bare[i].Text = m.option(option.Text[m.end:]).Text
		} else if bare[i].Text, ok = strings.CutPrefix(option.Text, option.Label+" "); !ok || isNumber(option.Label) {
			return
		}
		if bare[i].Text == "" {
			return
		}
	}
	if i := slices.IndexFunc(q.Options, func(o Option) bool { return o.Text == q.Key }); i >= 0 {
		q.Key = bare[i].Label
	}
	q.Options = bare
}

func letter(place int) string { return string(rune('A' + place)) }
