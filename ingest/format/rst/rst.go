// Package rst reads corpora annotated with Rhetorical Structure Theory into links between units, and writes .rs3.
package rst

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// sameUnit is the relation that joins the parts of a unit that another interrupts.
const sameUnit = "same-unit"

// Document is a text's units in file order, and the links between them, ordered by From.
type Document struct {
	Name  string
	Units []Unit
	Links []Link
}

// Unit is an elementary discourse unit.
type Unit struct {
	Text string
	Line int
}

// Link joins two units, given by their indexes. A span of a tree is stood for by its first nucleus.
type Link struct {
	// From is the satellite and To its nucleus. In a multinuclear relation, From is a nucleus and To the one before it.
	From, To     int
	Relation     string
	Multinuclear bool
	// Undirected is set if the file does not say which unit is the nucleus.
	Undirected bool
	Line       int
}

func readerFor(extension string) func(textfile.File) ([]Document, error) {
	switch strings.ToLower(extension) {
	case ".rs3", ".rs4":
		return readXML
	case ".dis":
		return readDis
	case ".rsd":
		return readRSD
	case ".rels":
		return readRels
	}
	return nil
}

// IsFile reports whether a path has the extension of one of the formats.
func IsFile(path string) bool { return readerFor(filepath.Ext(path)) != nil }

// Is reports whether a file is in one of the formats.
func Is(file textfile.File) bool { return readerFor(extensionOf(file)) != nil }

// extensionOf returns a file's own extension or, if it has none, the one that its start calls for.
func extensionOf(file textfile.File) string {
	if extension := filepath.Ext(file.Name); extension != "" {
		return extension
	}
	start := strings.TrimSpace(file.Text[:min(len(file.Text), 1<<10)])
	cells := strings.SplitN(file.FirstStatement(), "\t", 9)
	switch {
	case strings.HasPrefix(start, "<") && strings.Contains(start, "<rst>"):
		return ".rs3"
	case strings.HasPrefix(start, "( Root") || strings.HasPrefix(start, "(Root (span"):
		return ".dis"
	case slices.Contains(cells, "unit1_txt"):
		return ".rels"
	// CoNLL-U has the same columns, but its relations have no such endings.
	case len(cells) >= 8 && (cells[7] == "ROOT" && cells[3] == "_" || strings.HasSuffix(cells[7], "_r") || strings.HasSuffix(cells[7], "_m")):
		return ".rsd"
	}
	return ""
}

// Read returns the documents of a file. Only .rels holds more than one.
func Read(path string) ([]Document, error) {
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return Parse(file)
}

// Parse is Read for a text in memory.
func Parse(file textfile.File) ([]Document, error) {
	read := readerFor(extensionOf(file))
	if read == nil {
		return nil, diag.At(file.Name, 0, "expected a file that ends in .rs3, .rs4, .dis, .rsd or .rels")
	}
	documents, err := read(file)
	if err != nil {
		return nil, err
	}
	if len(documents) == 0 || len(documents[0].Units) == 0 {
		return nil, diag.At(file.Name, 0, "the file holds no discourse units")
	}
	for i := range documents {
		d := &documents[i]
		d.Name = cmp.Or(d.Name, strings.TrimSuffix(filepath.Base(file.Name), filepath.Ext(file.Name)))
		for j := range d.Links {
			d.Links[j].Relation = strings.ToLower(d.Links[j].Relation)
		}
		slices.SortStableFunc(d.Links, func(a, b Link) int { return cmp.Compare(a.From, b.From) })
		d.chainNuclei()
	}
	return documents, nil
}

// chainNuclei links each nucleus of a list to the one before it, where the file links them all to the first.
func (d *Document) chainNuclei() {
	// latest holds, for each unit, the last link to it from its right.
	latest := make([]*Link, len(d.Units))
	for i := range d.Links {
		link := &d.Links[i]
		for link.Multinuclear && link.From > link.To {
			before := latest[link.To]
			if before == nil || !before.Multinuclear || before.Relation != link.Relation || before.From == link.From {
				break
			}
			// A long list is passed in one step, since the next nucleus will start from the same head.
			latest[link.To], link.To = link, before.From
		}
		if link.From > link.To {
			latest[link.To] = link
		}
	}
}
