package table_test

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph/property"
	"procreason/ingest/format/table"
	"procreason/ingest/format/textfile"
)

func isHeader(h table.Header) bool { return h.Has("first") }

func show(t *table.Table) string {
	var rows []string
	for row, err := range t.Rows {
		if err != nil {
			return err.Error()
		}
		rows = append(rows, fmt.Sprintf("%d:%s", row.Line, strings.Join(row.Cells, "/")))
	}
	return strings.Join(rows, " ")
}

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"My pairs, term 2\n\nsep=;\n FIRST ;Second;\na, b;c &amp; d;\n;;\ne;f": "5:a, b/c & d 7:e/f",
		"first,second\n\"a \"\"b\"\",\nc\",d\ne,5\" pipe\n":                    `2:a "b", c/d 4:e/5" pipe`,
		"first\tsecond\n\"a\nb\"\tc\n\"d \"\"e\"\"\"\tf\n":                     `2:a b/c 4:d "e"/f`,
		"first\tsecond\n\" Stop\tshe said\nnow \"\t\" yes \"\n":                `2:" Stop/she said 3:now "/" yes "`,
		"first\tsecond\n\" Stop\tnow \"\n":                                     `2:" Stop/now "`,
		"first,second\n\"open,b\nc,d\n":                                        `2:"open/b 3:c/d`,
		"first,second,third\na,b\nc,d\ne,f,g\n":                                "2:a/b 3:c/d 4:e/f/g",
		"first,second\na,b\nfirst,second\nc,d\n":                               "2:a/b 4:c/d",
		"first,second,third\na,b,c\nd,e\n":                                     "f:3: ragged row",
		"first,second\na,b,c\n":                                                "f:2: ragged row",
		"a,b,c\nd,e,f\nfirst,second,third\ng,h,i\n":                            "f:1: this row is as wide as the table",
		"first,second\n" + strings.Repeat("a", 1<<20+1) + ",b":                 "f:2: a cell is longer",
		"```\n| first | second |\n|---|:-:|\n| a | b |\n```\n":                 "4:/a/b",
		"first,First\na,b\n":                                                   "f:1: two columns",
		"first,second\n" + strings.Repeat("a,", 5000):                          "f:2: the row has more than",
	} {
		got := show(table.FromText(textfile.File{Name: "f", Text: text}, isHeader))
		if got != want && (want[0] != 'f' || !strings.HasPrefix(got, want)) {
			t.Errorf("%.60q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestProseIsNoTable(t *testing.T) {
	text := "Making tea\n\nFirst, second and third flushes differ.\nBoil the water.\nPour it.\n"
	if table.HasHeader(textfile.File{Text: text}, isHeader) {
		t.Error("took prose for a table")
	}
}

func TestWhatASpreadsheetWritesReadsBack(t *testing.T) {
	cell := rapid.StringMatching(`[a-c"é][a-c",;|\n ]{0,6}[a-c"]`)
	property.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(rapid.SliceOfN(cell, 2, 2), 1, 5).Draw(t, "rows")
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.Comma = rapid.SampledFrom([]rune("\t,;|")).Draw(t, "separator")
		if err := w.WriteAll(append([][]string{{"first", "second"}}, rows...)); err != nil {
			t.Fatal(err)
		}
		var want []string
		for _, row := range rows {
			want = append(want, textfile.Squeeze(row[0]), textfile.Squeeze(row[1]))
		}
		var got []string
		for row, err := range table.FromText(textfile.File{Text: text.String()}, isHeader).Rows {
			if got = append(got, row.Cells...); err != nil {
				t.Fatal(err)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%q read as %q", text.String(), got)
		}
	})
}

func TestRowsHaveALimit(t *testing.T) {
	var last error
	for _, err := range table.FromText(textfile.File{Name: "f", Text: "first\n" + strings.Repeat("a\n", 2_000_001)}, isHeader).Rows {
		last = err
	}
	if last == nil || !strings.HasPrefix(last.Error(), "f:2000002: the table has more than the limit") {
		t.Errorf("got %v", last)
	}
}

func FuzzFromText(f *testing.F) {
	f.Add("title\nfirst,second\n\"a\"\"\",b\n")
	f.Add("first\tsecond\n\" a\tb\n")
	f.Fuzz(func(t *testing.T, text string) {
		read := table.FromText(textfile.File{Text: text}, isHeader)
		for row, err := range read.Rows {
			if err == nil && (read.Header != nil && len(row.Cells) > len(read.Header) || row.Line <= read.Line) {
				t.Errorf("a row does not fit the header: %s", show(read))
			}
		}
	})
}
