package ingest

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"procreason/ingest/document"
	"procreason/ingest/lexicon"
	"procreason/ingest/rst"
	"procreason/query/diag"
)

// input is a file, or a lexicon's folder, that becomes one source.
type input struct {
	// path is as the user gave it, for messages; source names it in the graph.
	path, source string
	format       format
	// found is set if the user named only a folder around it.
	found bool
}

// format is a family of files that one reader takes.
type format uint8

const (
	unknownFormat format = iota
	quadFormat
	jsonLDFormat
	ruleFormat
	alephFormat
	tableFormat
	textFormat
	documentFormat
	corpusFormat
	lexiconFormat
)

const readable = "ingest reads .txt, .md, .html, .conllu, .tsv, .csv, .xlsx, .dl, .b, .nq, .nt, .jsonld, .rs3, .rs4, .dis, .rsd and .rels"

func formatOf(name string) format {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".nq", ".nt", ".nquads", ".ntriples":
		return quadFormat
	case ".jsonld", ".json":
		return jsonLDFormat
	case ".dl", ".pl":
		return ruleFormat
	case ".b":
		return alephFormat
	case ".tsv", ".csv", ".tab", ".xlsx":
		return tableFormat
	case ".txt", ".text":
		return textFormat
	}
	switch {
	case document.IsFile(name):
		return documentFormat
	case rst.IsFile(name):
		return corpusFormat
	}
	return unknownFormat
}

// gather lists what the request's paths hold, each file once.
func (r *reading) gather() error {
	for _, path := range r.Paths {
		if err := r.gatherPath(path); err != nil {
			return err
		}
	}
	return nil
}

func (r *reading) gatherPath(path string) error {
	if path == "-" {
		if r.As == "" {
			return needsName("standard input")
		}
		r.add(input{path: path, source: r.As, format: formatOf(r.As)})
		return nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return pathFault(path, err)
	}
	source, err := filepath.Abs(path)
	switch {
	case err != nil:
		return err
	case info.IsDir() && r.As != "":
		return diag.At(path, 0, "--as names one source, and this is a folder")
	case !info.IsDir() && !info.Mode().IsRegular() && r.As == "":
		return needsName(path) // the next pipe would have the same path, and replace this one
	case info.IsDir():
		r.result.Folders = append(r.result.Folders, source)
		return r.gatherFolder(path, source)
	}
	r.add(input{path: path, source: cmp.Or(r.As, source), format: cmp.Or(formatOf(r.As), formatOf(path))})
	return nil
}

// gatherFolder passes over hidden files, Office's lock files, the store itself and links to folders.
func (r *reading) gatherFolder(path, source string) error {
	if lexicon.IsFolder(path) {
		r.add(input{path: path, source: source, format: lexiconFormat})
		return nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return pathFault(path, err)
	}
	for _, entry := range entries {
		name := entry.Name()
		in := input{path: filepath.Join(path, name), source: filepath.Join(source, name), format: formatOf(name), found: true}
		switch {
		case strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || in.source == r.Store:
		case entry.IsDir():
			if err := r.gatherFolder(in.path, in.source); err != nil {
				return err
			}
		case in.format == unknownFormat || !isRegular(in.path):
			r.skip(in, "not a kind of file that ingest reads")
		default:
			r.add(in)
		}
	}
	return nil
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func (r *reading) add(in input) {
	if !r.seen[in.source] {
		r.seen[in.source] = true
		r.inputs = append(r.inputs, in)
	}
}

func (r *reading) skip(in input, why string) {
	r.result.Skipped = append(r.result.Skipped, in.path+": "+why)
}

func needsName(input string) error {
	return diag.At(input, 0, "the source needs a name").WithHint("add --as NAME; its ending, such as .md or .nq, tells the format")
}

func pathFault(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return diag.At(path, 0, "%v", err)
}
