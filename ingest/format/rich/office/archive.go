// Package office reads Word files (.docx) and slides (.pptx), which are zip archives of XML parts.
package office

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"procreason/ingest/format/rich/typeset"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// The limits on the XML that is read from one file. Pictures and films are never unpacked, and do not count.
const (
	maxUnpacked = 128 << 20
	maxElements = 3_000_000
	maxNesting  = 256
)

// Is reports whether a zip archive is a Word file or slides.
func Is(data []byte) bool {
	return bytes.Contains(data, []byte("word/document")) || bytes.Contains(data, []byte("ppt/presentation.xml"))
}

// Read returns the text of a Word file or of slides, or nil for a sound archive of another kind.
func Read(ctx context.Context, name string, data []byte) (*typeset.Document, error) {
	a := &archive{ctx: ctx, name: name, parts: map[string]*zip.File{}}
	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, a.damaged(err)
	}
	for _, file := range files.File {
		a.parts[strings.ToLower(file.Name)] = file
	}
	d := &typeset.Document{Name: name}
	switch main := a.links("").ofKind("officeDocument"); {
	case strings.HasPrefix(main, "word/"):
		readWord(a, main, d)
	case strings.HasPrefix(main, "ppt/"):
		readSlides(a, main, d)
	default:
		return nil, a.err
	}
	if a.err == nil && !slices.ContainsFunc(d.Paragraphs, func(p typeset.Paragraph) bool { return !p.IsEmpty() }) {
		return nil, &textfile.OtherKind{Fault: diag.At(name, 0, "the file holds no text").
			WithHint("if it holds scans or pictures of text, run text recognition (OCR) on them first")}
	}
	typeset.PlainIfAllCode(typeset.RunsOf(d.Paragraphs))
	return d, a.err
}

// archive hands out parts. After the first fault, which it keeps, all parts are empty.
type archive struct {
	ctx      context.Context
	name     string
	parts    map[string]*zip.File
	unpacked uint64
	elements int
	err      error
}

func (a *archive) damaged(cause error) error {
	return diag.At(a.name, 0, "the file is damaged: %v", cause).WithHint("open it in the program that made it, and save it again")
}

func (a *archive) tooLarge(limit string, args ...any) error {
	return diag.At(a.name, 0, "unpacked, the file passes the limit of "+limit, args...).WithHint("split it into several files")
}

// part returns the root element of a part. The name "" stands for a part that the file does without.
func (a *archive) part(name string) *element {
	if name == "" || a.err != nil {
		return nil
	}
	root, err := a.unpack(a.parts[strings.ToLower(name)])
	if _, worded := errors.AsType[*diag.Error](err); err != nil && !worded && a.ctx.Err() == nil {
		err = a.damaged(fmt.Errorf("%q: %w", name, err))
	}
	a.err = err
	return root
}

func (a *archive) unpack(file *zip.File) (*element, error) {
	if file == nil {
		return nil, fs.ErrNotExist
	}
	// The zip reader fails if a part holds more than it declares.
	if a.unpacked += min(file.UncompressedSize64, maxUnpacked+1); a.unpacked > maxUnpacked {
		return nil, a.tooLarge("%d MB of XML", maxUnpacked>>20)
	}
	content, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return a.parse(content)
}

// link leads from one part to another.
type link struct{ id, kind, target string }

type links []link

// links returns the parts that a part refers to. Those of "" are the archive's own.
func (a *archive) links(from string) (found links) {
	folder, file := path.Split(from)
	name := folder + "_rels/" + file + ".rels"
	if a.parts[strings.ToLower(name)] == nil {
		return nil
	}
	for _, e := range a.part(name).all("Relationship") {
		target, absolute := strings.CutPrefix(e.attr("Target"), "/")
		if !absolute {
			target = path.Join(folder, target)
		}
		if e.attr("TargetMode") != "External" {
			found = append(found, link{e.attr("Id"), path.Base(e.attr("Type")), target})
		}
	}
	return found
}

func (all links) ofKind(kind string) string {
	return all.target(func(l link) bool { return l.kind == kind })
}

func (all links) withID(id string) string { return all.target(func(l link) bool { return l.id == id }) }

func (all links) target(wanted func(link) bool) string {
	if i := slices.IndexFunc(all, wanted); i >= 0 {
		return all[i].target
	}
	return ""
}
