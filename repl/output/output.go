// Package output prints rows in the formats that every command offers, and keeps users' text from
// acting on a terminal or a spreadsheet.
package output

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
)

// Format is a way to print rows.
type Format string

// The formats.
const (
	Table Format = "table"
	TSV   Format = "tsv"
	CSV   Format = "csv"
	JSON  Format = "json"
	JSONL Format = "jsonl"
)

// Formats lists the formats for rows.
var Formats = []Format{Table, TSV, CSV, JSON, JSONL}

// ParseFormat returns the format with that name.
func ParseFormat(name string) (Format, error) {
	if !slices.Contains(Formats, Format(name)) {
		return "", fmt.Errorf("unknown format %q: use table, tsv, csv, json or jsonl", name)
	}
	return Format(name), nil
}

// IsJSON reports whether the format is json or jsonl.
func (f Format) IsJSON() bool { return f == JSON || f == JSONL }

// Cell is one value in a row. The zero Cell is null.
type Cell struct {
	text string
	kind cellKind
}

type cellKind uint8

const (
	null cellKind = iota
	text
	// literal cells, numbers and truth values, need no quoting in any format.
	literal
)

// Text returns a cell that holds text.
func Text(s string) Cell { return Cell{s, text} }

// OptionalText returns a cell that is null if s is empty.
func OptionalText(s string) Cell {
	if s == "" {
		return Cell{}
	}
	return Text(s)
}

// number returns a cell for a number that is already spelled as JSON spells it.
func number(digits string) Cell { return Cell{digits, literal} }

// Int returns a cell that holds a whole number.
func Int(n int) Cell { return number(strconv.Itoa(n)) }

// Fixed returns a cell that holds a number with so many decimals, or null if it is not finite.
func Fixed(x float64, decimals int) Cell {
	if x-x != 0 {
		return Cell{}
	}
	return number(strconv.FormatFloat(x, 'f', decimals, 64))
}

// Bool returns a cell that holds true or false.
func Bool(b bool) Cell { return Cell{strconv.FormatBool(b), literal} }

// Writer prints rows as they come. Nothing is complete until Close.
type Writer struct {
	out     *bufio.Writer
	encoder encoder
}

type encoder interface {
	row(out *bufio.Writer, cells []Cell)
	end(out *bufio.Writer)
}

// New returns a Writer of rows with these columns.
func New(out io.Writer, format Format, columns ...string) *Writer {
	w := &Writer{out: bufio.NewWriterSize(out, 64<<10)}
	switch format {
	case TSV:
		w.encoder = newDelimited(w.out, '\t', appendTSV, columns)
	case CSV:
		w.encoder = newDelimited(w.out, ',', appendCSV, columns)
	case JSON, JSONL:
		w.encoder = newObjects(columns, format == JSON)
	default:
		w.encoder = &aligned{columns: columns}
	}
	return w
}

// Row prints one row. It keeps no reference to cells.
func (w *Writer) Row(cells ...Cell) error {
	w.encoder.row(w.out, cells)
	_, err := w.out.Write(nil)
	return err
}

// Close prints what is left.
func (w *Writer) Close() error {
	w.encoder.end(w.out)
	return w.out.Flush()
}
