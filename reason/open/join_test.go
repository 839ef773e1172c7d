package open

import (
	"math/rand/v2"
	"strings"
	"testing"

	"procreason/reason/answer"
)

func TestAnAnswerKeepsToItsLengthAndItsMainPart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		parts := []part{{need: 0, order: 3, text: strings.Repeat("pad ", random.IntN(60)) + "valve" + strings.Repeat(" pad", random.IntN(60)), line: 7}}
		for i := range random.IntN(6) {
			parts = append(parts, part{need: float64(1 + random.IntN(3)), order: float64(i), text: strings.Repeat("more ", random.IntN(30)) + "words."})
		}
		text, main := join(parts, "Where is the valve?")
		if len(strings.Fields(text)) > LongestAnswer || !strings.Contains(text, "valve") || main.line != 7 {
			t.Fatalf("got %q from line %d", text, main.line)
		}
	}
}

func TestACommandIsNeverCut(t *testing.T) {
	command := "`rm" + strings.Repeat(" file", 50) + "`"
	if text, _ := join([]part{{text: command}, {need: 1, order: 1, text: "`sync`"}}, "Which command?"); !strings.Contains(text, command) {
		t.Errorf("got %q", text)
	}
}

func TestTiedProcessesShareTheConfidence(t *testing.T) {
	ranking := []answer.Scored{{Score: 4}, {Score: 4}, {Score: -100}}
	if Share(ranking, 0.99); ranking[0].Confidence != 0.5 || ranking[1].Confidence != 0.5 || ranking[2].Confidence > 0.001 {
		t.Errorf("got %v", ranking)
	}
}
