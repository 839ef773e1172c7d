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
	"strings"

	"github.com/xuri/excelize/v2"

	"procreason/ingest/format/textfile"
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
	// room is how many more bytes of text the sheets may give. The file's size does not limit that, since a workbook
	// stores a text once however many cells hold it.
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

var (
	errTooLarge = fmt.Errorf("unpacked, it is larger than the limit of %d MB", textfile.MaxFile>>20)
	errDamaged  = errors.New("it is damaged, cut short, or not saved as .xlsx")
)

func openWorkbook(data []byte) (*workbook, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errDamaged
	}
	if err := checkUnpacked(archive); err != nil {
		return nil, err
	}
	var index struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	source, err := fs.ReadFile(archive, "xl/_rels/workbook.xml.rels")
	if err = cmp.Or(err, xml.Unmarshal(source, &index)); err != nil {
		return nil, errDamaged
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
		if cells = withoutEmptyTail(cells); len(cells) > maxColumns {
			// Stop here, with a row that has one cell too many. The table refuses that, but only if it reads this sheet.
			return text.String() + strings.Repeat("\t", maxColumns) + "…", nil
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
