package questions

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"procreason/ingest/table"
)

// The names that a column, or a field of JSON, may have. Earlier ones win.
var (
	stemNames    = []string{"question", "stem", "question_text", "question_stem", "questiontext", "prompt", "questions"}
	idNames      = []string{"id", "question_id", "questionid", "qid", "number", "no", "question_number", "item"}
	optionsNames = []string{"options", "choices", "answers", "answer_choices", "answer_options"}
	keyNames     = []string{
		"answerkey", "answer_key", "key", "correct_answer", "correctanswer", "correct", "correct_option", "correct_choice",
		"right_answer", "answer", "ans", "solution",
	}
)

// IsHeader reports whether a row names the columns of a table of questions.
func IsHeader(h table.Header) bool {
	return h.Has(stemNames...) && (len(h) > 1 || h[0] != "questions")
}

// layout says which column holds what. A missing column is -1.
type layout struct {
	id, stem, key, list int
	options             []optionColumn
	distractors         []int
}

type optionColumn struct{ place, column int }

func layoutOf(h table.Header) layout {
	l := layout{id: h.Column(idNames...), stem: h.Column(stemNames...), key: h.Column(keyNames...), list: h.Column(optionsNames...)}
	for column, name := range h {
		if strings.HasPrefix(name, "distractor") || strings.HasPrefix(name, "incorrect") || strings.HasPrefix(name, "wrong") {
			l.distractors = append(l.distractors, column)
			continue
		}
		for _, prefix := range []string{"option", "choice", "answer", "opt", "ans"} {
			name = strings.TrimPrefix(name, prefix)
		}
		if place := placeOf(plainLabel(name)); place >= 0 && place < 2*MaxOptions {
			l.options = append(l.options, optionColumn{place, column})
		}
	}
	slices.SortFunc(l.options, func(a, b optionColumn) int { return cmp.Compare(a.place, b.place) })
	return l
}

// question reads a row. Columns of single options win over a list, as the paper's files need.
func (l layout) question(row table.Row) Question {
	q := Question{ID: row.Cell(l.id), Stem: row.Cell(l.stem), Key: row.Cell(l.key), Position: row.Position}
	for _, option := range l.options {
		if text := row.Cell(option.column); text != "" {
			q.Options = append(q.Options, Option{Label: letter(option.place), Text: text})
		}
	}
	switch {
	case len(q.Options) > 0:
	case len(l.distractors) > 0:
		var distractors []string
		for _, column := range l.distractors {
			distractors = append(distractors, row.Cell(column))
		}
		q.mixIn(q.Key, distractors)
	default:
		q.Options = listedOptions(row.Cell(l.list))
	}
	return q
}

// listedOptions reads options that share one cell: marked, as a JSON list, or between separators.
func listedOptions(cell string) []Option {
	if before, options := splitOptions(cell); options != nil && before == "" {
		return options
	}
	var texts []string
	if json.Unmarshal([]byte(cell), &texts) == nil {
		return lettered(texts)
	}
	for _, separator := range []string{"|", ";", ","} {
		if strings.Contains(cell, separator) {
			return lettered(strings.Split(cell, separator))
		}
	}
	return lettered([]string{cell})
}

func fromTable(t *table.Table, err error) drafts {
	if err != nil {
		return failed(err)
	}
	return func(yield func(Question, error) bool) {
		l, rows := layoutOf(t.Header), t.Rows
		if t.Header == nil {
			rows = withoutTitle(rows)
		}
		for _, row := range rows {
			var q Question
			var err error
			if t.Header == nil {
				q, err = headerless(row)
			} else {
				q = l.question(row)
			}
			if !yield(q, err) {
				return
			}
		}
	}
}

func filledCells(row table.Row) []string {
	return slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return cell == "" })
}

// withoutTitle drops lone cells above the first question, unless they ask something.
func withoutTitle(rows []table.Row) []table.Row {
	for i, row := range rows[:min(len(rows), table.MaxTitleLines)] {
		cells := filledCells(row)
		if len(cells) > 1 || strings.Contains(cells[0], "?") || hasOptions(cells[0]) {
			return rows[i:]
		}
	}
	return rows
}

func hasOptions(text string) bool {
	_, options := splitOptions(text)
	return options != nil
}

// headerless reads a row of a question with its options inside, perhaps after an ID and before a key.
func headerless(row table.Row) (Question, error) {
	q := Question{Position: row.Position}
	cells := filledCells(row)
	at := slices.IndexFunc(cells, hasOptions)
	if at < 0 || at > 1 || len(cells) > at+2 {
		return q, row.Errorf("the table has no header with a question column, and this row is not a question with marked options and a key").
			WithHint("add a header such as: question, A, B, C, D, answer")
	}
	q.Stem = cells[at]
	if before, _ := splitOptions(q.Stem); at == 1 && before == "" {
		q.Stem = cells[0] + " " + q.Stem
	} else if at == 1 && len(cells) == 2 && len(plainLabel(cells[0])) == 1 && unicode.IsLetter(rune(plainLabel(cells[0])[0])) {
		q.Key = cells[0]
	} else if at == 1 {
		q.ID = cells[0]
	}
	if at+1 < len(cells) {
		q.Key = cells[at+1]
	}
	return q, nil
}
