// Package rules holds the built-in rule files.
package rules

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed *.dl
var files embed.FS

// Text returns the built-in rule file with that name, given without ".dl".
func Text(name string) (string, bool) {
	text, err := files.ReadFile(name + ".dl")
	return string(text), err == nil
}

// File is a built-in rule file with the first line of its opening comment.
type File struct{ Name, Summary string }

// List returns the built-in rule files in order of name.
func List() []File {
	paths, _ := fs.Glob(files, "*.dl") // the pattern is well formed
	list := make([]File, len(paths))
	for i, path := range paths {
		name := strings.TrimSuffix(path, ".dl")
		text, _ := Text(name)
		first, _, _ := strings.Cut(text, "\n")
		list[i] = File{name, strings.TrimLeft(first, "% ")}
	}
	return list
}

// Prelude names the rule files that every program sees.
var Prelude = []string{"lexicon", "entailment", "events", "processes", "causes", "manuals"}
