package questions

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"procreason/ingest/format/table"
)

// fromHeaderless reads a table without a header. Its first rows tell which column holds what.
func fromHeaderless(t *table.Table, report *report) drafts {
	rows, err := sampleOf(t)
	if err != nil || len(rows) == 0 {
		return failed(err)
	}
	columns, err := guessColumns(rows)
	if err != nil {
		return failed(err)
	}
	return fromRows(func(yield func(table.Row, error) bool) {
		for row, err := range withoutTitles(t) {
			if err == nil && widthOf([]table.Row{row}) > len(columns) {
				err = row.Errorf("ragged row: it has more cells than the rows above").WithHint("put a cell that holds the separator in double quotes")
			}
			if !yield(row, err) {
				return
			}
		}
	}, columns, report)
}

func sampleOf(t *table.Table) (rows []table.Row, err error) {
	for row, err := range withoutTitles(t) {
		if err != nil {
			return nil, err
		}
		if rows = append(rows, row); len(rows) == table.MaxTitleLines {
			break
		}
	}
	return rows, nil
}

func columnNumber(i int) string { return fmt.Sprint("column ", i+1) }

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

const addHeader = "add a header such as: question, A, B, C, D, answer"

// guessColumns finds the stem and the options, then the column whose cells name options, and takes a first column as the ID.
func guessColumns(rows []table.Row) ([]column, error) {
	columns := make([]column, widthOf(rows))
	for i := range columns {
		columns[i].name = columnNumber(i)
	}
	stem := slices.IndexFunc(rows[0].Cells, hasOptions)
	var err error
	if stem >= 0 {
		stem, err = placeMarked(rows, columns, stem)
		// The key may be filled in only further down.
		if last := columns[len(columns)-1]; last.part == stemPart || last.part == listPart {
			columns = append(columns, column{columnNumber(len(columns)), meaning{part: keyPart}})
		}
	} else {
		stem, err = placeSpread(rows, columns)
	}
	if stem > 0 && columns[0].part == unknownPart && isDistinct(rows, 0) {
		columns[0].part = idPart
	}
	return columns, err
}

// placeMarked lays out a table whose options are marked, and stand in the question's cell or in the next. It returns the stem's column.
func placeMarked(rows []table.Row, columns []column, marked int) (stem int, err error) {
	stem = marked
	if before, _ := splitOptions(rows[0].Cells[marked]); before == "" && marked > 0 {
		stem, columns[marked].part = marked-1, listPart
	}
	columns[stem].part = stemPart
	var keys []int
	for i := range columns {
		if columns[i].part == unknownPart && holdsKeys(rows, columns, i) {
			keys = append(keys, i)
		}
	}
	switch after := marked + 1; {
	case len(keys) > 1:
		return stem, rows[0].Errorf("the table has no header, and the key may be in column %d or %d", keys[0]+1, keys[1]+1).WithHint(addHeader)
	case len(keys) == 1:
		columns[keys[0]].part = keyPart
	case after == len(columns):
	// Numbers may also be points or levels, so they are keys only right after the options.
	case after+1 == len(columns) || slices.ContainsFunc(rows, func(row table.Row) bool { return isNumber(plainLabel(row.Cell(after))) }):
		columns[after].part = keyPart
	default:
		return stem, rows[0].Errorf("the table has no header, and no column after the question is plainly its key").WithHint(addHeader)
	}
	return stem, nil
}

// placeSpread lays out a table with a column for each option, as MMLU's files are. The key follows the options or leads them.
func placeSpread(rows []table.Row, columns []column) (stem int, err error) {
	if stem = slices.IndexFunc(rows[0].Cells, asks); stem < 0 {
		stem = slices.IndexFunc(rows[0].Cells, func(cell string) bool { return strings.Count(cell, " ") >= 2 })
	}
	// lay makes options of the columns from first up to end.
	lay := func(first, end int) bool {
		for i := range columns {
			if columns[i].meaning = (meaning{}); i >= first && i < end {
				columns[i].meaning = meaning{part: optionPart, label: letter(i - first)}
			}
		}
		columns[stem].part = stemPart
		return end-first >= minOptions && end-first <= MaxOptions
	}
	for key := min(len(columns)-1, stem+1+MaxOptions); stem >= 0 && key >= 0; key-- {
		first, end := stem+1, key
		if key <= stem+1 {
			first, end = max(stem, key)+1, len(columns)
		}
		if key != stem && lay(first, end) && (holdsKeys(rows, columns, key) || key == len(columns)-1 && holdsPlaces(rows, key, end-first)) {
			columns[key].meaning = meaning{part: keyPart, index: slices.ContainsFunc(rows, func(row table.Row) bool { return row.Cell(key) == "0" })}
			return stem, nil
		}
	}
	if stem >= 0 && asks(rows[0].Cells[stem]) && lay(stem+1, len(columns)) {
		return stem, nil
	}
	return stem, rows[0].Errorf("the table has no header with a question column, and this row is not a question with its options").WithHint(addHeader)
}

// holdsKeys reports whether most of a column's filled cells are the letter or the words of an option.
func holdsKeys(rows []table.Row, columns []column, key int) bool {
	columns = slices.Clone(columns)
	columns[key].part = keyPart
	balance := 0
	for _, row := range rows {
		r := recordOf(row, columns)
		if q := r.question(func(string) {}); q.tidy() != nil || q.Key == "" || len(q.Options) == 0 {
			continue
		} else if found := q.keyReadings(); slices.Max(found[:]) >= 0 && !isNumber(plainLabel(q.Key)) {
			balance++
		} else {
			balance--
		}
	}
	return balance > 0
}

// holdsPlaces reports whether a column holds only numbers up to that of the options, and is not itself the last of some numeric options.
func holdsPlaces(rows []table.Row, column, options int) bool {
	return !slices.ContainsFunc(rows, func(row table.Row) bool {
		n, err := strconv.Atoi(plainLabel(row.Cell(column)))
		return err != nil || n < 0 || n > options
	}) && slices.ContainsFunc(rows, func(row table.Row) bool { return !isNumber(row.Cell(column - 1)) })
}

func isDistinct(rows []table.Row, column int) bool {
	seen := map[string]bool{}
	for _, row := range rows {
		seen[row.Cell(column)] = true
	}
	return len(seen) == len(rows)
}
