// Package ingest turns files into facts. It picks a reader for each file, and writes nothing. The readers are under
// format, the analysis of English under english, and the built-in knowledge under knowledge.
package ingest

import (
	"cmp"
	"context"
	"errors"

	"procreason/graph"
	"procreason/ingest/document"
	"procreason/ingest/format/rst"
	"procreason/ingest/format/textfile"
	"procreason/ingest/process"
)

// Request says what to read.
type Request struct {
	// Paths are files and folders; "-" is standard input.
	Paths []string
	// As names the source, in place of the file's absolute path.
	As string
	// Store is the path of the store, which a folder may hold.
	Store string
	// Stored holds, in order, the names of the store's sources and of the files that they came from.
	Stored []string
	// Known maps the names of processes to the processes, leaving out the sources that are being read again.
	Known func(replaced func(graph.Source) bool) map[string]string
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
	// Skipped names each file in a folder that holds no knowledge, with the reason, and such parts of texts.
	Skipped []string
	// folders holds the real paths of the folders that were named, and inputs each file that was read, by its real path.
	folders []string
	inputs  map[string]input
}

// reading is the state of one Read.
type reading struct {
	Request
	result Result
	inputs []input
	// inputOf finds an input by its file.
	inputOf map[string]int
	// Sentences are parsed after all files have been read, so that a fault in the last is found early.
	processFiles []processFile
	documents    []*document.Document
	textRead     document.Tally
}

// Read returns the facts of files and folders, or the first fault in any of them.
func Read(ctx context.Context, request Request) (Result, error) {
	r := reading{Request: request, inputOf: map[string]int{}, result: Result{inputs: map[string]input{}}}
	if err := r.gather(); err != nil {
		return Result{}, err
	}
	for i, in := range r.inputs {
		r.Progress.Report("reading files", int64(i), int64(len(r.inputs)))
		err := cmp.Or(ctx.Err(), r.read(ctx, in))
		if other, ok := errors.AsType[*textfile.OtherKind](err); ok && in.found {
			r.skip(in, other.Fault.Message)
		} else if err != nil {
			return Result{}, err
		} else {
			r.result.inputs[in.file] = in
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
	fateOf := r.result.fates()
	known := r.Known(func(s graph.Source) bool {
		f, _ := fateOf(s)
		return f >= gone
	})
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
