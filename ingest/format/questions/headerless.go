package questions

import (
	"iter"
	"slices"
	"strings"

	"procreason/ingest/format/table"
)

// fromHeaderless reads a table whose questions have their options inside, or in the next column.
// Its first rows tell which column holds what.
func fromHeaderless(t *table.Table) drafts {
	var sample []table.Row
	for row, err := range withoutTitles(t) {
		if err != nil {
			return failed(err)
		}
		if sample = append(sample, row); len(sample) == table.MaxTitleLines {
			break
		}
	}
	l, err := guessLayout(sample)
	if err != nil {
		return failed(err)
	}
	return func(yield func(Question, error) bool) {
		width := widthOf(sample)
		for row, err := range withoutTitles(t) {
			if err == nil && widthOf([]table.Row{row}) > max(width, l.key+1) {
				err = row.Errorf("ragged row: it has more cells than the rows above").WithHint("put a cell that holds the separator in double quotes")
			}
			if !yield(l.question(row), err) {
				return
			}
		}
	}
}

// withoutTitles drops rows of one or two cells above the first question of each sheet, unless they ask something or have a key.
func withoutTitles(t *table.Table) iter.Seq2[table.Row, error] {
	return func(yield func(table.Row, error) bool) {
		begun, titles := "", 0
		for row, err := range t.Rows {
			if err == nil && row.File != begun && titles < table.MaxTitleLines && isTitle(row) {
				titles++
				continue
			}
			if begun, titles = row.File, 0; !yield(row, err) {
				return
			}
		}
	}
}

func isTitle(row table.Row) bool {
	filled := slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return cell == "" })
	return len(filled) <= 2 && !slices.ContainsFunc(filled, func(cell string) bool { return len(cell) == 1 || strings.Contains(cell, "?") || hasOptions(cell) })
}

// widthOf returns the number of columns up to the last that holds anything.
func widthOf(rows []table.Row) int {
	width := 0
	for _, row := range rows {
		for i, cell := range row.Cells {
			if cell != "" {
				width = max(width, i+1)
			}
		}
	}
	return width
}

// guessLayout takes the column with marked options, the one whose cells name them, and the first as the ID. It passes over others.
func guessLayout(rows []table.Row) (layout, error) {
	const addHeader = "add a header such as: question, A, B, C, D, answer"
	l := layout{id: -1, key: -1, list: -1}
	if len(rows) == 0 {
		return l, nil
	}
	if l.stem = slices.IndexFunc(rows[0].Cells, hasOptions); l.stem < 0 {
		return l, rows[0].Errorf("the table has no header with a question column, and this row is not a question with marked options").WithHint(addHeader)
	}
	after := l.stem + 1
	if before, _ := splitOptions(rows[0].Cells[l.stem]); before == "" && l.stem > 0 {
		l.list, l.stem = l.stem, l.stem-1
	}
	var keys []int
	for column := range widthOf(rows) {
		if column != l.stem && column != l.list && l.holdsKeys(rows, column) {
			keys = append(keys, column)
		}
	}
	switch {
	case len(keys) == 1:
		l.key = keys[0]
	case len(keys) == 0 && widthOf(rows) <= after+1:
		l.key = after
	case len(keys) == 0:
		// Numbers may also be points or levels, so they are keys only right after the options.
		if l.key = after; !slices.ContainsFunc(rows, func(row table.Row) bool { return isNumber(plainLabel(row.Cell(after))) }) {
			return l, rows[0].Errorf("the table has no header, and no column after the question is plainly its key").WithHint(addHeader)
		}
	default:
		return l, rows[0].Errorf("the table has no header, and the key may be in column %d or %d", keys[0]+1, keys[1]+1).WithHint(addHeader)
	}
	if l.stem > 0 && l.key != 0 && isDistinct(rows, 0) {
		l.id = 0
	}
	return l, nil
}

// holdsKeys reports whether most of a column's filled cells are the letter or the words of an option.
func (l layout) holdsKeys(rows []table.Row, column int) bool {
	l.key = column
	balance := 0
	for _, row := range rows {
		if q := l.question(row); q.tidy() != nil || q.Key == "" {
			continue
		} else if found := q.keyReadings(); slices.Max(found[:]) >= 0 && !isNumber(plainLabel(q.Key)) {
			balance++
		} else {
			balance--
		}
	}
	return balance > 0
}

func isDistinct(rows []table.Row, column int) bool {
	seen := map[string]bool{}
	for _, row := range rows {
		seen[row.Cell(column)] = true
	}
	return len(seen) == len(rows)
}
