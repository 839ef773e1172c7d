package rdf

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cayleygraph/quad"
	"github.com/cayleygraph/quad/nquads"
	"golang.org/x/sync/errgroup"

	"procreason/graph"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// maxLine is the length in bytes of the longest statement that is read.
const maxLine = 16 << 20

// chunk is a run of lines that is parsed on a core of its own.
type chunk struct {
	firstLine int
	lines     []string
	quads     []graph.Quad
	err       error
	parsed    chan struct{}
}

// ReadQuads reads N-Quads or N-Triples from UTF-8 text. The source names the file, and the spool may be nil.
func ReadQuads(ctx context.Context, r io.Reader, source string, spool *graph.Spool) ([]*graph.Batch, error) {
	l := newLoader(source, spool)
	chunks := make(chan *chunk, runtime.GOMAXPROCS(0))
	group, running := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(chunks)
		return l.split(running, r, chunks)
	})
	group.Go(func() error {
		for c := range chunks {
			<-c.parsed
			for _, q := range c.quads {
				if err := l.add(q); err != nil {
					return err
				}
			}
			if err := cmp.Or(c.err, spool.Err()); err != nil {
				return err
			}
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return l.batches()
}

func (l *loader) split(ctx context.Context, r io.Reader, chunks chan<- *chunk) error {
	const chunkBytes = 256 << 10
	scanner := bufio.NewScanner(r)
	scanner.Buffer(make([]byte, 64<<10), maxLine)
	scanner.Split(anyLineEnd())
	for line, more := 1, true; more && ctx.Err() == nil; {
		c := &chunk{firstLine: line, parsed: make(chan struct{})}
		for size := 0; size < chunkBytes; size += 16 + len(scanner.Bytes()) {
			if more = scanner.Scan(); !more {
				break
			}
			c.lines, line = append(c.lines, scanner.Text()), line+1
		}
		if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
			return diag.At(l.source, line, "this line is longer than the limit of %d MB", maxLine>>20)
		} else if err != nil {
			return textfile.Unreadable(l.source, err)
		}
		go l.parse(c)
		select {
		case chunks <- c:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// anyLineEnd cuts lines at LF, CR or both, as the grammar allows.
func anyLineEnd() bufio.SplitFunc {
	searched := 0 // or a long line would be searched again after each read
	return func(data []byte, atEOF bool) (int, []byte, error) {
		end := searched + bytes.IndexAny(data[searched:], "\r\n")
		switch found := end >= searched; {
		case found && bytes.HasPrefix(data[end:], []byte("\r\n")):
			searched = 0
			return end + 2, data[:end], nil
		case found && (data[end] == '\n' || end+1 < len(data) || atEOF):
			searched = 0
			return end + 1, data[:end], nil
		case atEOF && len(data) > 0:
			searched = 0
			return len(data), data, nil
		}
		searched = max(0, len(data)-1)
		return 0, nil, nil
	}
}

func (l *loader) parse(c *chunk) {
	defer close(c.parsed)
	c.quads = make([]graph.Quad, 0, len(c.lines))
	for i, line := range c.lines {
		statement := strings.TrimSpace(line)
		if statement == "" || statement[0] == '#' {
			continue
		}
		if !utf8.ValidString(statement) {
			c.err = textfile.NotUTF8(l.source, c.firstLine+i)
			return
		}
		q, err := parseStatement(statement)
		if err != nil {
			c.err = syntaxError(l.source, c.firstLine+i, line, err)
			return
		}
		c.quads = append(c.quads, l.convert(q, c.firstLine+i))
	}
}

// parseStatement uses Cayley's strict grammar: the lenient one takes any three words for a triple, and leaves the
// escapes in IRIs.
func parseStatement(statement string) (q quad.Quad, err error) {
	defer func() {
		if recover() != nil { // Cayley panics on \UFFFFFFFF
			err = errors.New("an escape names no character")
		}
	}()
	// Cayley removes a term's escapes and then guesses its kind from its text. One padding byte at the start of the
	// literal keeps that guess from taking it for anything else.
	if q, err = nquads.ParseRaw(strings.Replace(statement, `"`, `" `, 1)); err != nil {
		return nquads.ParseRaw(statement) // for the error's position
	}
	for _, d := range quad.Directions {
		if q.Get(d) == quad.String("<>") {
			q.Set(d, quad.IRI(""))
		}
	}
	q.Object = unpad(q.Object)
	return q, nil
}

// unpad removes a literal's padding. It also moves the start of its tag from the first "@ or "^^< to the last.
func unpad(value quad.Value) quad.Value {
	var whole string
	switch v := value.(type) {
	case quad.String:
		return v[1:]
	case quad.LangString:
		whole = string(v.Value[1:]) + `"@` + v.Lang
	case quad.TypedString:
		whole = string(v.Value[1:]) + `"^^<` + string(v.Type) + ">"
	default:
		return value
	}
	if at := strings.LastIndex(whole, `"^^<`); strings.HasSuffix(whole, ">") {
		return quad.TypedString{Value: quad.String(whole[:at]), Type: quad.IRI(whole[at+4 : len(whole)-1])}
	}
	at := strings.LastIndex(whole, `"@`)
	return quad.LangString{Value: quad.String(whole[:at]), Lang: whole[at+2:]}
}

func syntaxError(source string, number int, line string, cause error) error {
	e := diag.At(source, number, "%v", cause).WithHint(`a statement is <subject> <predicate> <object> or "text", an optional <label>, and a full stop`)
	e.Excerpt = line
	// Cayley gives the position only as the end of its message.
	message := cause.Error()
	offset, err := strconv.Atoi(message[strings.LastIndex(message, " ")+1:])
	indent := utf8.RuneCountInString(line) - utf8.RuneCountInString(strings.TrimLeftFunc(line, unicode.IsSpace))
	if runes := []rune(line); err == nil && indent+offset < len(runes) {
		e.Column = indent + offset + 1
		e.Message = fmt.Sprintf("unexpected %q", runes[e.Column-1])
	} else if errors.Is(cause, quad.ErrIncomplete) || errors.Is(cause, quad.ErrInvalid) {
		e.Column, e.Message = len(runes)+1, "the statement is not finished"
	}
	if lower := strings.ToLower(strings.TrimLeft(line, " \t@")); strings.HasPrefix(lower, "prefix") || strings.HasPrefix(lower, "base") {
		e.Hint = "this looks like Turtle: save it as N-Triples"
	}
	return e
}
