package ingest

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"procreason/graph/realpath"
	"procreason/ingest/format/textfile"
	"procreason/ingest/knowledge/lexicon"
	"procreason/query/diag"
)

// input is a file, or a lexicon's folder, that becomes one source.
type input struct {
	// path is as the user gave it, for messages.
	path string
	// file is the real path, or the name given with --as. The source has the same name, unless the input is a link
	// found in a folder: that is named by its place in the folder, so that it comes and goes with the folder.
	file, source string
	format       format
	// folder is the real path of the named folder that holds it, if any.
	folder string
	// found is set if the user named only that folder, and renamed if they gave --as.
	found, renamed bool
}

// gather lists what the request's paths hold, each file once.
func (r *reading) gather() error {
	r.Store = realpath.Of(r.Store)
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
			return needsName(textfile.Name(path))
		}
		r.add(input{path: path, file: r.As, source: r.As, format: formatOf(r.As)})
		return nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return textfile.Unreadable(path, err)
	}
	source := cmp.Or(r.As, realpath.Of(path))
	switch {
	case info.IsDir() && r.As != "":
		return diag.At(path, 0, "--as names one source, and this is a folder")
	case !info.IsDir() && !info.Mode().IsRegular() && r.As == "":
		return needsName(path) // the next pipe would have the same path, and replace this one
	case info.IsDir():
		r.result.folders = append(r.result.folders, source)
		return r.gatherFolder(path, source, source)
	}
	r.add(input{path: path, file: source, source: source, format: cmp.Or(formatOf(r.As), formatOf(path), formatOf(realpath.Of(path)))})
	return nil
}

// gatherFolder adds the files below a folder, but for hidden files, Office's lock files and the store itself.
// The source is the folder's real path, and top that of the folder which the user named.
func (r *reading) gatherFolder(path, source, top string) error {
	if lexicon.IsFolder(path) {
		r.add(input{path: path, file: source, source: source, format: lexiconFormat, folder: top})
		return nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return textfile.Unreadable(path, err)
	}
	for _, entry := range entries {
		name := entry.Name()
		in := input{path: filepath.Join(path, name), source: filepath.Join(source, name), format: formatOf(name), folder: top, found: true}
		if in.file = in.source; entry.Type()&fs.ModeSymlink != 0 {
			in.file = realpath.Of(in.source)
		}
		switch info, err := os.Stat(in.path); {
		case strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || in.file == r.Store:
		case entry.IsDir():
			if err := r.gatherFolder(in.path, in.source, top); err != nil {
				return err
			}
		case err != nil && entry.Type()&fs.ModeSymlink != 0:
			r.result.Skipped = append(r.result.Skipped, in.path+": a link that leads nowhere")
		case err != nil:
			return textfile.Unreadable(in.path, err)
		case info.IsDir():
			r.skip(in, "a link to a folder, which is read only if you name it")
		case in.format == unknownFormat || !info.Mode().IsRegular():
			r.skip(in, "not a kind of file that ingest reads")
		default:
			r.add(in)
		}
	}
	return nil
}

// add lists a file once, however often it is met. The file itself takes the place of a link to it. A file that was
// found in a folder and is also named counts as named, so that an unreadable format is an error and not a skip.
func (r *reading) add(in input) {
	in.renamed = r.As != ""
	i, seen := r.inputOf[in.file]
	if !seen {
		r.inputOf[in.file], r.inputs = len(r.inputs), append(r.inputs, in)
		return
	}
	kept := &r.inputs[i]
	if kept.source == in.source {
		in.folder = outermost(in.folder, kept.folder)
		kept.folder = in.folder
	}
	if kept.found && in.source == in.file {
		*kept = in
	}
}

func (r *reading) skip(in input, why string) {
	if _, stored := slices.BinarySearch(r.Stored, in.source); stored {
		why += "; what was read from it before stays, until you forget it"
	}
	r.result.Skipped = append(r.result.Skipped, in.path+": "+why)
}

func needsName(input string) error {
	return diag.At(input, 0, "the source needs a name").WithHint("add --as NAME; its ending, such as .md or .nq, tells the format")
}
