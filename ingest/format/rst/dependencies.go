package rst

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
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

// multinuclearClasses start the names of the relations that have several nuclei. A .rels file does not mark them.
var multinuclearClasses = []string{
	"joint", "list", "sequence", "contrast", "disjunction", "conjunction", sameUnit, "adversative-contrast", "restatement-repetition",
}

// relsDocument knows its units by their first tokens until all rows are read.
type relsDocument struct {
	name  string
	units map[int]Unit
	links []Link
}

// readRels reads DISRPT's format, which has one link a row and many documents a file.
func readRels(file textfile.File) ([]Document, error) {
	var header []string
	var documents []*relsDocument
	for number, line := range file.Lines {
		if strings.TrimSpace(line) == "" {
			continue
		}
		cells := strings.SplitN(line, "\t", maxCells)
		if header == nil {
			header = cells
			for _, name := range []string{"doc", "unit1_toks", "unit2_toks", "unit1_txt", "unit2_txt", "dir", "label"} {
				if !slices.Contains(header, name) {
					return nil, diag.At(file.Name, number, "the header has no column %s", name)
				}
			}
			continue
		}
		if len(cells) != len(header) {
			return nil, diag.At(file.Name, number, "ragged row: it has %d cells, but the header has %d", len(cells), len(header))
		}
		cell := func(name string) string {
			if i := slices.Index(header, name); i >= 0 {
				return strings.TrimSpace(cells[i])
			}
			return ""
		}
		if len(documents) == 0 || documents[len(documents)-1].name != cell("doc") {
			documents = append(documents, &relsDocument{name: cell("doc"), units: map[int]Unit{}})
		}
		if fault := documents[len(documents)-1].addRow(cell, number); fault != "" {
			return nil, diag.At(file.Name, number, "%s", fault)
		}
	}
	numbered := make([]Document, len(documents))
	for i, d := range documents {
		numbered[i] = d.numbered()
	}
	return numbered, nil
}

// addRow returns what is wrong with the row, or "".
func (d *relsDocument) addRow(cell func(string) string, line int) string {
	first, firstOK := d.addUnit(cell("unit1_toks"), cell("unit1_txt"), line)
	second, secondOK := d.addUnit(cell("unit2_toks"), cell("unit2_txt"), line)
	if !firstOK || !secondOK || first == second {
		return "expected the token ranges of two units, such as 2-8,12-19, with text for each range"
	}
	link := Link{From: second, To: first, Relation: cmp.Or(cell("orig_label"), cell("label")), Line: line}
	switch cell("dir") {
	case "1>2":
		link.From, link.To = first, second
	case "1<2":
		link.Multinuclear = slices.ContainsFunc(multinuclearClasses, func(class string) bool {
			return strings.HasPrefix(strings.ToLower(link.Relation), class)
		})
	default:
		return "the direction must be 1>2 or 1<2"
	}
	d.links = append(d.links, link)
	return ""
}

// addUnit returns a unit's first token. The parts of an interrupted unit become units, as in the other formats.
func (d *relsDocument) addUnit(tokens, text string, line int) (int, bool) {
	ranges, parts := strings.Split(tokens, ","), strings.Split(text, "<*>")
	if len(ranges) != len(parts) {
		return 0, false
	}
	starts := make([]int, len(ranges))
	for i, span := range ranges {
		from, _, _ := strings.Cut(span, "-")
		var err error
		if starts[i], err = strconv.Atoi(from); err != nil {
			return 0, false
		}
		if _, seen := d.units[starts[i]]; seen {
			continue
		}
		d.units[starts[i]] = Unit{Text: textfile.Tidy(parts[i]), Line: line}
		if i > 0 {
			d.links = append(d.links, Link{From: starts[i], To: starts[i-1], Relation: sameUnit, Multinuclear: true, Line: line})
		}
	}
	return starts[0], true
}

func (d *relsDocument) numbered() Document {
	document := Document{Name: d.name}
	index := map[int]int{}
	for i, start := range slices.Sorted(maps.Keys(d.units)) {
		index[start] = i
		document.Units = append(document.Units, d.units[start])
	}
	for _, link := range d.links {
		link.From, link.To = index[link.From], index[link.To]
		document.Links = append(document.Links, link)
	}
	return document
}
