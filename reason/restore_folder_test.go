package reason

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestForgettingAFolderKeepsARestoreWhoseExportLiesThere(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "d/a.dl", "p(a).\n")
	putFile(t, "e/b.dl", "p(b).\n")
	first := newWatched(t)
	if _, err := first.Ingest(t.Context(), "d", "e"); err != nil {
		t.Fatal(err)
	}
	putFile(t, "d/backup.nq", strings.Join(first.exported(t), ""))
	for _, c := range []struct {
		ingest, forget string
		left           []string
	}{{"d/backup.nq", "d", []string{"b.dl"}}, {"d/backup.nq", "d/backup.nq", nil}, {"d", "d", nil}} {
		twin := newWatched(t)
		if _, err := twin.Ingest(t.Context(), c.ingest); err != nil {
			t.Fatal(err)
		}
		if _, err := twin.Forget(t.Context(), c.forget); err != nil {
			t.Fatal(err)
		}
		sources, err := twin.Sources(t.Context())
		var left []string
		for _, s := range sources {
			left = append(left, filepath.Base(s.Name))
		}
		if err != nil || !slices.Equal(left, c.left) {
			t.Errorf("ingest %s, forget %s: %v is left (%v), want %v", c.ingest, c.forget, left, err, c.left)
		}
	}
}
