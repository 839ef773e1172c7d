package ingest

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"procreason/graph"
	"procreason/graph/realpath"
)

// Under returns a test for whether a source's name is a path or lies below it, however either is spelled.
// The path may also be a group of names that are no files, as builtin:library is.
func Under(path string) func(name string) bool {
	target := realpath.Of(path)
	return remembered(func(name string) bool {
		return path != "" && (within(name, path) || within(name, target) || within(realpath.OfSource(name), target))
	})
}

// remembered saves asking the disk again for each of the many labels that one file may hold.
func remembered[T any](ask func(name string) T) func(name string) T {
	answers := map[string]T{}
	return func(name string) T {
		answer, asked := answers[name]
		if !asked {
			answer = ask(name)
			answers[name] = answer
		}
		return answer
	}
}

// within reports whether a name is a path, or lies below it.
func within(name, path string) bool {
	rest, found := strings.CutPrefix(name, strings.TrimRightFunc(path, func(r rune) bool { return r == '/' || r == filepath.Separator }))
	return found && (rest == "" || os.IsPathSeparator(rest[0]))
}

// outermost returns the higher of two folders around one file. Either may be "".
func outermost(a, b string) string {
	if a == "" || b != "" && len(b) < len(a) {
		return b
	}
	return a
}

// fate is what an ingest does to a stored source. A restored source has two files, the export and the original. If they
// give it different fates, the later in this list holds.
type fate uint8

const (
	untouched fate = iota
	// unclaimed: its file is gone from a folder that was read, but no ingest of that folder is known to have brought it.
	unclaimed
	// gone: an ingest of a folder brought it, and the folder no longer has its file.
	gone
	// renamed: its file was read again under another name, by way of a link.
	renamed
	// reread: its file was read again, and the new facts replace it.
	reread
)

// fates returns a function that gives a stored source's fate, and the file that decides it.
func (r Result) fates() func(graph.Source) (fate, string) {
	resolved := remembered(realpath.OfSource)
	isMissing := remembered(func(file string) bool {
		_, err := os.Stat(file)
		return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
	})
	fateOf := func(file, foundIn string) fate {
		if in, read := r.inputs[resolved(file)]; read && in.source == file {
			return reread
		} else if read {
			return renamed
		}
		f := untouched
		for _, folder := range r.folders {
			if (within(file, folder) || within(resolved(file), folder)) && isMissing(file) {
				// The ingest of a folder is also an ingest of each folder in it, but not of the folders around it.
				if f = unclaimed; foundIn != "" && within(folder, resolved(foundIn)) {
					return gone
				}
			}
		}
		return f
	}
	return func(s graph.Source) (last fate, decider string) {
		for file, foundIn := range s.Files() {
			f := fateOf(file, foundIn)
			if f == unclaimed && file == s.File && s.Restored() {
				continue // an export is often deleted after a restore, and forgetting it would undo the restore
			}
			if f > last || f == last && file < decider {
				last, decider = f, file
			}
		}
		return last, decider
	}
}

// Change returns the commit that puts the reading into a store with these sources. The warnings name each file that
// a folder has lost, and say whether its facts go.
func (r Result) Change(stored []graph.Source) (change graph.Change, warnings []string) {
	fateOf, foundIn, lost := r.fates(), map[string]string{}, map[string]bool{}
	restoredByName := map[string]bool{}
	for _, s := range stored {
		if s.RestoredByName() {
			restoredByName[s.File] = true
		}
		for file, folder := range s.Files() {
			foundIn[file] = outermost(foundIn[file], folder)
		}
		f, file := fateOf(s)
		switch f {
		case unclaimed:
			lost["kept "+file+": the folder has no such file, but no ingest of this folder is known to have brought it; reason forget removes it"] = true
		case gone:
			lost["dropped "+file+": it is gone from the folder"] = true
			fallthrough
		case renamed:
			change.Drop = append(change.Drop, s)
		}
	}
	folderOf := map[string]string{}
	for _, in := range r.inputs {
		// A file stays its folder's when it is named on its own. What is given a name with --as is not that file,
		// and a restore that the user asked for by name does not become a folder's because the export lies there.
		if !in.renamed && !restoredByName[in.source] {
			folderOf[in.source] = outermost(in.folder, foundIn[in.source])
		}
	}
	for _, b := range r.Batches {
		b.Reading.Folder = folderOf[b.File()]
	}
	change.Put = r.Batches
	return change, slices.Sorted(maps.Keys(lost))
}
