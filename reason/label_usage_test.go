package reason

import (
	"os"
	"path/filepath"
	"testing"
)

// The rules below name each link after the use that the cues find in it.
func TestUsesOfAWordAreToldApart(t *testing.T) {
	const rules = `:- use('discourse-cues').
label(A, B, Use, first, first, 1, use) :- usage(A, B, Use).
offers(Use) :- usage(_, _, Use).
`
	file := filepath.Join(t.TempDir(), "uses.dl")
	if err := os.WriteFile(file, []byte(rules), 0o644); err != nil {
		t.Fatal(err)
	}
	r := openWithLexicons(t, nil)
	for _, c := range []struct{ pair, use string }{
		{"She opened the door\tand walked into the garden.", "and_events"},
		{"He sold his car\tto pay the rent.", "to_of_act"},
		{"They lost the chance\tto pay the rent.", "to_of_noun"},
		{"He bought the oldest house\tto survive the fire.", "to_of_noun"},
		{"She told the driver\tthat the road was closed.", "reported"},
		{"She paid the driver\twho brought the parcel.", "clause_of_noun"},
		{"The bridge was built by Marsh\t(1921)", "date"},
	} {
		d, err := r.LabelText(t.Context(), "pairs.tsv", "first\tsecond\n"+c.pair+"\n", LabelOptions{Rules: file})
		if err != nil {
			t.Fatal(err)
		}
		if got := d.Links[0].Relation; got != c.use {
			t.Errorf("%q: got the use %q, want %q", c.pair, got, c.use)
		}
	}
}
