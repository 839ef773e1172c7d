package reason

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/document"
	"procreason/ingest/format/textfile"
	"procreason/reason/discourse"
	"procreason/reason/programs"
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

// FuzzText takes a text through every stage, and checks that each unit is on a line of its file and that the links make a tree.
func FuzzText(f *testing.F) {
	f.Add("# Tap\n\nTo mend it:\n\n1. ✅ Shut it (see Fig. 2), and wait 5 min. or so.\n   - If it drips, **melt** it!\n\n| a | b |\n|-|-|\n| Thaw | ice turns to water |", true)
	f.Add("MELTING\r\n\r\nMelting is when ice turns to water. Why?\r\na) DO NOT STIR > 好。\r\nStep 2: go", false)
	file, _ := programs.LabelRules("default")
	labeller, err := newLabeller(f.Context(), nil, file, nil)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, data string, isMarkdown bool) {
		name := map[bool]string{false: "f.txt", true: "f.md"}[isMarkdown]
		file, err := textfile.Decode(name, []byte(data))
		if err != nil {
			return
		}
		d, err := document.FromText(file, name)
		if err != nil {
			return
		}
		labelled, stored := labeller.NewText(name), labeller.NewText(name)
		err = document.Parse(t.Context(), d, nil, func(blocks []document.Block) error { return labelled.Add(t.Context(), blocks, nil) })
		_, err2 := document.Ingest(t.Context(), []*document.Document{d}, document.Options{
			Visit: func(b *graph.Batch, blocks []document.Block) error { return stored.Add(t.Context(), blocks, b) },
		})
		if err := errors.Join(err, err2); err != nil && len(data) < document.MaxSentence/4 {
			t.Fatal(err)
		}
		lines := 1 + strings.Count(file.Text, "\n")
		if slices.ContainsFunc(labelled.Units, func(u discourse.Unit) bool { return u.Text == "" || u.Line < 1 || u.Line > lines }) ||
			len(labelled.Links) >= max(1, len(labelled.Units)) {
			t.Errorf("units %+v with links %+v", labelled.Units, labelled.Links)
		}
		for a, err := range NewPassage(file.Text).Analyse(t.Context(), "", nil) {
			if err != nil || a.String() == "" || a.CoNLLU() == "" {
				t.Error(err)
			}
		}
	})
}
