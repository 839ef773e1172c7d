package reason

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"procreason/reason/tracking"
)

// Whatever a text says, each thing's history hangs together.
func TestHistoriesAreConsistent(t *testing.T) {
	r, err := Open(Options{Store: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	random := rand.New(rand.NewPCG(3, 4))
	nouns := []string{"water", "rock", "jar", "gas", "sand"}
	patterns := []string{"The %s moves into the %s.", "The %s becomes %s.", "Put the %s in the %s.", "The %s forms %s.", "Discard the %s and heat the %s.", "The %s burns in the %s."}
	for round := range 12 {
		var text strings.Builder
		length := 2 + random.IntN(60)
		for range length {
			fmt.Fprintf(&text, patterns[random.IntN(len(patterns))]+" ", nouns[random.IntN(len(nouns))], nouns[random.IntN(len(nouns))])
		}
		var o TrackOptions
		if round%2 == 0 {
			o.Things = nouns
		}
		rows, err := r.TrackText(t.Context(), "random.txt", text.String(), o)
		if err != nil || len(rows) == 0 || o.Things != nil && len(rows) != length*len(nouns) {
			t.Fatalf("%s: %d rows, %v", &text, len(rows), err)
		}
		last := map[tracking.Thing]string{}
		for _, row := range rows {
			was, is := row.Before != tracking.Absent, row.After != tracking.Absent
			sound := map[tracking.Action]bool{
				tracking.None: row.Before == row.After, tracking.Change: was && row.Before == row.After,
				tracking.Create: !was && is, tracking.Move: was && is, tracking.Destroy: was && !is,
			}
			if place, seen := last[row.Thing]; !sound[row.Action] || seen && place != row.Before {
				t.Fatalf("%s\nstep %s: %s %s from %s to %s, after being in %q", &text, row.Step.Number, row.Action, row.Thing, row.Before, row.After, place)
			}
			last[row.Thing] = row.After
		}
	}
}
