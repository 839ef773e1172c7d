package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"procreason/query/diag"
)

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
	// A pipe is read in pieces, so that an endless one takes no more memory than the limit.
	var pieces [][]byte
	for read, next := 0, int(size)+sampleSize; size <= MaxFile && read <= MaxFile; next = min(read, 1<<22) {
		piece := make([]byte, next)
		n, err := io.ReadFull(file, piece)
		pieces, read = append(pieces, piece[:n]), read+n
		switch {
		case err == nil || read > MaxFile:
		case !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
			return nil, Unreadable(path, err)
		case len(pieces) == 1:
			return pieces[0], nil
		default:
			return bytes.Join(pieces, nil), nil
		}
	}
	return nil, diag.At(Name(path), 0, "the file is larger than the limit of %d MB", MaxFile>>20).WithHint("split it into several files")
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
	if err := refuseOtherFormats(Name(path), head, string(head)); err != nil {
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
