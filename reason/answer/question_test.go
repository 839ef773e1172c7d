package answer

import (
	"slices"
	"testing"
)

func TestAskingWordsHaveNoRole(t *testing.T) {
	asking := []string{"is", "are", "has", "Name", "the change", "which problem", "Which process"}
	for _, stem := range []string{
		"Name the change when ice turns into water.",
		"Burning coal can lead to which problem?",
		"Which process turns ice into water?",
		"Many of these animals are in danger when hunters kill them.",
	} {
		roles := Analyse(Question{Stem: stem}).Roles
		if len(roles) == 0 {
			t.Errorf("%s: no roles", stem)
		}
		for _, filler := range roles {
			if slices.Contains(asking, filler.Text) {
				t.Errorf("%s: %q is labelled %s", stem, filler.Text, filler.Role)
			}
		}
	}
}
