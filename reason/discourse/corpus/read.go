package corpus

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/ingest/format/prose"
	"procreason/ingest/format/rich"
	"procreason/ingest/format/roletable"
	"procreason/ingest/format/rst"
	"procreason/ingest/format/table"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
	"procreason/reason/discourse"
)

// ReadLinks reads a file that comes with its links: a corpus, or a table of pairs. Of any other it returns the text.
func ReadLinks(ctx context.Context, name string, data []byte, progress graph.Progress) (d *discourse.Document, text textfile.File, err error) {
	var pairs *table.Table
	if textfile.IsWorkbook(data) {
		pairs, err = table.FromWorkbook(name, data, isPairsHeader)
	} else if text, err = rich.Decode(ctx, name, data, progress); text.Origin != nil {
		return nil, text, nil
	} else if err == nil && isPairsTable(text) {
		pairs = table.FromText(text, isPairsHeader)
	}
	switch {
	case err != nil:
	case pairs != nil:
		d, err = FromTable(ctx, pairs, progress)
	case rst.Is(text):
		var trees []rst.Document
		if trees, err = rst.Parse(text); err == nil {
			d, err = FromTrees(ctx, name, trees...)
		}
	}
	return d, text, err
}

func isPairsHeader(h table.Header) bool { return roletable.KindOf(h) == roletable.Pairs }

func hasTableExtension(name string) bool {
	return slices.Contains([]string{".tsv", ".csv", ".xlsx"}, strings.ToLower(filepath.Ext(name)))
}

// isPairsTable goes by the file's extension or, where that may be either a table or a text, by its first lines.
func isPairsTable(file textfile.File) bool {
	if hasTableExtension(file.Name) {
		return true
	}
	if format, _ := prose.FormatOf(file.Name); format != prose.Plain || rst.Is(file) {
		return false
	}
	return table.HasHeader(file, isPairsHeader)
}

// ReadAnnotated reads annotated corpus files, folders of them, and tables of pairs.
func ReadAnnotated(ctx context.Context, paths []string, progress graph.Progress) ([]*discourse.Document, error) {
	paths, err := Files(paths)
	if err != nil {
		return nil, err
	}
	documents := make([]*discourse.Document, len(paths))
	for i, path := range paths {
		progress.Report("reading annotated files", int64(i), int64(len(paths)))
		data, err := textfile.Bytes(path)
		if err != nil {
			return nil, err
		}
		if documents[i], _, err = ReadLinks(ctx, textfile.Name(path), data, nil); err != nil {
			return nil, err
		}
		if documents[i] == nil {
			return nil, diag.At(textfile.Name(path), 0, "the file has no annotation").
				WithHint("give .rs3, .rs4, .dis, .rsd or .rels files, or a table with the columns first, second and relation")
		}
	}
	return documents, nil
}

// Files replaces each folder with the corpus files below it.
func Files(paths []string) (files []string, err error) {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			files = append(files, path)
			continue
		}
		before := len(files)
		err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && rst.IsFile(name) && entry.Name()[0] != '.' {
				files = append(files, filepath.Join(path, name))
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		if len(files) == before {
			return nil, diag.At(path, 0, "the folder holds no .rs3, .rs4, .dis, .rsd or .rels file")
		}
	}
	return files, nil
}
