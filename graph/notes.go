package graph

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"procreason/graph/vocab"
)

// A quad has no room for the file that held it, nor for the folder in which that file was found. A store needs both
// to forget and ingest as the exporting one would, so an export notes them in comments, which other RDF tools skip:
//
//	# <label> <reason:read-from> <file> .
//	# <file> <reason:found-in> <folder> .
//	<s> <p> <o> <label> . # <reason:read-from> <file> <other-file>
//
// The last form is for a label that several files use. No note depends on the order of the lines.
const (
	ReadFrom = vocab.Prefix + "read-from"
	FoundIn  = vocab.Prefix + "found-in"
)

// The beginnings of the names of sources that this program makes itself.
const (
	BuiltinPrefix = "builtin:"
	RunPrefix     = "run:"
)

// NamesItself reports whether a label, as an export spells it, is plainly the name of a source, and so needs no note.
// Any other label may be just a graph's name in someone's file.
func NamesItself(iri string) bool {
	return filepath.IsAbs(iri) || slices.ContainsFunc([]string{vocab.Prefix, BuiltinPrefix, RunPrefix}, func(prefix string) bool { return strings.HasPrefix(iri, prefix) })
}

// origin returns the file that a source was first read from, before any export, and the folder that it was found in.
func (s Source) origin() (file, folder string) {
	switch {
	case s.FirstFile != "":
		return s.FirstFile, s.FirstFolder
	case s.Restored():
		return s.Name, ""
	}
	return cmp.Or(s.File, s.Name), s.Folder
}

// writeNotes writes the notes that stand on lines of their own. It returns the labels that several files use.
func writeNotes(out *bufio.Writer, sources []Source) (shared map[string]bool) {
	note := func(subject, predicate, object string) {
		line := append(appendLabel([]byte("# "), subject), " <"+predicate+"> "...)
		_, _ = out.Write(append(appendName(line, object), " .\n"...)) // the writer keeps its error for Flush
	}
	shared = map[string]bool{}
	fileOf, folderOf, hasFacts := map[string]string{}, map[string]string{}, map[string]bool{}
	for _, s := range sources {
		file, folder := s.origin()
		if other, seen := fileOf[s.Name]; seen && other != file {
			shared[s.Name] = true
		}
		if other, seen := folderOf[file]; seen && other != folder {
			folder = "" // some of it came another way, so no folder may drop it
		}
		fileOf[s.Name], folderOf[file], hasFacts[s.Name] = file, folder, hasFacts[s.Name] || s.Facts > 0
	}
	for _, name := range slices.Sorted(maps.Keys(fileOf)) {
		spelled := strings.Trim(string(appendLabel(nil, name)), "<>")
		if !shared[name] && (fileOf[name] != name || !hasFacts[name] || !NamesItself(spelled)) {
			note(name, ReadFrom, fileOf[name])
		}
	}
	for _, file := range slices.Sorted(maps.Keys(folderOf)) {
		if folderOf[file] != "" {
			note(file, FoundIn, folderOf[file])
		}
	}
	return shared
}

func appendFilesNote(line []byte, holders []*Source) []byte {
	files := make([]string, len(holders))
	for i, s := range holders {
		files[i], _ = s.origin()
	}
	slices.Sort(files)
	line = append(line, " # <"+ReadFrom+">"...)
	for _, file := range slices.Compact(files) {
		line = appendName(append(line, ' '), file)
	}
	return line
}

// The name of a blank node from a file ends with this mark and a hash of the file's name, which keeps the blank nodes
// of different files apart.
const (
	scopeMark   = "_in"
	scopeDigits = 12
)

// Scope returns the ending for the names of a file's blank nodes.
func Scope(file string) string {
	digest := sha256.Sum256([]byte(file))
	return scopeMark + hex.EncodeToString(digest[:scopeDigits/2])
}

// HasScope reports whether a blank node's name has such an ending already, as it does in an export.
func HasScope(name string) bool {
	digest, marked := strings.CutPrefix(name[max(0, len(name)-len(scopeMark)-scopeDigits):], scopeMark)
	return marked && len(digest) == scopeDigits && strings.Trim(digest, "0123456789abcdef") == ""
}
