// Package corpus reads any amount of text in a fixed amount of memory: files, folders, archives and standard input,
// as running text or JSON lines. How a file or record is cut depends on its own bytes alone, and never on what is read beside it.
package corpus

import (
	"bytes"
	"context"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"procreason/ingest/format/prose"
	"procreason/ingest/format/textfile"
)

// Corpus is some files, and how to read their JSON lines.
type Corpus struct {
	Files
	// TextField and OriginField name the fields of a record. If empty, the usual names are tried.
	TextField, OriginField string
}

// Text is a record or a file, or a piece of a long one.
type Text struct {
	Blocks []prose.Block
	place
}

// place is where a piece starts.
type place struct {
	// Origin is a file, or what a record gives as its origin.
	Origin string
	line   int
	// oneLine says that the text is a record without an origin, which all stands on one line of its file.
	oneLine bool
}

// Line returns the line of the origin on which a byte of a block stands.
func (t *Text) Line(block *prose.Block, offset int) int {
	return t.lineOf(block.LineAt(offset))
}

// lineOf turns a line of the piece into a line of its origin.
func (p place) lineOf(line int) int {
	if p.oneLine {
		return p.line
	}
	return p.line + max(line, 1) - 1
}

// piece is text whose markup has not been read yet.
type piece struct {
	place
	text   string
	format prose.Format
}

// Read hands each text to one of as many workers as there are cores, in no fixed order. It calls newWorker once for each.
func (c Corpus) Read(ctx context.Context, newWorker func() func(*Text)) error {
	group, ctx := errgroup.WithContext(ctx)
	cores := runtime.GOMAXPROCS(0)
	batches := make(chan []piece, cores)
	for range cores {
		visit := newWorker()
		group.Go(func() error {
			for batch := range batches {
				for _, p := range batch {
					visit(p.read())
				}
			}
			return nil
		})
	}
	group.Go(func() error {
		defer close(batches)
		return c.Each(ctx, "mining", func(ctx context.Context, file File) error {
			s := sender{Corpus: c, ctx: ctx, batches: batches}
			defer s.flush()
			if holdsRecords(file) {
				return s.records(file)
			}
			return s.file(file)
		})
	})
	return group.Wait()
}

func (p piece) read() *Text {
	file := textfile.File{Name: p.Origin, Text: p.text}
	d, err := prose.Read(file, p.format)
	if err != nil {
		// Markup past the reader's limits is seldom meant as markup, and must not cost the text around it.
		d, _ = prose.Read(file, prose.Plain) // plain text has no such limits
	}
	if len(d.Blocks) == 1 && d.Blocks[0].Kind == prose.Heading && p.format == prose.Plain {
		d.Blocks[0].Kind = prose.Paragraph // a short record without a full stop heads nothing
	}
	if d.Title.Level = 0; d.Title.Text != "" { // it heads the whole text
		d.Blocks = slices.Insert(d.Blocks, 0, d.Title)
	}
	return &Text{d.Blocks, p.place}
}

// sender gathers the pieces of one file into batches, since a record may be a single sentence.
type sender struct {
	Corpus
	ctx     context.Context
	batches chan<- []piece
	batch   []piece
	size    int
}

func (s *sender) send(p piece) error {
	const batchSize, perPiece = 64 << 10, 64
	s.batch, s.size = append(s.batch, p), s.size+perPiece+len(p.text)+len(p.Origin)
	if s.size >= batchSize {
		s.flush()
	}
	return s.ctx.Err()
}

func (s *sender) flush() {
	select {
	case s.batches <- s.batch:
	case <-s.ctx.Done():
	}
	s.batch, s.size = nil, 0
}

// holdsRecords tells JSON lines by the file's name, or else by its first line or most of its first lines.
func holdsRecords(file File) bool {
	name := unpackedName(file.Name)
	if strings.HasSuffix(name, ".jsonl") || strings.HasSuffix(name, ".ndjson") || strings.HasSuffix(name, ".json") {
		return true
	}
	head := file.Head
	lines, records := 0, 0
	for line := range bytes.Lines(head) {
		if line = bytes.TrimSpace(line); len(line) == 0 {
			continue
		}
		if lines++; line[0] == '{' && bytes.HasPrefix(bytes.TrimSpace(line[1:]), []byte(`"`)) {
			if records++; lines == 1 {
				return true
			}
		}
	}
	return records > 0 && 2*records >= lines
}

func unpackedName(name string) string { return strings.TrimSuffix(strings.ToLower(name), ".gz") }
