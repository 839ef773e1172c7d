package events

import (
	"fmt"
	"slices"
	"testing"

	"procreason/ingest/english/parser"
)

func TestMovesGivePlacesAndAmountsGiveThings(t *testing.T) {
	for text, want := range map[string][]string{
		"Water moves from the stem into the leaf.": {"start has_location [water] [stem]", "end has_location [water] [leaf]"},
		"Slide the cable into the socket.":         {"end has_location [cable] [socket]"},
		"The ball rolled into the pond.":           {"end has_location [ball] [pond]"},
		"Add 5 mL of saline to the flask.":         {"end together [saline] [flask]"},
		"The ice turns into water.":                {"result has_state [ice] [water]"},
	} {
		var got []string
		for _, p := range Of(&parser.Analyse(text)[0])[0].Predicates {
			if len(p.Args) > 1 {
				got = append(got, fmt.Sprint(p.Phase, " ", p.Name, " ", p.Args[0].Words, " ", p.Args[1].Words))
			}
		}
		for _, statement := range want {
			if !slices.Contains(got, statement) {
				t.Errorf("%s: %q is not among %q", text, statement, got)
			}
		}
	}
}
