package table_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"procreason/ingest/format/table"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// workbook saves sheets that are written as "a,b/c,d". A cell that is ^ is merged with the one above.
func workbook(t testing.TB, sheets ...string) []byte {
	book := excelize.NewFile()
	for n, rows := range sheets {
		sheet := fmt.Sprint("Sheet", n+1)
		must(book.NewSheet(sheet))
		rows, hidden := strings.CutPrefix(rows, "hidden:")
		err := book.SetSheetVisible(sheet, !hidden)
		for y, row := range strings.Split(rows, "/") {
			for x, cell := range strings.Split(row, ",") {
				name := must(excelize.CoordinatesToCellName(x+1, y+1))
				switch {
				case err != nil:
					t.Fatal(err)
				case cell == "^":
					err = book.MergeCell(sheet, must(excelize.CoordinatesToCellName(x+1, y)), name)
				default:
					err = book.SetCellStr(sheet, name, cell)
				}
			}
		}
	}
	return must(book.WriteToBuffer()).Bytes()
}

// withSheet replaces the XML of a workbook's first sheet.
func withSheet(data []byte, sheet io.Reader) []byte {
	var out bytes.Buffer
	from, to := must(zip.NewReader(bytes.NewReader(data), int64(len(data)))), zip.NewWriter(&out)
	for _, part := range from.File {
		content := sheet
		if part.Name != "xl/worksheets/sheet1.xml" {
			content = bytes.NewReader(must(fs.ReadFile(from, part.Name)))
		}
		must(io.Copy(must(to.Create(part.Name)), content))
	}
	must(0, to.Close())
	return out.Bytes()
}

func showWorkbook(data []byte) string {
	read, err := table.FromWorkbook("f", data, isHeader)
	if err != nil {
		return err.Error()
	}
	return show(read)
}

func TestWorkbooks(t *testing.T) {
	const top = `<worksheet><sheetData><row><c t="s"><v>0</v></c></row>`
	plain := workbook(t, "First")
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	must(archive.CreateRaw(&zip.FileHeader{Name: "xl/workbook.xml", UncompressedSize64: 1 << 40}))
	must(0, archive.Close())
	for want, data := range map[string][]byte{
		"4:a/b 5:c":                               workbook(t, "Notes on this file", "Title//First,Second/a,b/c", "hidden:First,Second/x,y"),
		"2:a/b/ 2:c/d/e":                          workbook(t, "Second,First/b,a", "First,Second,Third/c,d,e"),
		"2:a/b 3:a/c 4:d/e":                       workbook(t, "First,Second/a,b/^,c/d,e"),
		"1:a/b 1:c":                               workbook(t, "a,b", "c"),
		"f[Sheet2]:1: this sheet has as many":     workbook(t, "First,Second/a,b", "c,d"),
		"f[Sheet2]:1: this sheet has other":       workbook(t, "First,Second/a,b", "First,Third/c,d"),
		"f: the workbook cannot be opened: it is": plain[:200],
		"f: the workbook cannot be opened: unpacked, it is larger": bomb.Bytes(),
		"f:2: the row has more than the limit":                     withSheet(plain, strings.NewReader(top+`<row><c r="XFD2"><v>1</v></c></row></sheetData></worksheet>`)),
		"f: the workbook cannot be opened: it has more":            withSheet(plain, strings.NewReader(strings.Repeat("<a>", 10_000_000))),
		"f: the sheet is cut short":                                withSheet(plain, strings.NewReader(top)),
		"f:2: the formula in A2":                                   withSheet(plain, strings.NewReader(top+`<row><c r="A2"><f>1+1</f><v/></c></row></sheetData></worksheet>`)),
	} {
		if got := showWorkbook(data); got != want && (want[0] != 'f' || !strings.HasPrefix(got, want)) {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func FuzzFromWorkbook(f *testing.F) {
	plain := workbook(f, "First,Second")
	f.Add(`<worksheet><sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c s="0"><f>1</f><v>1</v></c></row><row><c r="B2"><v>2</v></c></row></sheetData><mergeCell ref="A1:A2"/></worksheet>`)
	f.Fuzz(func(t *testing.T, sheet string) {
		if got := showWorkbook(withSheet(plain, strings.NewReader(sheet))); got != "" && !strings.ContainsAny(got[:1], "f123456789") {
			t.Errorf("neither rows nor an error with its place: %s", got)
		}
	})
}
