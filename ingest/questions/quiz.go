package questions

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"procreason/ingest/textfile"
	"procreason/query/diag"
)

var quizLines = sync.OnceValue(func() (patterns struct{ number, answer, remark, keyHeading, keyEntry *regexp.Regexp }) {
	patterns.number = regexp.MustCompile(`^(?i:(?:question|q) ?(\d{1,7})(?:[.):]|$| )|\(?(\d{1,7})(?:\)|[.:](?: |$))) ?`)
	patterns.answer = regexp.MustCompile(`(?i)^(?:(?:correct |right )?(?:answer|ans\.?|key)|correct) ?[:=–-] ?(.*)`)
	patterns.remark = regexp.MustCompile(`(?i)^(?:explanation|feedback|rationale|points?|hint) ?:`)
	patterns.keyHeading = regexp.MustCompile(`(?i)^(?:answer key|answers|key|solutions):?$`)
	patterns.keyEntry = regexp.MustCompile(`(?:^|[ ,;])(\d{1,7}) ?[.):-] ?`)
	return patterns
})

type quizLine struct {
	number int
	text   string
	// afterGap says that an empty line stands before this one.
	afterGap bool
}

// quiz reads numbered plain-text quizzes and Moodle's Aiken format.
type quiz struct {
	file      string
	questions []Question
	// open says that the last question may get more lines, and style is how its options are marked.
	open  bool
	style style
}

func fromQuiz(file textfile.File) drafts {
	var lines []quizLine
	afterGap := false
	for number, text := range file.Lines {
		if text = textfile.Tidy(text); text != "" {
			lines = append(lines, quizLine{number, text, afterGap})
		}
		afterGap = text == ""
	}
	z := quiz{file: file.Name}
	if err := z.read(lines); err != nil {
		return failed(err)
	}
	return func(yield func(Question, error) bool) {
		for _, q := range z.questions {
			if !yield(q, nil) {
				return
			}
		}
	}
}

func (z *quiz) read(lines []quizLine) error {
	patterns := quizLines()
	for i, line := range lines {
		next := ""
		if i+1 < len(lines) {
			next = lines[i+1].text
		}
		if z.takeOption(line, next) {
			continue
		}
		if len(z.questions) > 0 && patterns.keyHeading.MatchString(line.text) {
			return z.readKeys(lines[i+1:])
		}
		if answer := patterns.answer.FindStringSubmatch(line.text); answer != nil {
			if len(z.questions) == 0 || z.last().Key != "" && !z.open {
				return diag.At(z.file, line.number, "this answer follows no question")
			}
			z.last().Key, z.open = answer[1], false
		} else if len(z.questions) > 0 && patterns.remark.MatchString(line.text) {
			z.open = false
		} else if number := patterns.number.FindStringSubmatch(line.text); number != nil {
			z.start(line, number[1]+number[2], line.text[len(number[0]):])
		} else {
			z.takeText(line, next)
		}
		if len(z.last().Stem) > MaxLength {
			break // the question is refused when it is checked
		}
	}
	if len(z.questions) > 1 && z.endsInHeading() {
		z.questions = z.questions[:len(z.questions)-1]
	}
	return nil
}

func (z *quiz) last() *Question { return &z.questions[len(z.questions)-1] }

// endsInHeading reports whether the last entry is a title or an instruction: no number, options, key or question mark.
func (z *quiz) endsInHeading() bool {
	q := z.last()
	return q.ID == "" && len(q.Options) == 0 && q.Key == "" && !strings.HasSuffix(q.Stem, "?") && !hasOptions(q.Stem)
}

func (z *quiz) start(line quizLine, id, stem string) {
	if len(z.questions) > 0 && z.endsInHeading() {
		z.questions = z.questions[:len(z.questions)-1]
	}
	z.questions = append(z.questions, Question{ID: id, Stem: stem, Position: diag.Position{File: z.file, Line: line.number}})
	z.open = true
}

