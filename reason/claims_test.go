package reason

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph/property"
)

// turnedClaim is a true claim, and the same claim turned round in one way.
type turnedClaim struct{ passage, claim, turned string }

func drawClaim(t *rapid.T) turnedClaim {
	pick := func(label string, choices ...string) []string {
		return strings.Split(rapid.SampledFrom(choices).Draw(t, label), "|")
	}
	doer := pick("doer", "The pump", "The river", "A worker", "The wind")[0]
	verb := pick("verb", "moves|move", "carries|carry", "pushes|push", "lifts|lift")
	thing := pick("thing", "sand", "the oil", "salt")[0]
	ends := pick("ends", "the hill|the lake", "the tank|the field", "the shore|the cave")
	events := pick("events", "the seed swells|the root grows", "the wax melts|the wick burns", "the bell rings|the gate opens")
	line := pick("line", "Zorbing|turns|turn|mud|slate", "Flimming|changes|change|sap|amber")
	motion := func(verb, from, to string) string {
		return fmt.Sprintf("%s %s %s from %s to %s.", doer, verb, thing, from, to)
	}
	change := func(verb, from, to string) string { return fmt.Sprintf("%s %s %s into %s.", line[0], verb, from, to) }
	told := fmt.Sprintf(pick("telling", "First %s. Then %s.", "After %s, %s.", "Before %[2]s, %[1]s.", "Later %[2]s, after %[1]s.")[0], events[0], events[1])
	moved, changed := motion(verb[0], ends[0], ends[1]), change(line[1], line[3], line[4])
	return rapid.SampledFrom([]turnedClaim{
		{moved, moved, motion(verb[0], ends[1], ends[0])},
		{moved, moved, motion(pick("denial", "does not ", "doesn't ", "cannot ")[0]+verb[1], ends[0], ends[1])},
		{told, events[0] + " before " + events[1], events[0] + " after " + events[1]},
		{told, events[1] + " after " + events[0], events[1] + " before " + events[0]},
		{"", changed, change(line[1], line[4], line[3])},
		{"", changed, change("does not "+line[2], line[3], line[4])},
		{"", "Soaking comes before pressing.", "Soaking comes after pressing."},
		{"", "Soaking comes before pressing.", "Soaking does not come before pressing."},
		{"", "Wind speeds up zorbing.", "Wind does not speed up zorbing."},
	}).Draw(t, "claim")
}

func TestTurningAClaimTurnsTheAnswer(t *testing.T) {
	const processes = "process: zorbing\nchanges: rock from mud to slate\nstages: soaking, pressing, baking\nfaster with: wind\ndefinitions:\n- Zorbing is slow.\n\n" +
		"process: flimming\nchanges: resin from sap to amber\ndefinitions:\n- Flimming is rare.\n"
	path := t.TempDir() + "/processes.txt"
	store, err := Open(Options{Store: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	if err = os.WriteFile(path, []byte(processes), 0o644); err == nil {
		err = store.Init(t.Context(), BuiltinLexicons)
	}
	if err == nil {
		_, err = store.Ingest(t.Context(), path)
	}
	if err != nil {
		t.Fatal(err)
	}
	answerer, err := store.Answerer(t.Context(), AnswerOptions{})
	if err != nil {
		t.Fatal(err)
	}
	defer answerer.Close()
	var asked, turnedRound int
	property.Check(t, func(t *rapid.T) {
		c := drawClaim(t)
		var verdicts []string
		for _, claim := range []string{c.claim, c.turned} {
			a, err := answerer.Answer(t.Context(), Question{Passage: c.passage, Stem: "True or false: " + claim})
			if err != nil {
				t.Fatal(err)
			}
			choice, _ := a.Choice()
			verdicts = append(verdicts, choice.Text)
		}
		if verdicts[0] == "False" || verdicts[1] == "True" {
			t.Fatalf("%+v gives %q", c, verdicts)
		}
		if asked++; slices.Equal(verdicts, []string{"True", "False"}) {
			turnedRound++
		}
	})
	// Never answering would pass the property too.
	if 10*turnedRound < 9*asked {
		t.Errorf("only %d of %d claims were settled both ways", turnedRound, asked)
	}
}
