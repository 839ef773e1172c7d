package table

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"

	"procreason/ingest/textfile"
	"procreason/query/diag"
)

// cellBreak stands for a line break within a cell, so that each row of a sheet is one line of its text.
const cellBreak = '\v'

// workbook turns sheets into tab-separated text.
type workbook struct {
	*excelize.File
	archive *zip.Reader
	// parts holds the path in the archive for each ID of a sheet.
	parts map[string]string
	// room is how many more bytes of text the sheets may give. A shared string is stored once, however often it stands.
	room int
}

// FromWorkbook reads an .xlsx workbook. The rows of all visible sheets that have the header form one table.
func FromWorkbook(name string, data []byte, isHeader func(Header) bool) (t *Table, err error) {
	defer func() {
		if recover() != nil { // excelize trusts some of the numbers in a file
			t, err = nil, diag.At(name, 0, "the workbook is damaged")
		}
	}()
	book, err := openWorkbook(data)
	if err != nil {
		return nil, diag.At(name, 0, "the workbook cannot be opened: %v", err)
	}
	defer book.Close()
	var sheets []sheet
	for _, tab := range book.WorkBook.Sheets.Sheet {
		if tab.State != "" && tab.State != "visible" || strings.Contains(book.parts[tab.ID], "chartsheets/") {
			continue
		}
		place := name
		if len(book.WorkBook.Sheets.Sheet) > 1 {
			place = fmt.Sprintf("%s[%s]", name, tab.Name)
		}
		source, err := fs.ReadFile(book.archive, book.parts[tab.ID])
		merges, fault := mergesIn(source), checkSheet(source, place)
		text, textErr := book.text(tab.Name, merges)
		if err := cmp.Or(err, textErr); err != nil {
			return nil, diag.At(place, 0, "the sheet cannot be read: %v", err)
		}
		s := newSheet(scanner{file: textfile.File{Name: place, Text: text}, separator: '\t'}, isHeader)
		s.fault, s.mayBeShort = fault, true
		sheets = append(sheets, s)
	}
	return newTable(name, sheets...), nil
}

var errTooLarge = fmt.Errorf("unpacked, it is larger than the limit of %d MB", textfile.MaxFile>>20)

func openWorkbook(data []byte) (*workbook, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errors.New("it is damaged or cut short")
	}
	var size float64
	for _, part := range archive.File {
		if size += float64(part.UncompressedSize64); size > textfile.MaxFile {
			return nil, errTooLarge
		}
	}
	var index struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	source, err := fs.ReadFile(archive, "xl/_rels/workbook.xml.rels")
	if err = cmp.Or(err, xml.Unmarshal(source, &index)); err != nil {
		return nil, errors.New("it is damaged, or not saved as .xlsx")
	}
	book := &workbook{archive: archive, parts: map[string]string{}, room: textfile.MaxFile}
	for _, part := range index.Relationship {
		book.parts[part.ID] = path.Join("xl", strings.TrimPrefix(part.Target, "/xl/"))
	}
	book.File, err = excelize.OpenReader(bytes.NewReader(data))
	return book, err
}

// text returns a sheet as it is shown. A cell that is merged downwards stands in each of its rows that holds anything else.
func (b *workbook) text(sheet string, merges []merge) (string, error) {
	cursor, err := b.Rows(sheet)
	if err != nil {
		return "", err
	}
	defer cursor.Close()
	var text strings.Builder
	oneLine := strings.NewReplacer("\t", " ", "\n", string(cellBreak))
	spanning := map[int]merge{}
	for line := 1; cursor.Next(); line++ {
		cells, err := cursor.Columns()
		if err != nil {
			return "", err
		}
		for ; len(merges) > 0 && merges[0].top <= line; merges = merges[1:] {
			merges[0].text = at(cells, merges[0].column)
			spanning[merges[0].column] = merges[0]
		}
		for i, cell := range withMerged(cells, spanning, line) {
			if i > 0 {
				text.WriteByte('\t')
			}
			if _, _ = oneLine.WriteString(&text, cell); text.Len() > b.room {
				return "", errTooLarge
			}
		}
		text.WriteByte('\n')
	}
	if b.room -= text.Len(); b.room < 0 {
		return "", errTooLarge
	}
	return text.String(), cursor.Error()
}

// merge is the first column of a range of merged cells, counted from 0, with its rows.
type merge struct {
	column, top, bottom int
	text                string
}

func withMerged(cells []string, spanning map[int]merge, line int) []string {
	if len(cells) == 0 {
		return nil
	}
	for column, m := range spanning {
		if line > m.bottom {
			delete(spanning, column)
			continue
		}
		cells = append(cells, make([]string, max(0, column+1-len(cells)))...)
		cells[column] = m.text
	}
	return cells
}

// The patterns look at a sheet's XML, as excelize tells these things only after loading all its cells into memory.
var sheetXML = sync.OnceValue(func() (patterns struct{ merge, end, uncomputed *regexp.Regexp }) {
	patterns.merge = regexp.MustCompile(`mergeCell ref="([A-Z]+\d+):([A-Z]+\d+)"`)
	patterns.end = regexp.MustCompile(`</(\w+:)?\w*sheet>\s*$`)
	patterns.uncomputed = regexp.MustCompile(`<c r="([A-Z]+\d+)"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>`)
	return patterns
})

// mergesIn returns the ranges that span several rows, from the top down.
func mergesIn(source []byte) []merge {
	var merges []merge
	for _, corners := range sheetXML().merge.FindAllSubmatch(source, maxRows) {
		column, top, err := excelize.CellNameToCoordinates(string(corners[1]))
		if _, bottom, _ := excelize.CellNameToCoordinates(string(corners[2])); err == nil && bottom > top && column <= maxColumns {
			merges = append(merges, merge{column: column - 1, top: top, bottom: bottom})
		}
	}
	slices.SortFunc(merges, func(a, b merge) int { return cmp.Compare(a.top, b.top) })
	return merges
}

// checkSheet finds what excelize would read as empty cells.
func checkSheet(source []byte, place string) error {
	if !sheetXML().end.Match(source[max(0, len(source)-sheetTail):]) {
		return diag.At(place, 0, "the sheet is cut short")
	}
	if !bytes.Contains(source, []byte("</f>")) {
		return nil
	}
	if cell := sheetXML().uncomputed.FindSubmatch(source); cell != nil {
		_, line, _ := excelize.CellNameToCoordinates(string(cell[1]))
		return diag.At(place, line, "the formula in %s has never been worked out", cell[1]).WithHint("open the workbook in a spreadsheet, and save it")
	}
	return nil
}

// sheetTail is how many bytes at the end of a sheet's XML are searched for its closing tag.
const sheetTail = 256
