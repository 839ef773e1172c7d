package graph

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

// A writer may be killed at any moment, so what it keeps outside the store's folder must never hold text.
func TestNoTextLeavesTheFolder(t *testing.T) {
	s := must(Open(t.TempDir()))
	folders := 0
	look := func(string, int64, int64) {
		for _, entry := range must(os.ReadDir(s.dir)) {
			files, _ := filepath.Glob(filepath.Join(memoryFolder, entry.Name(), "*"))
			if !isScratch(entry) || files == nil {
				continue
			}
			folders++
			for _, file := range files {
				if data, _ := os.ReadFile(file); bytes.Contains(data, []byte("secret")) {
					t.Fatalf("%s holds text", file)
				}
			}
		}
	}
	must(s.Commit(t.Context(), Change{Put: []*Batch{chain("secret", 100)}, Progress: look}))
	if folders == 0 {
		t.Skip("this system has no folder in memory")
	}
}