// takeText adds an unmarked line to the stem or option that it continues, or starts a question with it.
func (z *quiz) takeText(line quizLine, next string) {
	if !z.open {
		z.start(line, "", line.text)
		return
	}
	q := z.last()
	switch n := len(q.Options); {
	case n == 0 && (q.ID != "" || !line.afterGap) && !hasOptions(q.Stem):
		q.Stem += " " + line.text
	case n > 0 && !line.afterGap && !isFirstOption(next) && len(q.Options[n-1].Text) <= MaxLength:
		q.Options[n-1].Text += " " + line.text
	default:
		z.start(line, "", line.text)
	}
}

// optionMarker reads the marker that starts a line, after any bullet. A star marks the right option.
func optionMarker(line string) (m marker, text string, starred, ok bool) {
	line = strings.TrimPrefix(line, "- ")
	bare := strings.TrimSpace(strings.Trim(line, "*"))
	if m, ok = markerAt(bare, 0); !ok {
		return m, "", false, false
	}
	return m, strings.TrimSpace(bare[m.end:]), bare != line && !strings.HasPrefix(line, "* ") && strings.Count(line, "*") == 1, true
}

func isFirstOption(line string) bool {
	m, _, _, ok := optionMarker(line)
	return ok && m.place == 0
}

// takeOption adds the options on a line to the open question, if they are its next ones.
func (z *quiz) takeOption(line quizLine, next string) bool {
	m, text, starred, ok := optionMarker(line.text)
	if !ok || !z.open {
		return false
	}
	q := z.last()
	if m.style.first == '1' {
		// A number starts a question if it is out of turn, or if a first option follows it.
		startsQuestion := isFirstOption(next) && (m.place == 0 || q.ID == "" || q.ID == strconv.Itoa(m.place) && line.afterGap || strings.HasSuffix(text, "?") || next[0] == '1')
		inTurn := m.place == len(q.Options) && (m.place == 0 || m.style == z.style)
		if !inTurn || startsQuestion || hasOptions(text) || m.place == 0 && q.ID == "" && !strings.HasPrefix(strings.TrimLeft(next, "(*"), "2") {
			return false
		}
	} else if m.place == 0 && len(q.Options) > 0 && z.style.first == '1' {
		// The numbered lines were a list in the stem.
		for _, item := range q.Options {
			q.Stem += " (" + item.Label + ") " + item.Text
		}
		q.Options = nil
	}
	z.style = m.style
	for _, option := range optionsOnLine(m, text) {
		if len(q.Options) <= 2*MaxOptions {
			q.Options = append(q.Options, option)
		}
	}
	if starred {
		q.markRight(m.label())
	}
	return true
}

// optionsOnLine returns the option that a marker starts, and those that share its line.
func optionsOnLine(first marker, text string) []Option {
	options := []Option{{Label: first.label(), Text: text}}
	for i, from := 1, 0; i < len(text); i++ {
		m, ok := markerAt(text, i)
		if ok && m.style == first.style && m.place == first.place+len(options) && !isEmpty(text[m.end:]) && !onlyNames(text, []marker{m}) {
			options[len(options)-1].Text = text[from:i]
			options = append(options, Option{Label: m.label(), Text: text[m.end:]})
			from = m.end
		}
	}
	return options
}

// readKeys reads a list of answers at the end of a quiz, such as "1. B  2. D".
func (z *quiz) readKeys(lines []quizLine) error {
	byNumber := map[string]int{}
	for i, q := range slices.Backward(z.questions) {
		byNumber[q.ID] = i
	}
	for _, line := range lines {
		entries := quizLines().keyEntry.FindAllStringSubmatchIndex(line.text, -1)
		if entries == nil {
			return diag.At(z.file, line.number, `expected a question's number and its answer, such as "1. B"`)
		}
		for i, entry := range entries {
			end := len(line.text)
			if i+1 < len(entries) {
				end = entries[i+1][0]
			}
			number := line.text[entry[2]:entry[3]]
			at, ok := byNumber[number]
			if !ok {
				return diag.At(z.file, line.number, "there is no question %s for this answer", number)
			}
			z.questions[at].Key = strings.Trim(line.text[entry[1]:end], " ,;")
		}
	}
	return nil
}
