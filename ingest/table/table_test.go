package table_test

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"procreason/graph/property"
	"procreason/ingest/table"
	"procreason/ingest/textfile"
)

func isHeader(h table.Header) bool { return h.Has("first") }

func show(t *table.Table, err error) string {
	if err != nil {
		return err.Error()
	}
	var rows []string
	for _, row := range t.Rows {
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
		"first,second,third\na,b\nc,d\ne,f,g\n":                                "2:a/b/ 3:c/d/ 4:e/f/g",
		"first,second\na,b\nfirst,second\nc,d\n":                               "2:a/b 4:c/d",
		"first,second,third\na,b,c\nd,e\n":                                     "f:3: ragged row",
		"first,second\na,b,c\n":                                                "f:2: ragged row",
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
		read, err := table.FromText(textfile.File{Text: text.String()}, isHeader)
		if err != nil || !slices.EqualFunc(read.Rows, rows, func(got table.Row, want []string) bool {
			return got.Cells[0] == textfile.Squeeze(want[0]) && got.Cells[1] == textfile.Squeeze(want[1])
		}) {
			t.Fatalf("%q read as %s", text.String(), show(read, err))
		}
	})
}

func TestWorkbook(t *testing.T) {
	book := excelize.NewFile()
	for sheet, rows := range map[string][][]string{
		"Sheet1": {{"Notes on this file"}},
		"Week 1": {{"Title"}, {}, {"First", "Second"}, {"a", "b"}, {"c"}},
	} {
		if _, err := book.NewSheet(sheet); err != nil {
			t.Fatal(err)
		}
		for i, row := range rows {
			if err := book.SetSheetRow(sheet, fmt.Sprint("A", i+1), &row); err != nil {
				t.Fatal(err)
			}
		}
	}
	data, err := book.WriteToBuffer()
	if err != nil || !textfile.IsWorkbook(data.Bytes()) {
		t.Fatal("no workbook: ", err)
	}
	if got := show(table.FromWorkbook("f", data.Bytes(), isHeader)); got != "4:a/b 5:c/" {
		t.Errorf("got %s", got)
	}
	if _, err := table.FromWorkbook("f", data.Bytes()[:200], isHeader); err == nil {
		t.Error("read a workbook that was cut short")
	}
}

func FuzzFromText(f *testing.F) {
	f.Add("title\nfirst,second\n\"a\"\"\",b\n")
	f.Add("first\tsecond\n\" a\tb\n")
	f.Fuzz(func(t *testing.T, text string) {
		read, err := table.FromText(textfile.File{Text: text}, isHeader)
		if err == nil && read.Header != nil && slices.ContainsFunc(read.Rows, func(r table.Row) bool { return len(r.Cells) != len(read.Header) }) {
			t.Errorf("a row does not fit the header: %s", show(read, nil))
		}
	})
}
