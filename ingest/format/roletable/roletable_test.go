package roletable_test

import (
	"fmt"
	"strings"
	"testing"

	"procreason/ingest/format/roletable"
	"procreason/ingest/format/table"
	"procreason/ingest/format/textfile"
)

func read(text string) string {
	processes, err := roletable.Processes(table.FromText(textfile.File{Name: "f", Text: text}, roletable.IsHeader))
	if err != nil {
		return err.Error()
	}
	var shown strings.Builder
	for _, p := range processes {
		fmt.Fprint(&shown, p.Names())
		for _, f := range p.Frames {
			fmt.Fprintf(&shown, " %d %d %q %v;", f.Line, f.Kind, f.Text, f.Fillers)
		}
	}
	return shown.String()
}

func TestProcesses(t *testing.T) {
	for text, want := range map[string]string{
		"PROCESS\tUNDERGOER\tTool\tDEFINITIONS\tCOMMENTS\nmelt | Melting\tice\t\tA slice of ice melts.\tok\nmelting\twax|fat\tstove\t\t\n": `[melting melt] 2 1 "A slice of ice melts." [{input ice 11}]; 3 1 "" [{input wax -1} {input fat -1} {tool stove -1}];`,
		"Term,Definition,Unit\nthaw,ice turns to water,3\n":     `[thaw] 2 0 "ice turns to water" [];`,
		"process,sentence\n,Ice melts.\n":                       "f:2: the row has nothing in the process column",
		"question,A,B\nWhy?,x,y\n":                              "f:1: this is a table of questions",
		"first,second\na,b\n":                                   "f:1: this is a table of pairs",
		"Name,Result\nAnn,pass\n":                               "f: the table has no header",
		"process,sentence\nthaw," + strings.Repeat("a ", 20000): "f:2: a cell has more text",
		"price,size\n1,2\n":                                     "f: the table has no header",
	} {
		if got := read(text); !strings.HasPrefix(got, want) {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestPairs(t *testing.T) {
	read := table.FromText(textfile.File{Name: "f", Text: "Second;First\nto dry it;<b>Wipe</b> it\n"}, roletable.IsHeader)
	if pairs, err := roletable.PairsOf(read); err != nil || len(pairs) != 1 || pairs[0].First != "Wipe it" || pairs[0].Line != 2 {
		t.Errorf("got %+v, %v", pairs, err)
	}
}

func FuzzProcesses(f *testing.F) {
	f.Add("process,input,sentence\nmelt | Melting,İce|wax,The İce melts.\n")
	f.Fuzz(func(t *testing.T, text string) {
		processes, _ := roletable.Processes(table.FromText(textfile.File{Text: text}, roletable.IsHeader))
		for _, p := range processes {
			for _, frame := range p.Frames {
				for _, filler := range frame.Fillers {
					if filler.Start >= 0 && filler.Start+len(filler.Text) > len(frame.Text) {
						t.Errorf("%+v is not within %q", filler, frame.Text)
					}
				}
			}
		}
	})
}
