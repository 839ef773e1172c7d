// Package rich picks the reader for a Word file, slides or a PDF, by its content.
package rich

import (
	"bytes"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/ingest/format/rich/office"
	"procreason/ingest/format/rich/pdf"
	"procreason/ingest/format/rich/typeset"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// IsFile reports whether a path's extension is that of a Word file, slides or a PDF.
func IsFile(path string) bool {
	return slices.Contains([]string{".docx", ".pptx", ".pdf"}, strings.ToLower(filepath.Ext(path)))
}

// Open reads a Word file, slides or a PDF. For any other file it returns nil.
func Open(ctx context.Context, name string, data []byte, progress graph.Progress) (*typeset.Document, error) {
	switch {
	case isPDF(name, data):
		return pdf.Read(ctx, name, data, progress)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")) && (IsFile(name) || office.Is(data)):
		return office.Read(ctx, name, data)
	case IsFile(name) && len(data) == 0:
		return nil, diag.At(name, 0, "the file is empty").WithHint("save or download it again")
	}
	return nil, nil
}

// isPDF allows a file of that name some bytes before its signature, as PDF viewers do.
func isPDF(name string, data []byte) bool {
	at := bytes.Index(data[:min(len(data), 1024)], []byte("%PDF-"))
	return at == 0 || at > 0 && strings.EqualFold(filepath.Ext(name), ".pdf")
}

// Decode is textfile.Decode for running text: it turns a Word file, slides or a PDF into HTML.
func Decode(ctx context.Context, name string, data []byte, progress graph.Progress) (textfile.File, error) {
	switch d, err := Open(ctx, name, data, progress); {
	case err != nil:
		return textfile.File{}, err
	case d != nil:
		return d.HTML(), nil
	}
	return textfile.Decode(name, data)
}

// Read is Decode for a path. The path "-" is standard input.
func Read(ctx context.Context, path string, progress graph.Progress) (textfile.File, error) {
	data, err := textfile.Bytes(path)
	if err != nil {
		return textfile.File{}, err
	}
	return Decode(ctx, textfile.Name(path), data, progress)
}
