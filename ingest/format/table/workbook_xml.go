package table

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// maxElements is the limit on a workbook's XML elements, of which a cell takes two to four.
const maxElements = 10_000_000

// checkUnpacked refuses a small archive that would fill memory.
func checkUnpacked(archive *zip.Reader) error {
	var size float64
	for _, part := range archive.File {
		if size += float64(part.UncompressedSize64); size > textfile.MaxFile {
			return errTooLarge
		}
	}
	elements := 0
	for _, part := range archive.File {
		if ending := path.Ext(strings.ToLower(part.Name)); ending != ".xml" && ending != ".rels" {
			continue
		}
		var count elementCount
		content, err := part.Open()
		if err == nil {
			_, err = io.Copy(&count, content)
		}
		if err != nil {
			return errDamaged
		}
		if strings.Contains(part.Name, "styles") { // excelize keeps them all, as large structs
			count *= 10
		}
		if elements += int(count); elements > maxElements {
			return fmt.Errorf("it has more than the limit of %d million XML elements", maxElements/1_000_000)
		}
	}
	return nil
}

// elementCount counts the start tags that are written to it, nearly enough for a limit.
type elementCount int

func (c *elementCount) Write(text []byte) (int, error) {
	*c += elementCount(bytes.Count(text, []byte("<")) - bytes.Count(text, []byte("</")))
	return len(text), nil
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
