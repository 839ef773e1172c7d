package main

import (
	"fmt"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/xuri/excelize/v2"
)

// writeWorkbook is the scripts' command "workbook OUT FILE...". Each tab-separated file becomes a sheet of that name.
func writeWorkbook(ts *testscript.TestScript, _ bool, args []string) {
	book := excelize.NewFile()
	for _, sheet := range args[1:] {
		_, err := book.NewSheet(sheet)
		ts.Check(err)
		for i, line := range strings.Split(ts.ReadFile(sheet), "\n") {
			cells := strings.Split(line, "\t")
			ts.Check(book.SetSheetRow(sheet, fmt.Sprint("A", i+1), &cells))
		}
	}
	ts.Check(book.SaveAs(ts.MkAbs(args[0])))
}
