package library

import (
	"reflect"
	"strings"
	"testing"

	"procreason/ingest/process"
)

const sample = `% A comment.
Process: Brewing
also: steeping; infusing
kind of: dissolving
cycle: boil/heat, pour
Examples:
* [Input: Tea leaves] [trigger:colour] hot water.
`

func TestRead(t *testing.T) {
	got, err := Read("tea.txt", sample)
	want := []process.Process{{
		Name: "Brewing", Aliases: []string{"steeping", "infusing"}, KindOf: []string{"dissolving"},
		Stages: [][]string{{"boil", "heat"}, {"pour"}}, Cycle: true, Line: 2,
		Frames: []process.Frame{{Text: "Tea leaves colour hot water.", Line: 7, Kind: process.Example, Fillers: []process.Filler{
			{Role: "input", Text: "Tea leaves"}, {Role: "trigger", Text: "colour", Start: 11},
		}}},
	}}
	if err != nil || !reflect.DeepEqual(got, want) || !Is(sample) || Is("A process: no.") {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"- Early.":                          "f:1: no process has been named",
		"process:":                          "f:1: the process has no name",
		"process: a\n- [input: open.":       "f:2: a square bracket",
		"process: a\n- [input: [place: b]]": "f:2: a square bracket",
		"process: a\n- [input: ] melts":     "f:2: the role input has no words",
		"process: a\n\nalias: b":            "f:3: this line is neither",
		"process: a\nstages: b\ncycle: c":   "f:3: a has its stages already",
	} {
		if _, err := Read("f", text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		processes, _ := Read("f", text)
		for _, p := range processes {
			for _, frame := range p.Frames {
				for _, filler := range frame.Fillers {
					if !strings.HasPrefix(frame.Text[filler.Start:], filler.Text) {
						t.Fatalf("%q is not at %d of %q", filler.Text, filler.Start, frame.Text)
					}
				}
			}
		}
	})
}
