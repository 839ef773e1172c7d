package corpus

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"procreason/ingest/format/prose"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// pieceSize is the most text whose markup is read at once. A chapter of a book fits.
const pieceSize = 256 << 10

// file sends a file of running text.
func (s *sender) file(file File) error {
	if _, err := textfile.Decode(file.Name, file.Head); isOtherKind(err) {
		return withoutHint(file.Name, err)
	}
	c := cutter{sender: s, place: place{Origin: file.Name, line: 1}}
	var waiting bytes.Buffer
	for {
		_, failure := io.CopyN(&waiting, file, int64(pieceSize-waiting.Len()))
		end := waiting.Len()
		if failure == nil {
			end = pieceEnd(waiting.Bytes())
		}
		text, err := c.decode(waiting.Next(end))
		if err == nil && !c.started {
			c.format, err = prose.Guess(textfile.File{Name: unpackedName(file.Name), Text: text})
			err = withoutHint(file.Name, err)
		}
		if err == nil {
			err = c.take(text)
		}
		switch {
		case err != nil, errors.Is(failure, io.EOF):
			return err
		case failure != nil:
			return diag.At(file.Name, c.line, "the rest of the file cannot be read: %v", failure)
		}
	}
}

func isOtherKind(err error) bool {
	_, is := errors.AsType[*textfile.OtherKind](err)
	return is
}

// withoutHint words a refusal in one line, since a folder may give many.
func withoutHint(file string, err error) error {
	if fault, ok := errors.AsType[*diag.Error](err); ok {
		return diag.At(file, 0, "%s", fault.Message)
	}
	return err
}

// pieceEnd returns where to cut a full piece: in its second half, at the largest break that is there.
func pieceEnd(text []byte) int {
	half := len(text) / 2
	if at := bytes.LastIndex(text[half:], []byte("\n#")); at >= 0 {
		return half + at + 1
	}
	for _, gap := range []string{"\n\n", "\n\r\n", ".\n", ".\r\n", ". ", "\n", " "} {
		if at := bytes.LastIndex(text[half:], []byte(gap)); at >= 0 {
			return half + at + len(gap)
		}
	}
	end := len(text) - 1
	for end > len(text)-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return end
}

// cutter carries from one piece of a file or record to the next what the next needs to know.
type cutter struct {
	*sender
	place
	format  prose.Format
	started bool
	inCode  bool
}

// decode turns a piece into text. It reports and empties each line that is none, and keeps the others.
func (c *cutter) decode(data []byte) (string, error) {
	if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 && bytes.IndexByte(data, '\r') < 0 {
		return string(data), nil
	}
	if file, err := textfile.Decode(c.Origin, data); err == nil {
		return file.Text, nil
	}
	var text strings.Builder
	number, badLines, lines := c.line, []int(nil), 0
	for line := range strings.Lines(withNewlines(string(data))) {
		if lines++; utf8.ValidString(line) && !strings.Contains(line, "\x00") {
			text.WriteString(line)
		} else if badLines = append(badLines, number); strings.HasSuffix(line, "\n") {
			text.WriteByte('\n')
		}
		number++
	}
	if !c.started && 2*len(badLines) > lines {
		return "", diag.At(c.Origin, 0, "this is a binary file, or UTF-16 without a byte-order mark")
	}
	for _, line := range badLines {
		if err := c.Bad(diag.At(c.Origin, line, "the line has a zero byte, or is not UTF-8 as the lines around it are")); err != nil {
			return "", err
		}
	}
	return text.String(), nil
}

// take sends the next piece.
func (c *cutter) take(text string) error {
	c.started = true
	p := piece{c.place, text, c.format}
	// A cut inside a block of code would make the next piece read its code as text, and its text as code.
	if c.inCode {
		if p.text = "```\n" + text; !c.oneLine {
			p.line--
		}
	}
	c.inCode = c.format == prose.Markdown && strings.Count("\n"+p.text, "\n```")%2 == 1
	if !c.oneLine {
		c.line += strings.Count(text, "\n")
	}
	return c.send(p)
}
