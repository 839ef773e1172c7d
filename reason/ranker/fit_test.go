package ranker

import (
	"math"
	"testing"
)

func TestFitRecoversTheOdds(t *testing.T) {
	alternatives := []Features{{"cue": 1, "everywhere": 2}, {"everywhere": 2}}
	weights, err := Fit([]Choice{{alternatives, 0, 30}, {alternatives, 1, 10}}, 1e-6)
	if err != nil {
		t.Fatal(err)
	}
	if math.Abs(weights["cue"]-math.Log(3)) > 0.01 || math.Abs(weights["everywhere"]) > 0.01 {
		t.Errorf("a cue that is right three times in four should weigh ln 3, and a constant nothing: %v", weights)
	}
}
