package rst

import (
	"strings"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// maxCells is more than either format has, and keeps a line of tabs from filling memory.
const maxCells = 100

// readRSD reads one unit a line, with its head in the seventh column and its relation in the eighth.
func readRSD(file textfile.File) ([]Document, error) {
	var d Document
	var heads []string
	index := map[string]int{}
	for number, line := range file.Lines {
		if strings.TrimSpace(line) == "" || line[0] == '#' {
			continue
		}
		cells := strings.SplitN(line, "\t", maxCells)
		if len(cells) < 8 {
			return nil, diag.At(file.Name, number, "expected at least 8 tab-separated columns, found %d", len(cells))
		}
		if _, seen := index[cells[0]]; seen {
			return nil, diag.At(file.Name, number, "the id %q is used twice", cells[0])
		}
		index[cells[0]] = len(d.Units)
		if cells[6] != "0" {
			relation, multinuclear := strings.CutSuffix(strings.TrimSuffix(strings.TrimSpace(cells[7]), "_r"), "_m")
			d.Links = append(d.Links, Link{From: len(d.Units), Relation: relation, Multinuclear: multinuclear, Line: number})
			heads = append(heads, cells[6])
		}
		d.Units = append(d.Units, Unit{Text: textfile.Tidy(cells[1]), Line: number})
	}
	for i, head := range heads {
		to, ok := index[head]
		if !ok || to == d.Links[i].From {
			return nil, diag.At(file.Name, d.Links[i].Line, "the head %q is no other unit", head)
		}
		d.Links[i].To = to
	}
	return []Document{d}, nil
}
