package table

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/xuri/excelize/v2"

	"procreason/query/diag"
)

// MaxUnpacked is the limit in bytes on a workbook's unpacked size.
const MaxUnpacked = 1 << 30

// FromWorkbook reads an .xlsx workbook. The rows of all visible sheets that have the header form one table.
// If none has it, the table is the first sheet that holds anything.
func FromWorkbook(name string, data []byte, isHeader func(Header) bool) (*Table, error) {
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxUnpacked})
	if err != nil {
		return nil, diag.At(name, 0, "the workbook cannot be opened: %v", err)
	}
	defer book.Close()
	whole := &Table{Position: diag.Position{File: name}}
	for _, sheet := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(sheet); !visible {
			continue
		}
		place := name
		if book.SheetCount > 1 {
			place = fmt.Sprintf("%s[%s]", name, sheet)
		}
		rows, err := sheetRows(book, sheet, place)
		if err != nil {
			return nil, diag.At(place, 0, "the sheet cannot be read: %v", err)
		}
		t, err := assemble(place, rows, isHeader, true)
		switch {
		case err != nil:
			return nil, err
		case whole.Header == nil && (t.Header != nil || len(whole.Rows) == 0):
			whole = t
		case slices.Equal(whole.Header, t.Header):
			whole.Rows = append(whole.Rows, t.Rows...)
		case t.Header != nil:
			return nil, diag.At(place, t.Line, "this sheet has other columns than %s", whole.File).
				WithHint("give the sheets the same header, or save each as a file of its own")
		}
	}
	return whole, nil
}

func sheetRows(book *excelize.File, sheet, place string) ([]Row, error) {
	cursor, err := book.Rows(sheet)
	if err != nil {
		return nil, err
	}
	var rows []Row
	for line := 1; err == nil && cursor.Next(); line++ {
		var cells []string
		cells, err = cursor.Columns()
		if row, filled := newRow(place, line, cells); filled {
			rows = append(rows, row)
		}
	}
	return rows, errors.Join(err, cursor.Error(), cursor.Close())
}
