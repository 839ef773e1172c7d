package vectors

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func TestBuiltinKnowsSubjects(t *testing.T) {
	m := Builtin()
	for _, c := range [][3]string{
		{"a magnet picks up nails", "iron is pulled to the poles", "a hen sits on her eggs"},
		{"the lungs fill", "breathing air", "the volcano erupts"},
	} {
		if near, far := m.Similarity(c[0], c[1]), m.Similarity(c[0], c[2]); near < far+0.1 {
			t.Errorf("%q: %.2f to %q, but %.2f to %q", c[0], near, c[1], far, c[2])
		}
	}
	if got := m.Similarity("zorpish", "water"); got != 0 {
		t.Errorf("an unknown word is %v from water", got)
	}
}

func TestTrainGroupsWordsThatKeepCompany(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	var sentences []string
	for i := range 6000 {
		subject := i % 200
		sentences = append(sentences, fmt.Sprintf("x%dq%d x%dq%d x%dq%d", subject, random.IntN(4), subject, random.IntN(4), subject, random.IntN(4)))
	}
	pack, err := Train(t.Context(), sentences, nil)
	again, _ := Train(t.Context(), sentences, nil)
	if err != nil || pack != again {
		t.Fatalf("training is not repeatable: %v", err)
	}
	if m := Open(pack); m.Similarity("x3q0", "x3q1") < m.Similarity("x3q0", "x9q1")+0.5 {
		t.Error("words of one subject are no closer than words of two")
	}
}
