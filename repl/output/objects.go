package output

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"procreason/graph"
)

// objects prints each row as a JSON object, one a line, and in an array for the json format.
type objects struct {
	keys    [][]byte
	inArray bool
	started bool
}

func newObjects(columns []string, inArray bool) *objects {
	o := &objects{inArray: inArray}
	for _, column := range columns {
		o.keys = append(o.keys, append(appendJSON(nil, column), ':'))
	}
	return o
}

func (o *objects) row(out *bufio.Writer, cells []Cell) {
	line := out.AvailableBuffer()
	switch {
	case o.inArray && o.started:
		line = append(line, ",\n"...)
	case o.inArray:
		line = append(line, "[\n"...)
	}
	o.started = true
	line = append(line, '{')
	for i, cell := range cells {
		if i > 0 {
			line = append(line, ',')
		}
		line = append(line, o.keys[i]...)
		switch cell.kind {
		case null:
			line = append(line, "null"...)
		case text:
			line = appendJSON(line, cell.text)
		case literal:
			line = append(line, cell.text...)
		}
	}
	line = append(line, '}')
	if !o.inArray {
		line = append(line, '\n')
	}
	_, _ = out.Write(line) // the writer keeps its first error
}

func (o *objects) end(out *bufio.Writer) {
	switch {
	case o.inArray && o.started:
		_, _ = out.WriteString("\n]\n")
	case o.inArray:
		_, _ = out.WriteString("[]\n")
	}
}

func appendJSON(line []byte, s string) []byte {
	if printableASCII(s) && strings.IndexByte(s, '"') < 0 && strings.IndexByte(s, '\\') < 0 {
		return append(append(append(line, '"'), s...), '"')
	}
	encoded, _ := marshal(s, "") // a string always has an encoding
	return append(line, encoded...)
}

// Document prints a value that is no row, such as a proof, as JSON: indented, or on one line for jsonl.
func Document[T any](out io.Writer, format Format, value T) error {
	indent := "  "
	if format == JSONL {
		indent = ""
	}
	encoded, err := marshal(value, indent)
	if err != nil {
		return err
	}
	_, err = out.Write(append(encoded, '\n'))
	return err
}

// marshal also escapes the control characters that JSON allows and a terminal obeys.
func marshal[T any](value T, indent string) ([]byte, error) {
	var raw bytes.Buffer
	encoder := json.NewEncoder(&raw)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	var encoded []byte
	for _, r := range strings.TrimSuffix(raw.String(), "\n") {
		if r != '\n' && graph.IsControl(r) {
			encoded = fmt.Appendf(encoded, `\u%04x`, r)
		} else {
			encoded = append(encoded, string(r)...)
		}
	}
	return encoded, nil
}
