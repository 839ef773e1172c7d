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
// skip, unless it is nil, is told of the sheets of a workbook that are passed over.
func Parse(name string, data []byte, skip func(sheets []string)) iter.Seq2[Question, error] {
	return func(yield func(Question, error) bool) {
		all, count := draftsOf(name, data, skip), 0
		habit := sync.OnceValue(func() keyHabit { return habitOf(all) })
		for q, err := range all {
			if count++; q.ID == "" {
				q.ID = strconv.Itoa(count)
			}
			if err == nil {
				err = q.tidy()
			}
			switch {
			case err != nil:
			case count > maxQuestions:
				err = tooMany(q.Position)
			case len(q.Options) == 0:
				err = q.errorf("the question has no options").WithHint("mark them as (A), A., a) or 1., or give each a column named A, B, ...")
			default:
				err = q.resolveKey(habit)
			}
			if !yield(q, err) || err != nil {
				return
			}
		}
		if count == 0 {
			yield(Question{}, diag.At(name, 0, "the file holds no questions").
				WithHint("give a table, JSON, a numbered quiz or Aiken; mark options as (A), A., a) or 1."))
		}
	}
}

// IsQuiz reports whether a file is a JSON file of questions, or a text that is mostly questions with keys.
func IsQuiz(file textfile.File) bool {
	length, json := 0, isJSON(file.Unfenced().Text)
	if !json && !startsWithQuestion(file) {
		return false
	}
	for q, err := range Parse(file.Name, []byte(file.Text), nil) {
		if err != nil || q.Key == "" && !json {
			return false
		}
		length += len(q.Stem)
		for _, option := range q.Options {
			length += len(option.Text)
		}
	}
	return json || 2*length > len(file.Text)
}

// startsWithQuestion spares a long book from being read to its end as a quiz.
func startsWithQuestion(file textfile.File) bool {
	start := file.Text
	if len(start) > 2*maxLength {
		start = start[:strings.LastIndexByte(start[:2*maxLength], '\n')+1]
	}
	for _, err := range Parse(file.Name, []byte(start), nil) {
		return err == nil
	}
	return false
}

func draftsOf(name string, data []byte, skip func(sheets []string)) drafts {
	if textfile.IsWorkbook(data) {
		t, err := table.FromWorkbook(name, data, isHeader)
		if err != nil {
			return failed(err)
		}
		if skip != nil {
			skip(t.Skipped())
		}
		return fromTable(t)
	}
	file, err := textfile.Decode(name, data)
	extension := strings.ToLower(filepath.Ext(name))
	switch file = file.Unfenced(); {
	case err != nil:
		return failed(err)
	case isJSON(file.Text) || slices.Contains([]string{".json", ".jsonl"}, extension):
		return fromJSON(file)
	case table.HasHeader(file, isHeader), slices.Contains([]string{".tsv", ".csv"}, extension), startsWithTabbedQuestion(file):
		return fromTable(table.FromText(file, isHeader))
	}
	if format := otherQuizFormat(file); format != "" {
		return failed(diag.At(name, 0, "questions cannot be read from %s", format).WithHint("export them as Aiken, CSV or plain text"))
	}
	return fromQuiz(file)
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

func failed(err error) drafts {
	return func(yield func(Question, error) bool) { yield(Question{}, err) }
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
