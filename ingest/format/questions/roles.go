package questions

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"procreason/ingest/english/words"
	"procreason/ingest/format/roletable"
	"procreason/ingest/format/table"
	"procreason/ingest/format/textfile"
	"procreason/ingest/process"
	"procreason/query/diag"
)

// Roles is a table that gives the role fillers of questions, with one row for each sentence.
// It is safe for concurrent use.
type Roles struct {
	// Skipped names the sheets of a workbook that were passed over.
	Skipped []string
	file    string
	rows    []roleRow
	// byStart finds rows by their first words, so that a question is not compared with every row.
	byStart map[string][]int
	used    []atomic.Bool
}

type roleRow struct {
	line    int
	words   []string
	fillers []process.Filler
}

// startWords is how many words of a row index it.
const startWords = 4

// ReadRoles reads a table with a question column and any role columns.
func ReadRoles(path string) (*Roles, error) {
	t, err := table.Read(path, isHeader)
	if err != nil {
		return nil, err
	}
	all := columnsOf(t.Header)
	offers := slices.ContainsFunc(all, func(c column) bool { return c.part == optionPart || c.part == listPart })
	column := slices.IndexFunc(all, func(c column) bool { return c.part == stemPart && !c.likely })
	columns := roletable.RoleColumns(t.Header, column)
	if column < 0 || len(columns) == 0 || offers {
		return nil, diag.At(t.File, t.Line, "this is not a table of the questions' roles").
			WithHint("it needs a header such as: question, input, result, enabler, trigger")
	}
	r := &Roles{Skipped: t.Skipped(), file: t.File, byStart: map[string][]int{}}
	for row, err := range t.Rows {
		if err != nil {
			return nil, err
		}
		text := wordsOf(textfile.Clean(row.Cell(column)))
		if len(text) == 0 {
			return nil, row.Errorf("the row has roles but no question")
		}
		r.rows = append(r.rows, roleRow{line: row.Line, words: text, fillers: columns.Fillers(row, "")})
		start := strings.Join(text[:min(len(text), startWords)], " ")
		r.byStart[start] = append(r.byStart[start], len(r.rows)-1)
	}
	r.used = make([]atomic.Bool, len(r.rows))
	return r, nil
}

func wordsOf(text string) []string { return words.Split(strings.ReplaceAll(text, "_", " ")) }

// Of returns the fillers of the rows whose text the question contains, whatever its case, punctuation and blanks.
func (r *Roles) Of(q Question) []process.Filler {
	var fillers []process.Filler
	stem := wordsOf(q.Stem)
	for from := range stem {
		rest := stem[from:]
		for n := 1; n <= min(startWords, len(rest)); n++ {
			for _, i := range r.byStart[strings.Join(rest[:n], " ")] {
				row := r.rows[i]
				if len(row.words) > len(rest) || !slices.Equal(row.words, rest[:len(row.words)]) {
					continue
				}
				r.used[i].Store(true)
				for _, filler := range row.fillers {
					if filler.Start = strings.Index(q.Stem, filler.Text); !slices.Contains(fillers, filler) {
						fillers = append(fillers, filler)
					}
				}
			}
		}
	}
	return fillers
}

// Warning names the rows that belonged to none of the questions so far. It is "" if there are none.
func (r *Roles) Warning() string {
	const shown = 10
	var lines []string
	for i, row := range r.rows {
		if !r.used[i].Load() {
			lines = append(lines, fmt.Sprint(row.line))
		}
	}
	count := len(lines)
	switch {
	case count == 0:
		return ""
	case count == 1:
		return fmt.Sprintf("%s:%s: the row belongs to no question", r.file, lines[0])
	case count > shown:
		lines = append(lines[:shown], "...")
	}
	return fmt.Sprintf("%s: %d rows belong to no question (lines %s)", r.file, count, strings.Join(lines, ", "))
}
