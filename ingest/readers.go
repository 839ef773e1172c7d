package ingest

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/ingest/document"
	"procreason/ingest/format/aleph"
	"procreason/ingest/format/datalog"
	"procreason/ingest/format/questions"
	"procreason/ingest/format/rdf"
	"procreason/ingest/format/rich"
	"procreason/ingest/format/rich/typeset"
	"procreason/ingest/format/roletable"
	"procreason/ingest/format/rst"
	"procreason/ingest/format/table"
	"procreason/ingest/format/textfile"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/library"
	"procreason/query/diag"
)

// read gives an input to the reader of its format. A *textfile.OtherKind says that it is sound but holds no knowledge.
func (r *reading) read(ctx context.Context, in input) error {
	switch in.format {
	case lexiconFormat:
		return r.keepOne(lexicon.ReadFolder(ctx, in.path, in.source, slices.Contains(r.Stored, WordNetSource)))
	case quadFormat:
		stream, err := textfile.Open(in.path)
		if err != nil {
			return err
		}
		defer stream.Close()
		return r.keep(rdf.ReadQuads(ctx, &metered{Stream: stream, progress: r.Progress}, in.source, r.Spool))
	case tableFormat:
		t, err := table.Read(in.path, roletable.IsHeader)
		if err != nil {
			return err
		}
		return r.readTable(in, t)
	}
	data, err := textfile.Bytes(in.path)
	if err != nil {
		return err
	}
	if in.format == documentFormat || in.format == textFormat || in.format == unknownFormat {
		if d, err := rich.Open(ctx, textfile.Name(in.path), data, r.Progress); err != nil {
			return err
		} else if d != nil {
			return r.readTypeset(in, d)
		}
	}
	file, err := textfile.Decode(textfile.Name(in.path), data)
	if err != nil {
		return err
	}
	unnamed := in.format == unknownFormat && filepath.Ext(in.source) == ""
	switch {
	case unnamed && rdf.IsQuads(file):
		return r.keep(rdf.ReadQuads(ctx, strings.NewReader(file.Text), in.source, r.Spool))
	case in.format == jsonLDFormat || (unnamed || in.format == jsonFormat) && rdf.IsJSONLD(file):
		return r.keep(rdf.ReadJSONLD(ctx, file.Text, in.source))
	case (in.format == jsonFormat || in.format == textFormat && in.found) && questions.IsQuiz(file):
		return notKnowledge(file.Name)
	case in.format == jsonFormat:
		return &textfile.OtherKind{Fault: diag.At(file.Name, 0, `this is not JSON-LD: it has no "@context", "@id", "@type" or "@graph"`).
			WithHint("to read any JSON as a graph, let its name end in .jsonld")}
	case in.format == ruleFormat:
		return r.keepOne(datalog.Read(ctx, in.source, file.Name, file.Text))
	case in.format == alephFormat:
		background, err := aleph.ParseBackground(file.Name, file.Text)
		if err != nil {
			return err
		}
		return r.keepOne(datalog.Read(ctx, in.source, file.Name, background.StoredText()))
	case in.format == corpusFormat || unnamed && rst.Is(file):
		return r.readCorpus(in, file)
	case in.format == documentFormat:
		return r.readDocument(in, file)
	case in.format == unknownFormat && !unnamed:
		return diag.At(file.Name, 0, "unknown kind of file").WithHint(readable)
	}
	return r.readText(in, file)
}

func notKnowledge(quiz string) error {
	return &textfile.OtherKind{Fault: diag.At(quiz, 0, "this is a quiz, not knowledge").WithHint("give it to `reason answer`")}
}

// readTypeset reads a Word file, slides or a PDF.
func (r *reading) readTypeset(in input, d *typeset.Document) error {
	if in.found && questions.IsQuiz(d.Plain()) {
		return notKnowledge(d.Name)
	}
	file := d.HTML()
	r.result.Skipped = append(r.result.Skipped, file.Skipped()...)
	return r.readDocument(in, file)
}

// readText reads a file whose ending does not say what it holds: a process file, a table or prose.
func (r *reading) readText(in input, file textfile.File) error {
	switch {
	case library.Is(file.Text):
		processes, err := library.Read(file.Name, file.Text)
		r.processFiles = append(r.processFiles, processFile{in.source, processes})
		return err
	case table.HasHeader(file, roletable.IsHeader):
		return r.readTable(in, table.FromText(file, roletable.IsHeader))
	}
	return r.readDocument(in, file)
}

func (r *reading) readDocument(in input, file textfile.File) error {
	if err := r.textRead.Add(file); err != nil {
		return err
	}
	d, err := document.FromText(file, in.source)
	r.documents = append(r.documents, d)
	return err
}

func (r *reading) readCorpus(in input, file textfile.File) error {
	if rst.IsFile(in.source) && !rst.IsFile(file.Name) {
		file.Name = in.source
	}
	trees, err := rst.Parse(file)
	if err != nil {
		return err
	}
	batch := graph.NewBatch(in.source)
	return r.keepOne(batch, r.Corpus(batch, trees))
}

func (r *reading) readTable(in input, t *table.Table) error {
	processes, err := roletable.Processes(t)
	if err == nil {
		r.processFiles = append(r.processFiles, processFile{in.source, processes})
		r.result.Skipped = append(r.result.Skipped, t.Skipped()...)
	}
	return err
}

// metered reports how much of a stream has been read.
type metered struct {
	*textfile.Stream
	progress graph.Progress
	done     int64
}

func (m *metered) Read(buffer []byte) (int, error) {
	n, err := m.Stream.Read(buffer)
	m.done += int64(n)
	m.progress.Report("reading quads", min(m.done, m.Size), m.Size)
	return n, err
}
