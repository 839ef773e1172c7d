// Package textfile is the one place where a user's bytes become text.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"procreason/query/diag"
)

// The limits, in bytes, on a file that is read whole and on one of its lines.
const (
	MaxFile = 256 << 20
	MaxLine = 64 << 20
)

// sampleSize is how much of a file tells its format.
const sampleSize = 4096

// File is a file's text in UTF-8, with \n line ends and no byte-order mark.
type File struct {
	// Name is the path as given, or "standard input".
	Name string
	Text string
}

// Name returns what messages call the file at a path.
func Name(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// Read returns the text of a file. The path "-" is standard input.
func Read(path string) (File, error) {
	data, err := Bytes(path)
	if err != nil {
		return File{}, err
	}
	return Decode(Name(path), data)
}

// Bytes returns a file undecoded, for callers that also take workbooks.
func Bytes(path string) ([]byte, error) {
	file, size, err := open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var data bytes.Buffer
	if size <= MaxFile {
		data.Grow(int(size) + bytes.MinRead)
		if size, err = data.ReadFrom(io.LimitReader(file, MaxFile+1)); err != nil {
			return nil, Unreadable(path, err)
		}
	}
	if size > MaxFile {
		return nil, diag.At(Name(path), 0, "the file is larger than the limit of %d MB", MaxFile>>20).WithHint("split it into several files")
	}
	return data.Bytes(), nil
}

// Decode turns UTF-8, UTF-16 with a byte-order mark, or Windows-1252 into text, and refuses what is not text.
func Decode(name string, data []byte) (File, error) {
	// The library reads 1,024 bytes and distrusts the last letter, so it gets a line from where the encodings first differ.
	rest := bytes.TrimLeftFunc(data, func(r rune) bool { return r < utf8.RuneSelf })
	encoding, label, _ := charset.DetermineEncoding(fmt.Appendf(nil, "%.1024s\n", rest), "")
	decoded := data
	if label != "utf-8" { // whose decoder would hide bad bytes
		decoded, _ = encoding.NewDecoder().Bytes(data) // no decoder of the library fails
	}
	if err := refuseOtherFormats(name, data, decoded); err != nil {
		return File{}, err
	}
	text := strings.TrimLeft(string(decoded), "\ufeff")
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	file := File{Name: name, Text: text}
	return file, file.checkLines()
}

func (f File) checkLines() error {
	for number, line := range f.Lines {
		if len(line) > MaxLine {
			return diag.At(f.Name, number, "the line is longer than the limit of %d MB", MaxLine>>20)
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

// FirstStatement returns the first line that is neither empty nor a # comment, trimmed, or "".
func (f File) FirstStatement() string {
	for _, line := range f.Lines {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return line
		}
	}
	return ""
}

// Stream is a file of any size that is read piece by piece.
type Stream struct {
	io.Reader
	io.Closer
	// Size is the size in bytes, or 0 if that is unknown.
	Size int64
}

// Open streams a file whose format prescribes Unicode, as UTF-8. Line ends stay as they are.
func Open(path string) (*Stream, error) {
	file, size, err := open(path)
	if err != nil {
		return nil, err
	}
	text := bufio.NewReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	head, _ := text.Peek(sampleSize) // a failure comes again with the first read
	if err := refuseOtherFormats(Name(path), head, head); err != nil {
		file.Close()
		return nil, err
	}
	return &Stream{Reader: text, Closer: file, Size: size}, nil
}

func open(path string) (io.ReadCloser, int64, error) {
	if path == "-" {
		return io.NopCloser(os.Stdin), 0, nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, Unreadable(path, err)
	}
	if info.IsDir() {
		return nil, 0, diag.At(path, 0, "this is a folder, not a file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, 0, Unreadable(path, err)
	}
	return file, info.Size(), nil
}

// Unreadable words the system's refusal to read a path.
func Unreadable(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return diag.At(path, 0, "no such file")
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return diag.At(Name(path), 0, "cannot be read: %v", err)
}
