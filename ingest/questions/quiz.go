package questions

import (
	"iter"
	"regexp"
	"strings"
	"sync"

	"procreason/ingest/textfile"
	"procreason/query/diag"
)

var quizLines = sync.OnceValue(func() (patterns struct{ number, answer, remark, cramped *regexp.Regexp }) {
	patterns.number = regexp.MustCompile(`^(?i:(?:question|q)[ .#]{0,2}(\d{1,7})(?: ?[.):–-]|$| )|\(?(\d{1,7})(?:\.?\)|[.:](?: |$)))`)
	patterns.answer = regexp.MustCompile(`(?i)^(?:(?:the )?(?:correct |right )?(?:answer|ans\.?|key|solution)(?: is)? ?(?:[:=]|[–-] )|correct(?: option| choice)? ?:|ans\. |the (?:correct )?answer is )`)
	patterns.remark = regexp.MustCompile(`(?i)^(?:explanation|feedback|rationale|points?|pts|marks?|hint|difficulty|topic|source) ?:`)
	patterns.cramped = regexp.MustCompile(`^(?:\d{1,7}\.\pL|\*?[A-Ha-h]\.[\pL\d][^.])`)
	return patterns
})

// lineStart is how much of a line says what kind of line it is.
const lineStart = 40

type quizLine struct {
	number int
	text   string
	// afterGap says that an empty line stands before this one, and next is the text after it.
	afterGap bool
	next     string
}

// linesOf yields the lines that hold anything, less Markdown's bold type, bullets and heading marks.
func linesOf(file textfile.File) iter.Seq[quizLine] {
	return func(yield func(quizLine) bool) {
		var held quizLine
		afterGap := false
		for number, text := range file.Lines {
			if text = plainLine(text); text != "" {
				if held.next = text; held.number > 0 && !yield(held) {
					return
				}
				held = quizLine{number: number, text: text, afterGap: afterGap}
			}
			afterGap = text == ""
		}
		if held.number > 0 {
			yield(held)
		}
	}
}

func plainLine(text string) string {
	if len(text) > 2*maxLength {
		return text // to be refused as it is
	}
	if text = textfile.Tidy(text); strings.Trim(text, "-=*~ ") == "" {
		return ""
	}
	if strings.Count(text, "**")%2 == 0 {
		text = strings.ReplaceAll(text, "**", "")
	}
	if mark, rest, ok := strings.Cut(text, " "); ok && (mark == "-" || mark == "•" || strings.Trim(mark, "#") == "") {
		text = rest
	}
	if dot := strings.IndexByte(text[:min(len(text), 8)], '.'); dot > 0 && quizLines().cramped.MatchString(text) {
		text = text[:dot+1] + " " + text[dot+1:]
	}
	return text
}

// quiz reads numbered plain-text quizzes and Moodle's Aiken format.
type quiz struct {
	file      string
	questions []Question
	// The rest is about the last question. Open says that it may get more lines.
	open bool
	// inline says that its stem holds options, and spaced that empty lines stand between its options.
	inline, spaced bool
	// markers holds the one that starts each line of options.
	markers []marker
	// wrapped holds the lines that go on from the stem or the last option, and length the size of all its lines.
	wrapped []string
	length  int
	// keys is set from the heading of the answer key on.
	keys *answerKey
}

func fromQuiz(file textfile.File) drafts {
	z := quiz{file: file.Name}
	for line := range linesOf(file) {
		if err := z.take(line); err != nil {
			return failed(err)
		}
	}
	if z.keys == nil {
		z.end()
	}
	return func(yield func(Question, error) bool) {
		for _, q := range z.questions {
			if !yield(q, nil) {
				return
			}
		}
	}
}

func (z *quiz) last() *Question { return &z.questions[len(z.questions)-1] }

func (z *quiz) take(line quizLine) error {
	if len(line.text) > maxLength {
		return tooLong(diag.Position{File: z.file, Line: line.number})
	}
	if z.keys != nil {
		return z.keys.read(line)
	}
	patterns, start := quizLines(), line.text[:min(len(line.text), lineStart)]
	if z.takeOption(line) {
		return z.count(line)
	}
	if rest, ok := cutKeyHeading(line); ok && len(z.questions) > 0 {
		z.end()
		z.keys, line.text = newAnswerKey(z.file, z.questions), rest
		return z.keys.read(line)
	}
	if intro := patterns.answer.FindString(start); intro != "" {
		if len(z.questions) == 0 || z.last().Key != "" {
			return diag.At(z.file, line.number, "this answer follows no question")
		}
		z.last().Key, z.open = line.text[len(intro):], false
		return nil
	}
	if len(z.questions) > 0 && patterns.remark.MatchString(start) {
		z.open = z.open && len(z.markers) == 0 && !z.inline
		return nil
	}
	if number := patterns.number.FindStringSubmatch(start); number != nil {
		z.start(line, number[1]+number[2], line.text[len(number[0]):])
	} else if z.continues(line) {
		z.wrap(line)
	} else {
		z.start(line, "", line.text)
	}
	return z.count(line)
}

// count checks the limits after a line has joined the last question.
func (z *quiz) count(line quizLine) error {
	if z.length += len(line.text); z.length > maxLength {
		return tooLong(z.last().Position)
	}
	if len(z.questions) > maxQuestions {
		return tooMany(z.last().Position)
	}
	return nil
}

// wrap notes a line that goes on with the last stem or option.
func (z *quiz) wrap(line quizLine) {
	z.inline = z.inline || len(z.markers) == 0 && hasOptions(z.stemLine()+" "+line.text)
	z.wrapped = append(z.wrapped, line.text)
}

// stemLine returns the latest line of a stem that has no options under it yet.
func (z *quiz) stemLine() string {
	if n := len(z.wrapped); n > 0 {
		return z.wrapped[n-1]
	}
	return z.last().Stem
}

// continues reports whether an unmarked line goes on with the last stem or option.
func (z *quiz) continues(line quizLine) bool {
	switch {
	case !z.open:
		return false
	case len(z.markers) > 0 || z.inline:
		return !line.afterGap && !isFirstOption(line.next) && !hasOptions(line.text) && !strings.HasSuffix(line.text, "?")
	}
	return z.last().ID != "" || !line.afterGap
}

func (z *quiz) start(line quizLine, id, stem string) {
	z.end()
	q := Question{ID: id, Stem: stem, Position: diag.Position{File: z.file, Line: line.number}}
	*z = quiz{file: z.file, questions: append(z.questions, q), open: true, inline: hasOptions(stem)}
}

// unwrap adds the wrapped lines to the stem or option that they go on from.
func (z *quiz) unwrap() {
	text := &z.last().Stem
	if options := z.last().Options; len(options) > 0 {
		text = &options[len(options)-1].Text
	}
	*text, z.wrapped = strings.Join(append([]string{*text}, z.wrapped...), " "), nil
}

// end completes the last question. It drops a title or an instruction: no number, options, key or question mark.
func (z *quiz) end() {
	if len(z.questions) == 0 {
		return
	}
	z.unwrap()
	q := z.last()
	if q.Options = spreadOut(q.Options, z.markers); q.ID == "" && len(q.Options) == 0 && q.Key == "" && !strings.HasSuffix(q.Stem, "?") && !hasOptions(q.Stem) {
		z.questions = z.questions[:len(z.questions)-1]
	}
}
