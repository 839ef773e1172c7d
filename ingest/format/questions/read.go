package questions

import (
	"iter"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"procreason/ingest/format/table"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// drafts yields questions as a format holds them, before they are cleaned and checked.
type drafts = iter.Seq2[Question, error]

// Parse yields the questions of a file, whose format it tells from the content. It ends with the first error.
// After the last question, warn is told of whatever was not accounted for. It may be nil.
func Parse(name string, data []byte, warn func(message string)) iter.Seq2[Question, error] {
	return func(yield func(Question, error) bool) {
		notes, count, anyKey := &report{}, 0, false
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

func draftsOf(name string, data []byte, notes *report) drafts {
	if textfile.IsWorkbook(data) {
		t, err := table.FromWorkbook(name, data, isHeader)
		if err != nil {
			return failed(err)
		}
		if notes != nil {
			notes.skipped = t.Skipped()
		}
		return fromTable(t, notes)
	}
	file, err := textfile.Decode(name, data)
	extension := strings.ToLower(filepath.Ext(name))
	switch file = file.Unfenced(); {
	case err != nil:
		return failed(err)
	case isJSON(file.Text) || slices.Contains([]string{".json", ".jsonl"}, extension):
		return fromJSON(file, notes)
	case table.HasHeader(file, isHeader) && !hasQuizAboveHeader(file), slices.Contains([]string{".tsv", ".csv"}, extension), startsWithTabbedQuestion(file), hasOptionColumns(file):
		return fromTable(table.FromText(file, isHeader), notes)
	}
	if format := otherQuizFormat(file); format != "" {
		return failed(diag.At(name, 0, "questions cannot be read from %s", format).WithHint("export them as Aiken, CSV or plain text"))
	}
	return fromText(file, notes)
}

// hasQuizAboveHeader reports whether the table in a text is only a part of a quiz, such as its answer key.
func hasQuizAboveHeader(file textfile.File) bool {
	header := table.FromText(file, isHeader).Line
	for number, text := range file.Lines {
		if number >= header {
			break
		}
		if l := readLine(text); l.box || l.kind == markerLine && l.marker.place == 1 {
			return true
		}
	}
	return false
}

// hasOptionColumns reports whether a text is a table without a header: rows of one width, with a column for each option and one for the key.
func hasOptionColumns(file textfile.File) bool {
	rows, err := sampleOf(table.FromText(file, func(table.Header) bool { return false }))
	if err != nil || len(rows) == 0 || slices.ContainsFunc(rows, func(row table.Row) bool { return len(row.Cells) != len(rows[0].Cells) }) {
		return false
	}
	columns, err := guessColumns(rows)
	has := func(p part) bool { return slices.ContainsFunc(columns, func(c column) bool { return c.part == p }) }
	return err == nil && has(optionPart) && has(keyPart)
}

// otherQuizFormat names the formats that quiz tools export and that are not read, or returns "".
func otherQuizFormat(file textfile.File) string {
	first := strings.ToLower(file.FirstStatement())
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(first, prefix) })
	}
	switch {
	case starts("<?xml", "<quiz"):
		return "XML, such as Moodle XML or QTI"
	case starts("<!doctype html", "<html"):
		return "a web page"
	case starts("::", "$category:", "// question:"), strings.EqualFold(filepath.Ext(file.Name), ".gift"):
		return "Moodle's GIFT format"
	}
	return ""
}

// failed yields an error, or nothing if that is nil.
func failed(err error) drafts {
	return func(yield func(Question, error) bool) {
		if err != nil {
			yield(Question{}, err)
		}
	}
}

func isJSON(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(strings.TrimLeft(text, "[ \t\n"), "{") || text == "[]"
}

// startsWithTabbedQuestion tells a table without a header from a quiz that has tabs after its numbers.
func startsWithTabbedQuestion(file textfile.File) bool {
	for number, line := range file.Lines {
		if number > table.MaxTitleLines {
			break
		}
		cells := strings.Split(strings.TrimSpace(line[:min(len(line), maxLength)]), "\t")
		for i, cell := range cells[:len(cells)-1] {
			// In a quiz, tabs may also stand between the options of a line.
			if stem, options := splitOptions(cell); stem != "" && options != nil && !startsWithMarker(cells[i+1]) {
				return true
			}
		}
	}
	return false
}

func startsWithMarker(text string) bool {
	m, ok := markerAt(text, 0)
	return ok && m.place > 1 && m.end < len(text)
}
