package reason

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Running text that an ingest leaves untracked gives the same states when they are asked for. A list is always tracked.
func TestUntrackedTextIsReadWhenAsked(t *testing.T) {
	defer func(was int) { trackedSentences = was }(trackedSentences)
	dir := t.TempDir()
	putFile(t, filepath.Join(dir, "story.md"), "# Notes\n\nThe sand moves from the dune to the lagoon. The wax melts.\n")
	putFile(t, filepath.Join(dir, "steps.md"), "# Tea\n\n1. Pour the water into the pot.\n2. Stir it.\n")
	var states [2][]string
	for i, room := range []int{100, 0} {
		trackedSentences = room
		var warnings string
		r := openWithLexicons(t, func(warning string) { warnings += warning })
		if _, err := r.Ingest(t.Context(), dir); err != nil {
			t.Fatal(err)
		}
		things := strings.Join(sortedRows(t, r, Query{Goal: "thing_action(_, Thing, _, _, _, _)"}), " ")
		if !strings.Contains(things, "water") || strings.Contains(things, "sand") == (room == 0) || strings.Contains(warnings, "the last 2 sentences") != (room == 0) {
			t.Errorf("with room for %d sentences, the ingest tracked %s and warned %q", room, things, warnings)
		}
		states[i] = sortedRows(t, r, Query{Goal: "state_after(Text, Thing, State, Value)"})
		question, err := ParseQuestion("Where does the sand go from the dune? (A) to the cliff (B) to the lagoon")
		if err != nil {
			t.Fatal(err)
		}
		answer, err := r.Answer(t.Context(), question, AnswerOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if choice, _ := answer.Choice(); choice.Label != "B" || choice.Confidence != 0.75 {
			t.Errorf("with room for %d sentences, the answer is %+v, and was not derived", room, choice)
		}
	}
	if !slices.Equal(states[0], states[1]) || !strings.Contains(strings.Join(states[1], " "), "lagoon") {
		t.Errorf("tracked at once, the states are %q; when asked, %q", states[0], states[1])
	}
}
