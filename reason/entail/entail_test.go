package entail

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph/property"
)

func TestText(t *testing.T) {
	for _, c := range []struct {
		text, hypothesis string
		low, high        float64
	}{
		{"the melting rocks", "a rock melts", 1, 1},
		{"a droplet", "drops", 0.9, 0.9},
		{"a dog", "an animal", 0.4, 0.8},
		{"an animal", "a dog", 0, 0},
		{"a lake", "a body of water", 0.7, 0.8},
		{"carbon dioxide", "gas", 0.4, 0.8},
		{"evaporates", "evaporation", 0.9, 0.9},
		{"cools", "heats", -1, -0.5},
		{"it rises and falls", "falls", 1, 1},
		{"anything", "", 0, 0},
	} {
		if got, matches := Text(c.text, c.hypothesis); got < c.low || got > c.high {
			t.Errorf("%q entails %q by %.2f %v, want %.2f to %.2f", c.text, c.hypothesis, got, matches, c.low, c.high)
		}
	}
}

func TestPathNamesEachSynset(t *testing.T) {
	_, matches := Text("puppy", "dog")
	if len(matches) != 1 || !slices.Equal(matches[0].Path(), []string{"puppy.n.01", "dog.n.01"}) {
		t.Errorf("got %v", matches)
	}
}

func TestATextEntailsItsOwnParts(t *testing.T) {
	word := rapid.SampledFrom(strings.Fields("hot cold water rises falls ice melting frozen gases zorp heat cool"))
	property.Check(t, func(t *rapid.T) {
		part := strings.Join(rapid.SliceOfN(word, 1, 3).Draw(t, "part"), " ")
		whole := part + " " + strings.Join(rapid.SliceOfN(word, 0, 3).Draw(t, "rest"), " ")
		if got, _ := Text(whole, part); got != 1 {
			t.Fatalf("%q entails %q by %v", whole, part, got)
		}
	})
}
