// Package textfile is the one place where a user's bytes become text.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"procreason/query/diag"
)

// The limits, in bytes, on a file that is read whole and on one of its lines.
const (
	MaxFile = 256 << 20
	maxLine = 64 << 20
)

// sampleSize is how much of a file tells its format.
const sampleSize = 4096

// File is a file's text in UTF-8, with \n line ends and no byte-order mark.
type File struct {
	// Name is the path as given, or "standard input".
	Name string
	Text string
	// Origin is set if the text was taken from a Word file, slides or a PDF.
	Origin *Origin
}

// Decode turns UTF-8, UTF-16 with a byte-order mark, or Windows-1252 into text, and refuses what is not text.
func Decode(name string, data []byte) (File, error) {
	// The library looks only at the first bytes, and all encodings agree on ASCII. So it is given a sample that starts
	// at the first other byte.
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	sample := fmt.Appendf(nil, "%.32s\n", bytes.TrimLeftFunc(data, func(r rune) bool { return r < utf8.RuneSelf }))
	encoding, _, _ := charset.DetermineEncoding(sample, "")
	var decoded strings.Builder
	decoded.Grow(len(data) + len(data)/16)
	if _, err := io.Copy(&decoded, encoding.NewDecoder().Reader(bytes.NewReader(data))); err != nil {
		return File{}, Unreadable(name, err)
	}
	text := strings.TrimLeft(decoded.String(), "\ufeff")
	if err := refuseOtherFormats(name, data, text); err != nil {
		return File{}, err
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	file := File{Name: name, Text: text}
	return file, file.checkLines()
}

func (f File) checkLines() error {
	for number, line := range f.Lines {
		if len(line) > maxLine {
			return diag.At(f.Name, number, "the line is longer than the limit of %d MB", maxLine>>20)
		}
		if !utf8.ValidString(line) {
			return NotUTF8(f.Name, number)
		}
	}
	return nil
}

// NotUTF8 is the error for a line in another encoding.
func NotUTF8(file string, line int) error {
	return diag.At(file, line, "the file is read as UTF-8, but this line is in another encoding").WithHint("save the whole file as UTF-8")
}

// Lines yields each line, without its end, and its number.
func (f File) Lines(yield func(int, string) bool) {
	number := 0
	for line := range strings.Lines(f.Text) {
		if number++; !yield(number, strings.TrimSuffix(line, "\n")) {
			return
		}
	}
}

// Unfenced returns the file without a Markdown code fence around all of it, as copying from a chat leaves. Lines keep their numbers.
func (f File) Unfenced() File {
	above, rest, _ := strings.Cut(f.Text[:min(len(f.Text), sampleSize)], "```")
	language, _, opened := strings.Cut(rest, "\n")
	body, closed := strings.CutSuffix(strings.TrimRight(f.Text, " \n"), "\n```")
	if start := len(above) + len("```") + len(language); opened && closed && strings.TrimSpace(above) == "" && start <= len(body) {
		f.Text = above + body[start:]
	}
	return f
}

// FirstStatement returns the first line that is neither empty nor a # comment, trimmed, or "".
func (f File) FirstStatement() string {
	for _, line := range f.Lines {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return line
		}
	}
	return ""
}
