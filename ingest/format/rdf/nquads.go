package rdf

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"runtime"
	"strings"
	"unicode/utf8"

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
	quads     []statement
	comments  []string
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
			if err := cmp.Or(l.addChunk(c), c.err, spool.Err()); err != nil {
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

func (l *loader) addChunk(c *chunk) error {
	for _, comment := range c.comments {
		l.readNote(comment)
	}
	for _, q := range c.quads {
		files := l.firstFiles(strings.TrimSpace(c.lines[q.Line-c.firstLine]))
		if files == nil {
			files = []string{""}
		}
		for _, file := range files {
			if err := l.add(q, file); err != nil {
				return err
			}
		}
	}
	return nil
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
	c.quads = make([]statement, 0, len(c.lines))
	for i, line := range c.lines {
		statement := strings.TrimSpace(line)
		if statement == "" {
			continue
		} else if statement[0] == '#' {
			c.comments = append(c.comments, statement)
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
