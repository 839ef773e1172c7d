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

// quiz reads numbered plain-text quizzes and Moodle's Aiken format.
type quiz struct {
	file      string
	questions []Question
	// The rest is about the last question. Open says that it may get more lines.
	open bool
	// inline says that its stem holds options.
	inline bool
	// keyBelow says that "Answer:" had its key on the next line.
	keyBelow bool
	// stray says that it holds what would be the next option of the question before it, and so is no mere heading.
	stray bool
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
	if len(z.questions) == 0 && slices.Contains(stemNames, strings.ToLower(line.text)) { // the header of a single column
		return nil
	}
	patterns, start := quizLines(), line.text[:min(len(line.text), lineStart)]
	if z.takeOption(line) {
		return z.joined(line)
	}
	if rest, ok := cutKeyHeading(line); ok && len(z.questions) > 0 {
		z.end()
		z.keys, line.text = newAnswerKey(z.file, z.questions), rest
		return z.keys.read(line)
	}
	if intro := patterns.answer.FindString(start); intro != "" || z.keyBelow {
		return z.takeKey(line, line.text[len(intro):])
	}
	if len(z.questions) > 0 && patterns.remark.MatchString(start) {
		next, beforeOption := leadingMarker(line.next)
		z.open = z.open && (len(z.markers) == 0 && !z.inline || beforeOption && next.style.first != '1' && next.place > 0)
		return nil
	}
	if number := patterns.number.FindStringSubmatch(start); number != nil && !z.isWrappedNumber(line, number[2], line.text[len(number[0]):]) {
		z.start(line, number[1]+number[2], line.text[len(number[0]):])
	} else if number != nil || z.continues(line) {
		z.wrap(line)
	} else {
		z.start(line, "", line.text)
	}
	return z.joined(line)
}

// takeKey ends the last question with what follows "Answer:".
func (z *quiz) takeKey(line quizLine, key string) error {
	if len(z.questions) == 0 || z.last().Key != "" {
		return diag.At(z.file, line.number, "this answer follows no question")
	}
	if first, rest, _ := strings.Cut(strings.TrimSpace(key), " "); quizLines().remark.MatchString(rest) { // as in "B PTS: 1"
		key = first
	}
	key = strings.TrimSpace(key)
	z.last().Key, z.open, z.keyBelow = key, false, key == "" && len(plainLabel(line.next)) == 1
	return nil
}

// joined takes note of a line that has joined the last question.
func (z *quiz) joined(line quizLine) error {
	if m, ok := leadingMarker(line.text); ok && len(z.questions) > 1 && m.place > 0 && m.place == len(z.questions[len(z.questions)-2].Options) {
		z.stray = true
	}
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

// shortLine is the length of a line that nothing would wrap.
const shortLine = 30

// isWrappedNumber reports whether a number that starts a line is out of turn, and only stands there because the line before was full.
func (z *quiz) isWrappedNumber(line quizLine, number, rest string) bool {
	if !z.open || line.afterGap || line.above <= shortLine {
		return false
	}
	id, idErr := strconv.Atoi(z.last().ID)
	n, err := strconv.Atoi(number)
	hasOwn := len(z.markers) > 0 || z.inline
	return idErr == nil && err == nil && n != id+1 && (!hasOwn || !hasOptions(rest) && !isFirstOption(line.next))
}

// continues reports whether an unmarked line goes on with the last stem or option.
func (z *quiz) continues(line quizLine) bool {
	next, beforeOption := leadingMarker(line.next)
	first, _ := utf8.DecodeRuneInString(line.text)
	switch {
	case !z.open:
		return false
	case len(z.markers) == 0 && !z.inline:
		return z.last().ID != "" || !line.afterGap
	case hasOptions(line.text):
		return z.last().ID != "" && len(z.markers) == 0 && !line.afterGap && line.above > shortLine
	case beforeOption && next.place == 0: // what looked like options in a numbered stem was a part of it
		return len(z.markers) == 0 && z.last().ID != ""
	case beforeOption && next.style.first != '1':
		return !line.afterGap
	}
	return !line.afterGap && (!unicode.IsUpper(first) || line.above > shortLine && (z.last().ID != "" || !strings.HasSuffix(line.text, "?")))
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
	q.Options = spreadOut(q.Options, z.markers)
	for i := range q.Options {
		q.Options[i].Text = strings.TrimRight(q.Options[i].Text, " ,;")
	}
	if !z.stray && q.ID == "" && len(q.Options) == 0 && q.Key == "" && !strings.HasSuffix(q.Stem, "?") && !hasOptions(q.Stem) {
		z.questions = z.questions[:len(z.questions)-1]
	}
}
