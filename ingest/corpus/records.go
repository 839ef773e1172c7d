package corpus

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"procreason/ingest/format/prose"
	"procreason/query/diag"
)

// The limits, in bytes, on a JSON line and on the origin that it gives.
const (
	maxRecord = 16 << 20
	maxOrigin = 2 << 10
)

// The fields that corpora usually have, the likeliest first.
var (
	textFields   = []string{"text", "content", "body", "sentence"}
	originFields = []string{"file", "url", "origin", "id", "source"}
)

// Line is a line of a file that is not empty. Its Text holds only until the next is read.
type Line struct {
	Number int
	Text   []byte
}

// Lines yields the file's lines. One that is too long is passed over and yields an error, as does a file that breaks off.
func (f File) Lines() iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		var text []byte
		for number, err := 1, error(nil); err == nil; number++ {
			text, err = text[:0], bufio.ErrBufferFull
			for errors.Is(err, bufio.ErrBufferFull) {
				var part []byte
				if part, err = f.ReadSlice('\n'); len(text) <= maxRecord {
					text = append(text, part...)
				}
			}
			line, fault := Line{number, bytes.TrimSpace(text)}, error(nil)
			switch {
			case err != nil && !errors.Is(err, io.EOF):
				fault = diag.At(f.Name, number, "the rest of the file cannot be read: %v", err)
			case len(text) > maxRecord:
				fault = diag.At(f.Name, number, "the record is longer than the limit of %d MB", maxRecord>>20)
			case len(line.Text) == 0:
				continue
			}
			if !yield(line, fault) {
				return
			}
		}
	}
}

// records sends the text of each JSON line.
func (s *sender) records(file File) error {
	for line, fault := range file.Lines() {
		c := cutter{sender: s, place: place{Origin: file.Name, line: line.Number, oneLine: true}}
		var text string
		if fault == nil {
			if text, fault = c.fieldsOf(line.Text); fault != nil {
				fault = diag.At(file.Name, line.Number, "%v", fault)
			}
		}
		if fault != nil {
			if err := cmp.Or(s.ctx.Err(), s.Bad(fault)); err != nil {
				return err
			}
			continue
		}
		for text = withNewlines(text); text != ""; {
			end := len(text)
			if end > pieceSize {
				end = pieceEnd([]byte(text[:pieceSize]))
			}
			if err := c.take(text[:end]); err != nil {
				return err
			}
			text = text[end:]
		}
	}
	return nil
}

func withNewlines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// fieldsOf returns a record's text, and takes its origin if it has one.
func (c *cutter) fieldsOf(record []byte) (string, error) {
	switch {
	case !utf8.Valid(record):
		return "", errors.New("the record is not UTF-8")
	case record[0] != '{' || !json.Valid(record):
		return "", errors.New("the line is not one whole JSON object")
	}
	text := field(record, c.TextField, textFields)
	if text.Type != gjson.String {
		return "", fmt.Errorf("the record has no text in a field %q; --text-field names another", cmp.Or(c.TextField, textFields[0]))
	}
	origin := field(record, c.OriginField, originFields).String()
	switch {
	case origin == "" && c.OriginField != "":
		return "", fmt.Errorf("the record has no origin in a field %q", c.OriginField)
	case len(origin) > maxOrigin:
		return "", fmt.Errorf("the record's origin is longer than the limit of %d kB", maxOrigin>>10)
	case origin != "":
		c.place = place{Origin: origin, line: int(min(max(1, gjson.GetBytes(record, "line").Int()), 1<<50))}
	}
	// An address that ends in .html says nothing of the text that was taken from the page.
	if c.format = prose.FormatOfText(text.Str); strings.HasSuffix(origin, ".md") {
		c.format = prose.Markdown
	}
	return text.Str, nil
}

// field returns the chosen field, or else the first of the usual ones that holds a string or a number.
func field(record []byte, chosen string, usual []string) gjson.Result {
	if chosen != "" {
		usual = []string{chosen}
	}
	for _, name := range usual {
		if value := gjson.GetBytes(record, name); slices.Contains([]gjson.Type{gjson.String, gjson.Number}, value.Type) {
			return value
		}
	}
	return gjson.Result{}
}
