// Package document reads running text: it parses the sentences, finds the processes that they define or show,
// and turns them into facts with file and line.
package document

import (
	"path/filepath"
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/format/conllu"
	"procreason/ingest/format/prose"
	"procreason/ingest/format/textfile"
)

// Document is a file that has been read but not yet parsed.
type Document struct {
	// Source names the file in the graph.
	Source string
	prose.Document
	// given holds, for each block of a CoNLL-U file, its sentences.
	given [][]conllu.Sentence
	// skipped marks the blocks that an ingest leaves out. It is nil until then.
	skipped []bool
	// trees holds the tokens of sentences that were parsed to find names, until they are read closely.
	trees map[place]*[]english.Token
}

// place is where a sentence starts.
type place struct{ block, offset int }

// IsFile reports whether a path's extension is that of plain text, Markdown, HTML or CoNLL-U.
func IsFile(path string) bool {
	_, isProse := prose.FormatOf(path)
	return isProse || isCoNLLU(path)
}

func isCoNLLU(path string) bool { return strings.EqualFold(filepath.Ext(path), ".conllu") }

// HoldsCoNLLU reports whether a file is CoNLL-U: by its name or, if that tells no format, by the ten columns of its first word.
func HoldsCoNLLU(file textfile.File) bool {
	if file.Origin != nil {
		return false
	}
	if IsFile(file.Name) {
		return isCoNLLU(file.Name)
	}
	line := file.FirstStatement()
	return strings.HasPrefix(line, "1") && strings.Count(line, "\t") == 9
}

// FromText cuts a file into blocks. The format goes by the file's name, the source's, or else the content.
func FromText(file textfile.File, source string) (*Document, error) {
	named := file
	if !IsFile(file.Name) {
		named.Name = source
	}
	if HoldsCoNLLU(named) {
		return fromCoNLLU(file, source)
	}
	format, err := prose.Guess(named)
	if err != nil {
		return nil, err
	}
	text, err := prose.Read(file, format)
	if err != nil {
		return nil, err
	}
	if text.Title.Text != "" {
		text.Blocks = slices.Insert(text.Blocks, 0, text.Title)
	}
	text.Comments = commentsOf(file, text.Comments)
	return &Document{Source: source, Document: text}, nil
}

// fromCoNLLU makes a block of each paragraph, and keeps the file's own trees.
func fromCoNLLU(file textfile.File, source string) (*Document, error) {
	const maxParagraph = 100
	sentences, err := conllu.Read(file.Name, file.Text)
	if err != nil {
		return nil, err
	}
	d := &Document{Source: source, Document: prose.Document{File: file.Name}}
	for len(sentences) > 0 {
		var text strings.Builder
		n := 0
		for ; n < min(len(sentences), maxParagraph) && (n == 0 || !sentences[n].NewParagraph); n++ {
			sentences[n].Start = text.Len()
			text.WriteString(sentences[n].Text + " ")
		}
		d.Blocks = append(d.Blocks, prose.Block{Text: strings.TrimSuffix(text.String(), " "), Line: sentences[0].Line})
		d.given = append(d.given, sentences[:n])
		sentences = sentences[n:]
	}
	return d, nil
}

func (d *Document) size() (bytes int64) {
	for i := range d.Blocks {
		bytes += int64(len(d.Blocks[i].Text))
	}
	return bytes
}
