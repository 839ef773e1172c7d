package library

import (
	"cmp"
	"embed"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"path"

	"procreason/ingest/process"
)

//go:embed topics/*.txt
var topics embed.FS

// Topic is one file of the built-in library.
type Topic struct {
	// Name is the file's name, such as water-cycle.txt.
	Name      string
	Text      string
	Processes []process.Process
}

// Builtin reads the built-in library.
func Builtin() ([]Topic, error) {
	files, err := fs.Glob(topics, "topics/*.txt")
	if err != nil {
		return nil, err
	}
	all := make([]Topic, len(files))
	for i, file := range files {
		text, err := topics.ReadFile(file)
		if err != nil {
			return nil, err
		}
		all[i] = Topic{Name: path.Base(file), Text: string(text)}
		if all[i].Processes, err = Read(all[i].Name, all[i].Text); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// WriteTo feeds the whole built-in library to a hash, without reading its processes.
func WriteTo(sum hash.Hash) {
	buffer := make([]byte, 32<<10)
	files, _ := fs.Glob(topics, "topics/*.txt") // the pattern is well formed
	for _, name := range files {
		// Neither an embedded file nor a hash can fail.
		file, _ := topics.Open(name)
		_, _ = io.WriteString(sum, name)
		_, _ = io.CopyBuffer(sum, file, buffer)
	}
}

// BuiltinText returns one file of the built-in process library, ready to edit.
func BuiltinText(name string) (string, error) {
	topics, err := Builtin()
	for _, topic := range topics {
		if topic.Name == name || topic.Name == name+".txt" {
			return topic.Text, nil
		}
	}
	return "", cmp.Or(err, fmt.Errorf("the library has no topic %q; reason library lists them", name))
}
