package output

import (
	"fmt"
	"io"
	"slices"

	"procreason/graph"
	"procreason/query"
	"procreason/query/syntax"
)

// termCell returns the cell for a value of the graph, unquoted.
func termCell(t graph.Term) Cell {
	if t.Kind == graph.KindInt {
		return number(t.Text)
	}
	if x, ok := t.Float(); ok && x-x == 0 {
		return number(t.Text)
	}
	if t.Kind == graph.KindBlank {
		return Text(syntax.Spell(t))
	}
	return Text(t.Text)
}

// Answers prints the first rows of a goal's answers. A goal with no variables has the one column "holds".
func Answers(out io.Writer, format Format, columns []string, rows *query.Rows, count int) error {
	if len(columns) == 0 {
		return verdict(out, format, rows.Len() > 0)
	}
	w := New(out, format, columns...)
	if d, ok := w.encoder.(delimited); ok && 2*count*len(columns) > rows.Codes() {
		d.answers(w, len(columns), rows, count)
		return w.Close()
	}
	cells := make([]Cell, len(columns))
	for i := range count {
		for c := range cells {
			cells[c] = termCell(rows.Term(i, c))
		}
		if err := w.Row(cells...); err != nil {
			return err
		}
	}
	return w.Close()
}

func verdict(out io.Writer, format Format, holds bool) error {
	if format == Table {
		_, err := fmt.Fprintln(out, holds)
		return err
	}
	w := New(out, format, "holds")
	if holds {
		_ = w.Row(Bool(true)) // Close returns the error
	}
	return w.Close()
}

// answers escapes each distinct term once, since a large result repeats them often.
func (d delimited) answers(w *Writer, width int, rows *query.Rows, count int) {
	// escaped holds the spelling of each term that is not printed as its text. Most results have none.
	var escaped []string
	lines := slices.Grow([]byte(nil), 2*w.out.Size())
	for code := range rows.Codes() {
		term := rows.Distinct(code)
		if lines = d.appendCell(lines[:0], termCell(term)); string(lines) != term.Text {
			if escaped == nil {
				escaped = make([]string, rows.Codes())
			}
			escaped[code] = string(lines)
		}
	}
	lines = lines[:0]
	for i := range count {
		for c := range width {
			if code := rows.Code(i, c); escaped != nil && escaped[code] != "" {
				lines = append(lines, escaped[code]...)
			} else {
				lines = append(lines, rows.Distinct(code).Text...)
			}
			lines = append(lines, d.separator)
		}
		if lines[len(lines)-1] = '\n'; len(lines) > w.out.Size() || i == count-1 {
			if _, err := w.out.Write(lines); err != nil {
				return
			}
			lines = lines[:0]
		}
	}
}

// Explanation prints why a goal holds or fails, as JSON or as an outline.
func Explanation(out io.Writer, format Format, e query.Explanation) error {
	if format.IsJSON() {
		return Document(out, format, e)
	}
	outline := ""
	for i, proof := range e.Proofs {
		if i > 0 {
			outline += "\n"
		}
		outline += proof.String()
	}
	if e.Omitted > 0 {
		outline += fmt.Sprintf("\n... and %d more answers: name one, or ask about limit(N, Goal)\n", e.Omitted)
	}
	_, err := io.WriteString(out, Safe(outline))
	return err
}
