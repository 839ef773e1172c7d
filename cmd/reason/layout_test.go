package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// layers lists the top-level folders. A package imports only from its own layer and later ones.
var layers = []string{"cmd", "repl", "reason", "ingest", "query", "graph"}

func TestImportsPointDown(t *testing.T) {
	const root = "../.."
	checked := 0
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		name := strings.TrimPrefix(filepath.ToSlash(path), root+"/")
		own, _, _ := strings.Cut(name, "/")
		if own == "testdata" {
			return nil
		}
		if !slices.Contains(layers, own) {
			t.Errorf("%s is in no layer", name)
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			if inside, ok := strings.CutPrefix(imported, "procreason/"); ok {
				checked++
				if layer, _, _ := strings.Cut(inside, "/"); slices.Index(layers, layer) < slices.Index(layers, own) {
					t.Errorf("%s imports %s from a layer above it", name, imported)
				}
			}
			if strings.Contains(imported, "dgraph-io/badger") && own != "graph" {
				t.Errorf("%s imports Badger, which only graph may", name)
			}
			if _, part, ok := strings.Cut(imported, "dgraph-io/badger/v4/"); ok && part != "options" && part != "pb" {
				t.Errorf("%s imports %s, which is not part of Badger's public API", name, imported)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}
