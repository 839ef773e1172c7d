package wordnet

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"procreason/query/diag"
)

const sample = "../../../testdata/lexicons/wordnet"

// edited copies the sample with one file changed.
func edited(t *testing.T, name string, edit func(string) string) string {
	dir := t.TempDir()
	text, err := os.ReadFile(filepath.Join(sample, name))
	if err = errors.Join(err, os.CopyFS(dir, os.DirFS(sample)), os.WriteFile(filepath.Join(dir, name), []byte(edit(string(text))), 0o644)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestRead(t *testing.T) {
	n, err := Read(t.Context(), edited(t, "data.noun", func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }))
	if err != nil {
		t.Fatal(err)
	}
	pot, _ := n.ByKey("zorble%1:06:00")
	for _, c := range [][2]string{
		{fmt.Sprint(n.Senses("zorble", Noun)), "[{zorble noun 2 1 7} {zorble noun 1 2 0}]"},
		{n.Name(pot), "zorble.n.02"},
		{fmt.Sprintf("%q", n.Words(pot)), `["zorble" "zorble pot"]`},
		{fmt.Sprint(n.Related(2, Hypernym), n.Related(2, InstanceOf), n.Related(pot, InstanceOf)), "[0] [0] []"},
		{n.Name(n.Related(n.Senses("zorby", Adjective)[0].Synset, Similar)[0]), "zorbish.s.01"},
		{n.Links("zorb", Derivation)[0].To.Lemma + " " + n.Links("zorbily", Pertainym)[0].To.Lemma, "zorble zorby"},
		{fmt.Sprint(n.Lemmas("Zarb", Verb), n.Lemmas("zorbing", Verb), n.Lemmas("zorbing", Noun)), "[zorb] [zorb] []"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestFaultsNameFileLineAndCause(t *testing.T) {
	for _, c := range []struct{ file, old, new, want string }{
		{"data.noun", "@ 00000001", "@ 00000009", "data.noun:3: there is no noun synset 00000009"},
		{"data.noun", "00000003 04", "00000002 04", "data.noun:4: synset 00000002 is defined twice"},
		{"data.noun", "v 0101", "v 0105", "data.noun:3: a pointer to synset 00000001 numbers a word that is not there"},
		{"data.noun", "n 02 Z", "n two Z", `data.noun:3: expected a word count, found "two"`},
		{"index.noun", "zorble_pot", "zorble_pan", `data.noun:3: index.noun does not list this sense of "zorble pot"`},
		{"index.verb", " 00000001", "", "index.verb:1: the line ends where a synset offset should be"},
		{"index.sense", "%1", "", "index.sense:1: expected a sense key"},
	} {
		_, err := Read(t.Context(), edited(t, c.file, func(s string) string { return strings.Replace(s, c.old, c.new, 1) }))
		if fault := new(diag.Error); !errors.As(err, &fault) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("00000001 30 v 01 zorb 0 002 @ 00000001 v 0000 ! 00000002 n 0000 |")
	f.Fuzz(func(t *testing.T, verbs string) {
		n, err := Read(t.Context(), edited(t, "data.verb", func(string) string { return verbs }))
		if err != nil {
			return
		}
		for s := range Synset(n.Len()) {
			for ancestor := range n.Ancestors(s) {
				if lemma := n.Words(ancestor)[0]; !n.Has(lemma, n.POS(ancestor)) {
					t.Errorf("%s is not indexed under %q", n.Name(ancestor), lemma)
				}
			}
		}
	})
}
