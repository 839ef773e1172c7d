package library

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph/property"
	"procreason/ingest/format/textfile"
	"procreason/ingest/process"
)

func TestAnySentenceSurvivesTheRoundTrip(t *testing.T) {
	awkward := []string{"[", "]", `\`, "%", " ", "\n", "\r", "\t", "\x00", "\x1b", "\u0085", "\u00a0", "\u2028", `\u005b`, "u0041", "[input: x]", "- ", ":", ":7", "process: ", "é", "ice"}
	piece := rapid.Custom(func(t *rapid.T) string {
		return strings.Join(rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(awkward), rapid.StringN(1, 2, -1)), 1, 5).Draw(t, "parts"), "")
	})
	property.Check(t, func(t *rapid.T) {
		want := process.Frame{Line: 3, Kind: process.Mention, Origin: process.Origin{File: piece.Draw(t, "file"), Line: rapid.IntRange(0, 1<<30).Draw(t, "line")}}
		for _, text := range rapid.SliceOfN(piece, 1, 5).Draw(t, "pieces") {
			if rapid.Bool().Draw(t, "marked") {
				want.Fillers = append(want.Fillers, process.Filler{Role: "input", Text: text, Start: len(want.Text)})
			}
			want.Text += text
		}
		file, err := textfile.Decode("mined.txt", []byte("process: melting\nmentions:\n"+Sentence(want)))
		if err != nil {
			t.Fatal(err)
		}
		read, err := Read(file.Name, file.Text)
		if err != nil || len(read) != 1 || !reflect.DeepEqual(read[0].Frames, []process.Frame{want}) {
			t.Fatalf("%q\nread as %+v, %v\nwant %+v", file.Text, read, err, want)
		}
	})
}

func TestABackslashThatEscapesNothingStays(t *testing.T) {
	read, err := Read("p.txt", "process: saving\n- It goes to C:\\users\\ann.\n")
	if err != nil || read[0].Frames[0].Text != `It goes to C:\users\ann.` {
		t.Fatalf("got %+v, %v", read, err)
	}
}

func TestAnOriginNeedsItsOwnSentence(t *testing.T) {
	_, err := Read("p.txt", "process: melting\n- Ice melts.\n  from: a.md:1\n  from: a.md:9\n")
	if err == nil || !strings.Contains(err.Error(), `p.txt:4: this "from:" has no sentence`) {
		t.Fatalf("got %v", err)
	}
}

func TestStructureWritesOnlyWhatReadsBack(t *testing.T) {
	got := Structure(process.Process{
		KindOf: []string{"change of state"}, Stages: [][]string{{"warming"}, {"dripping", "running"}},
		Statements: []process.Statement{
			{Aspect: process.Needs, Thing: "heat", Sign: 1, Line: 9},
			{Aspect: process.Needs, Thing: "dry, warm air", Sign: 1},
			{Aspect: process.Changes, Thing: "ice", From: "solid", To: "liquid", Sign: 1},
			{Aspect: process.Rate, Thing: "shade", Sign: -1},
			{Aspect: process.Law, Thing: "salt", To: "ice", Sign: -1},
		},
	})
	want := []string{"kind of: change of state", "stages: warming, dripping/running", "needs: heat", "changes: ice from solid to liquid",
		"slower with: shade", "law: more salt gives less ice"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
