package questions

import (
	"iter"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"procreason/ingest/table"
	"procreason/ingest/textfile"
	"procreason/query/diag"
)

// drafts yields questions as a format holds them, before they are cleaned and checked.
type drafts = iter.Seq2[Question, error]

// Read yields the questions of a file, whose format it tells from the content. It ends with the first error.
func Read(path string) iter.Seq2[Question, error] {
	return func(yield func(Question, error) bool) {
		data, err := textfile.Bytes(path)
		if err != nil {
			yield(Question{}, err)
			return
		}
		Parse(textfile.Name(path), data)(yield)
	}
}

// Parse is Read for a file that is already in memory.
func Parse(name string, data []byte) iter.Seq2[Question, error] {
	return func(yield func(Question, error) bool) {
		count := 0
		for q, err := range draftsOf(name, data) {
			if count++; q.ID == "" {
				q.ID = strconv.Itoa(count)
			}
			if err == nil {
				err = q.finish()
			}
			if err == nil && len(q.Options) == 0 {
				err = q.errorf("the question has no options").WithHint("mark them as (A), A., a) or 1., or give each a column named A, B, ...")
			}
			if !yield(q, err) || err != nil {
				return
			}
		}
		if count == 0 {
			yield(Question{}, diag.At(name, 0, "the file holds no questions"))
		}
	}
}

// IsQuiz reports whether a file is a JSON file of questions, or a text that is mostly questions with keys.
func IsQuiz(file textfile.File) bool {
	length, json := 0, isJSON(file.Text)
	for q, err := range Parse(file.Name, []byte(file.Text)) {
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

func draftsOf(name string, data []byte) drafts {
	if textfile.IsWorkbook(data) {
		return fromTable(table.FromWorkbook(name, data, IsHeader))
	}
	file, err := textfile.Decode(name, data)
	extension := strings.ToLower(filepath.Ext(name))
	switch {
	case err != nil:
		return failed(err)
	case isJSON(file.Text) || slices.Contains([]string{".json", ".jsonl"}, extension):
		return fromJSON(file)
	case table.HasHeader(file, IsHeader), slices.Contains([]string{".tsv", ".csv"}, extension), startsWithTabbedQuestion(file):
		return fromTable(table.FromText(file, IsHeader))
	}
	return fromQuiz(file)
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
		cells := strings.Split(line[:min(len(line), MaxLength)], "\t")
		for _, cell := range cells[:len(cells)-1] {
			if stem, options := splitOptions(cell); stem != "" && options != nil {
				return true
			}
		}
	}
	return false
}
