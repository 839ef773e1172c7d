// Package questions reads multiple-choice questions from tables, JSON and plain-text quizzes.
package questions

import (
	"slices"
	"strconv"
	"strings"

	"procreason/ingest/textfile"
	"procreason/query/diag"
)

// The limits on the number of options, and on the bytes of a question with its options.
const (
	MinOptions = 2
	MaxOptions = 8
	MaxLength  = 64 << 10
)

// Question is one question, with its text free of markup.
type Question struct {
	// ID is the file's own, or else the question's place in the file, counted from 1.
	ID      string
	Stem    string
	Options []Option
	// Key is the label of the right option, or "" if the file does not say.
	Key string
	diag.Position
}

// Option is one of a question's choices. Its label is a capital letter or a number.
type Option struct{ Label, Text string }

// Inline reads a question with its options in the text: "stem (A) ... (B) ...". It may have none.
func Inline(text string) (Question, error) {
	q := Question{ID: "1", Stem: text}
	err := q.finish()
	return q, err
}

func (q *Question) errorf(format string, args ...any) *diag.Error {
	return diag.At(q.File, q.Line, format, args...)
}

// finish cleans a question as a reader found it, checks it, and turns its key into a label.
func (q *Question) finish() error {
	length := len(q.Stem)
	for _, option := range q.Options {
		length += len(option.Text)
	}
	if length > MaxLength {
		return q.errorf("the question is longer than the limit of %d kB", MaxLength>>10)
	}
	q.Stem = textfile.Clean(q.Stem)
	if len(q.Options) == 0 {
		q.Stem, q.Options = splitOptions(q.Stem)
	}
	for i, option := range q.Options {
		option = Option{Label: plainLabel(option.Label), Text: textfile.Clean(option.Text)}
		if option.Text == "" {
			return q.errorf("option %s has no text", option.Label)
		}
		if slices.ContainsFunc(q.Options[:i], func(o Option) bool { return o.Label == option.Label }) {
			return q.errorf("two options are labelled %s", option.Label)
		}
		q.Options[i] = option
	}
	switch n := len(q.Options); {
	case q.Stem == "":
		return q.errorf("the question has no text")
	case n == 0:
		return nil
	case n < MinOptions || n > MaxOptions:
		return q.errorf("a question takes %d to %d options, and this one has %d", MinOptions, MaxOptions, n)
	}
	return q.resolveKey()
}

// resolveKey reads the key as a label, an option's text, a place in the list, or a label with its text.
func (q *Question) resolveKey() error {
	key := textfile.Clean(q.Key)
	if q.Key = ""; key == "" {
		return nil
	}
	label := plainLabel(key)
	found := slices.IndexFunc(q.Options, func(o Option) bool { return o.Label == label })
	if found < 0 {
		found = slices.IndexFunc(q.Options, func(o Option) bool { return o.Text == key })
		if found < 0 {
			found = slices.IndexFunc(q.Options, func(o Option) bool { return sameText(o.Text, key) })
		}
		place := placeOf(label)
		if place >= 0 && place < len(q.Options) {
			if found >= 0 && found != place {
				return q.errorf("the key %q may be the text of option %s or the place of option %s", key, q.Options[found].Label, q.Options[place].Label).
					WithHint("give the option's label as the key")
			}
			found = place
		}
	}
	if first, text, ok := strings.Cut(key, " "); ok && found < 0 {
		found = slices.IndexFunc(q.Options, func(o Option) bool {
			return o.Label == plainLabel(first) && sameText(o.Text, strings.TrimLeft(text, "-– "))
		})
	}
	if found < 0 {
		return q.errorf("the key %q names no option", key).
			WithHint("give one label (%s to %s), a number counted from 1, or the option's text", q.Options[0].Label, q.Options[len(q.Options)-1].Label)
	}
	q.Key = q.Options[found].Label
	return nil
}

func sameText(a, b string) bool {
	return strings.EqualFold(strings.TrimSuffix(a, "."), strings.TrimSuffix(b, "."))
}

// plainLabel turns "(b)" and "OPTION_B" into "B", and a spreadsheet's "2.0" into "2".
func plainLabel(label string) string {
	label = strings.ToUpper(label)
	for _, prefix := range []string{"OPTION", "CHOICE"} {
		label = strings.TrimPrefix(label, prefix)
	}
	return strings.Trim(strings.TrimSuffix(label, ".0"), "()[].:_ ")
}

// placeOf returns 0 for the labels A and 1, and so on, or -1.
func placeOf(label string) int {
	if len(label) == 1 && label[0] >= 'A' && label[0] <= 'Z' {
		return int(label[0] - 'A')
	}
	if n, err := strconv.Atoi(label); err == nil && n > 0 {
		return n - 1
	}
	return -1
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
