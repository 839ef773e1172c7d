// Package ingest turns files into facts. Its subpackages read one format each; it picks the reader, and writes nothing.
package ingest

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"procreason/graph"
	"procreason/ingest/aleph"
	"procreason/ingest/datalog"
	"procreason/ingest/document"
	"procreason/ingest/lexicon"
	"procreason/ingest/library"
	"procreason/ingest/process"
	"procreason/ingest/questions"
	"procreason/ingest/rdf"
	"procreason/ingest/roletable"
	"procreason/ingest/rst"
	"procreason/ingest/table"
	"procreason/ingest/textfile"
	"procreason/query/diag"
)

// Request says what to read.
type Request struct {
	// Paths are files and folders; "-" is standard input.
	Paths []string
	// As names the source, in place of the file's absolute path.
	As string
	// Store is the absolute path of the store, which a folder may hold.
	Store string
	// Known maps the names of processes to the processes, leaving out the sources that are being read again. It may be nil.
	Known func(replaced func(source string) bool) map[string]string
	// Annotate may add facts for each parsed section of a document, and Corpus makes the facts of annotated discourse trees.
	Annotate func(b *graph.Batch, section []document.Block) error
	Corpus   func(b *graph.Batch, trees []rst.Document) error
	Progress graph.Progress
	// Spool takes the facts of text and quads, which may outgrow memory. It may be nil.
	Spool *graph.Spool
}

// Result is what was read.
type Result struct {
	Batches []*graph.Batch
	// Folders holds the absolute paths of the folders that were read whole.
	Folders []string
	// Skipped names each file in them that holds no knowledge, with the reason, and such parts of texts.
	Skipped []string
}

// reading is the state of one Read.
type reading struct {
	Request
	result Result
	inputs []input
	seen   map[string]bool
	// Sentences are parsed after all files have been read, so that a fault in the last is found early.
	processFiles []processFile
	documents    []*document.Document
	textRead     document.Tally
}

// Read returns the facts of files and folders, or the first fault in any of them.
func Read(ctx context.Context, request Request) (Result, error) {
	r := reading{Request: request, seen: map[string]bool{}}
	if err := r.gather(); err != nil {
		return Result{}, err
	}
	for i, in := range r.inputs {
		r.Progress.Report("reading files", int64(i), int64(len(r.inputs)))
		if err := cmp.Or(ctx.Err(), r.read(ctx, in)); err != nil {
			return Result{}, err
		}
	}
	if err := r.keep(storeProcesses(ctx, r.processFiles, r.Spool, r.Progress)); err != nil || r.documents == nil {
		return r.result, err
	}
	skip := func(what string) { r.result.Skipped = append(r.result.Skipped, what) }
	err := r.keep(document.Ingest(ctx, r.documents, document.Options{Known: r.knownNames(), Progress: r.Progress, Skip: skip, Visit: r.Annotate, Spool: r.Spool}))
	return r.result, err
}

// knownNames returns the names in the store and in the tables and process files of this reading.
func (r *reading) knownNames() map[string]string {
	known := map[string]string{}
	if r.Known != nil {
		known = r.Known(func(source string) bool { return r.seen[source] })
	}
	for _, file := range r.processFiles {
		for _, p := range file.processes {
			for _, name := range p.Names() {
				known[name] = cmp.Or(known[name], process.Plain(p.Name))
			}
		}
	}
	return known
}

func (r *reading) keep(batches []*graph.Batch, err error) error {
	r.result.Batches = append(r.result.Batches, batches...)
	return err
}

func (r *reading) keepOne(batch *graph.Batch, err error) error {
	return r.keep([]*graph.Batch{batch}, err)
}

func (r *reading) read(ctx context.Context, in input) error {
	switch in.format {
	case lexiconFormat:
		return r.keepOne(lexicon.ReadFolder(ctx, in.path, in.source))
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
	file, err := textfile.Read(in.path)
	if err != nil {
		return err
	}
	unnamed := in.format == unknownFormat && filepath.Ext(in.source) == ""
	switch {
	case unnamed && rdf.IsQuads(file):
		return r.keep(rdf.ReadQuads(ctx, strings.NewReader(file.Text), in.source, r.Spool))
	case in.found && (in.format == textFormat || in.format == jsonLDFormat) && questions.IsQuiz(file):
		r.skip(in, "a quiz, not knowledge")
		return nil
	case in.format == ruleFormat:
		return r.keepOne(datalog.Read(in.source, file.Name, file.Text))
	case in.format == alephFormat:
		background, err := aleph.ParseBackground(file.Name, file.Text)
		if err != nil {
			return err
		}
		return r.keepOne(datalog.Read(in.source, file.Name, background.StoredText()))
	case in.format == jsonLDFormat || unnamed && rdf.IsJSONLD(file):
		return r.keep(rdf.ReadJSONLD(ctx, file.Text, in.source))
	case in.format == corpusFormat:
		return r.readCorpus(in, file)
	case in.format == documentFormat:
		return r.readDocument(in, file)
	case in.format == unknownFormat && !unnamed:
		return diag.At(file.Name, 0, "unknown kind of file").WithHint(readable)
	}
	return r.readText(in, file)
}

// readText reads a file whose ending does not say what it holds: a process file, a table or prose.
func (r *reading) readText(in input, file textfile.File) error {
	switch {
	case library.Is(file.Text):
		processes, err := library.Read(file.Name, file.Text)
		r.processFiles = append(r.processFiles, processFile{in.source, processes})
		return err
	case table.HasHeader(file, roletable.IsHeader):
		t, err := table.FromText(file, roletable.IsHeader)
		if err != nil {
			return err
		}
		return r.readTable(in, t)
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
	if r.Corpus == nil {
		return diag.At(file.Name, 0, "annotated corpora cannot be read here")
	}
	batch := graph.NewBatch(in.source)
	return r.keepOne(batch, r.Corpus(batch, trees))
}

func (r *reading) readTable(in input, t *table.Table) error {
	if kind := roletable.KindOf(t.Header); in.found && (kind == roletable.Questions || kind == roletable.Pairs) {
		r.skip(in, "a table of questions or pairs, not of knowledge")
		return nil
	}
	processes, err := roletable.Processes(t)
	r.processFiles = append(r.processFiles, processFile{in.source, processes})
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
