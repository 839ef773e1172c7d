package direction

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph/property"
)

func TestInfluences(t *testing.T) {
	for sentence, want := range map[string]string{
		"The more salt there is, the less moss grows.":       "salt -1 moss",
		"Smoking causes cancer.":                             "Smoking 1 cancer",
		"Paint prevents rust.":                               "Paint -1 rust",
		"Rust is caused by salt.":                            "salt 1 Rust",
		"Yeast needs sugar and warmth.":                      "sugar 1 Yeast; warmth 1 Yeast",
		"A lack of iron leads to anemia.":                    "iron -1 anemia",
		"Pressure decreases as altitude increases.":          "altitude -1 Pressure",
		"Without oxygen, there is no fire.":                  "oxygen 1 fire",
		"Wetter soil holds less air.":                        "moisture of soil -1 air; water of soil -1 air; humidity of soil -1 air; rain of soil -1 air",
		"The current is cut in half if the load doubles.":    "load -1 current",
		"At higher pressures the gas does not exist.":        "",
		"This is a pump that produces heat.":                 "",
		"Sugar does not cause colds.":                        "",
		"Does salt cause rust?":                              "",
		"The cause of the fire was found.":                   "",
		"Rain increases in spring.":                          "",
		"Frost kills moss and increases the size of cracks.": "Frost -1 moss",
	} {
		var got []string
		for _, i := range Influences(sentence) {
			got = append(got, fmt.Sprint(i.Cause, " ", i.Sign, " ", i.Effect))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s\n got %q\nwant %q", sentence, got, want)
		}
	}
}

func TestSignsOfPhrases(t *testing.T) {
	for phrase, want := range map[string]int{
		"more rain falls": 1, "far less rain": -1, "the air is not as warm": -1, "it moves less slowly": 1, "more salt is removed": -1,
		"the seeds do not sprout": -1, "no new oil": -1, "fewer rabbits die": 1, "the soup cools down": -1, "it grows smaller": -1,
	} {
		if got := Changes(phrase); len(got) == 0 || got[0].Sign != want {
			t.Errorf("%s: got %v, want sign %d", phrase, got, want)
		}
	}
}

func TestAnyRowOfWordsCanBeRead(t *testing.T) {
	word := rapid.SampledFrom(strings.Fields("the a more less or and than not no if when without , . ? - ___ 3 ten rain causes needs what affect happens to from as hot cools down is of"))
	property.Check(t, func(rt *rapid.T) {
		text := strings.Join(rapid.SliceOfN(word, 0, 9).Draw(rt, "words"), " ")
		for _, c := range append(StatementCues(text), QuestionCues(text)...) {
			if c.Sign*c.Sign != 1 || !strings.Contains(text, c.Phrase) {
				rt.Fatalf("%q has the cue %+v", text, c)
			}
		}
		Influences(text)
		Supposition(text)
		Sought(text)
		Owners(text, "rain", "ten")
	})
}
