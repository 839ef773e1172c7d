package reason

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"procreason/graph"
	"procreason/graph/vocab"
)

// An ingest forgets each section once it is stored, and labelling keeps them all.
func TestIngestStoresTheLinksThatLabellingFinds(t *testing.T) {
	text := strings.Repeat("# Tyres\n\n## Repair\n\nA flat tyre needs a patch, because air escapes.\n\n### Remove it\n\n"+
		"1. Lift the wheel and turn it.\n2. If the nut sticks, oil it.\n\n### Patch it\n\nPress the patch to seal the hole.\n\n## Care\n\nRubber ages.\n\n", 3)
	path := filepath.Join(t.TempDir(), "tyres.md")
	r, err := Open(Options{Store: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := r.Init(t.Context(), BuiltinNone); err != nil {
		t.Fatal(err)
	}
	if _, err := r.Ingest(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	v, err := r.View(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer v.Close()
	place := func(unit graph.ID) int64 {
		number, _ := v.Term(v.Relation(graph.KeyOf(vocab.Unit)).Match(0, unit)[1]).Int()
		return number - 1
	}
	var got, want []string
	for link := range slices.Chunk(v.Relation(graph.KeyOf(vocab.Link)).All(), 6) {
		head, tail := place(link[0]), place(link[1])
		got = append(got, fmt.Sprintln(min(head, tail), max(head, tail), v.Term(link[2]).Text, v.Term(link[5]).Text))
	}
	for _, l := range labelled(t, "tyres.md", text).Links {
		want = append(want, fmt.Sprintln(l.First, l.Second, l.Relation, l.Rule.Name))
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("stored\n%s\nlabelled\n%s", got, want)
	}
}
