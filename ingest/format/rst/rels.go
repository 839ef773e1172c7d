package rst

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// multinuclearClasses start the names of the relations that have several nuclei. A .rels file does not mark them.
var multinuclearClasses = []string{
	"joint", "list", "sequence", "contrast", "disjunction", "conjunction", sameUnit, "adversative-contrast", "restatement-repetition",
}

// readRels reads DISRPT's format, which has one link a row and many documents a file.
func readRels(file textfile.File) ([]Document, error) {
	var header []string
	var documents []*relsDocument
	first := 0 // of the documents that have the latest name
	for number, line := range file.Lines {
		if strings.TrimSpace(line) == "" {
			continue
		}
		cells := strings.SplitN(line, "\t", maxCells)
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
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
				return cells[i]
			}
			return ""
		}
		row, err := readRow(cell, number)
		if err != nil {
			return nil, diag.At(file.Name, number, "%v", err)
		}
		if len(documents) == 0 || documents[first].name != cell("doc") {
			first, documents = len(documents), append(documents, &relsDocument{name: cell("doc")})
		}
		// A document's units never overlap. So a row about a longer span than an earlier row's goes to a further document.
		if !documents[first].add(row) && !documents[len(documents)-1].add(row) {
			documents = append(documents, &relsDocument{name: cell("doc")})
			documents[len(documents)-1].add(row)
		}
	}
	numbered := make([]Document, len(documents))
	for i, d := range documents {
		numbered[i] = d.numbered()
	}
	return numbered, nil
}

// span is a run of tokens, from the first to the last, with its text.
type span struct {
	first, last int
	text        string
}

func (s span) compare(other span) int { return cmp.Or(s.first-other.first, s.last-other.last) }

// relsRow is a link between two units. A unit that another interrupts has several spans.
type relsRow struct {
	from, to []span
	link     Link
}

func readRow(cell func(string) string, line int) (relsRow, error) {
	first, second := readSpans(cell("unit1_toks"), cell("unit1_txt")), readSpans(cell("unit2_toks"), cell("unit2_txt"))
	if first == nil || second == nil || first[0].compare(second[0]) == 0 {
		return relsRow{}, errors.New("expected the token ranges of two units, such as 2-8,12-19, with text for each range")
	}
	row := relsRow{from: second, to: first, link: Link{Relation: cell("label"), Line: line}}
	if original := cell("orig_label"); original != "" && original != "_" {
		row.link.Relation = original
	}
	switch cell("dir") {
	case "1>2":
		row.from, row.to = first, second
	case "1<2", "_", "":
		row.link.Multinuclear = slices.ContainsFunc(multinuclearClasses, func(class string) bool {
			return strings.HasPrefix(strings.ToLower(row.link.Relation), class)
		})
		row.link.Undirected = cell("dir") != "1<2" && !row.link.Multinuclear
	default:
		return relsRow{}, errors.New("the direction must be 1>2, 1<2 or _")
	}
	return row, nil
}

// readSpans returns nil if the ranges are malformed, or do not match the pieces of text.
func readSpans(tokens, text string) (spans []span) {
	ranges, texts := strings.Split(tokens, ","), strings.Split(text, "<*>")
	if len(ranges) != len(texts) {
		return nil
	}
	for i, r := range ranges {
		from, to, _ := strings.Cut(strings.TrimSpace(r), "-")
		first, err := strconv.ParseUint(from, 10, 31)
		last, lastErr := strconv.ParseUint(cmp.Or(to, from), 10, 31)
		if err != nil || lastErr != nil || last < first {
			return nil
		}
		spans = append(spans, span{int(first), int(last), textfile.Tidy(texts[i])})
	}
	return spans
}

// relsDocument knows its units by their tokens until all rows are read.
type relsDocument struct {
	name string
	// units is in the order of the text.
	units []relsUnit
	rows  []relsRow
}

type relsUnit struct {
	span
	line int
}

func (d *relsDocument) find(s span) (int, bool) {
	return slices.BinarySearchFunc(d.units, s, func(u relsUnit, s span) int { return u.compare(s) })
}

// clashes reports whether a span shares tokens with a unit that is not the same.
func (d *relsDocument) clashes(s span) bool {
	at, found := d.find(s)
	if found {
		return d.units[at].text != s.text
	}
	return at > 0 && d.units[at-1].last >= s.first || at < len(d.units) && d.units[at].first <= s.last
}

// add takes a row, unless it clashes with the units so far.
func (d *relsDocument) add(row relsRow) bool {
	if slices.ContainsFunc(row.from, d.clashes) || slices.ContainsFunc(row.to, d.clashes) {
		return false
	}
	// The spans of an interrupted unit become units, as in the other formats.
	for _, spans := range [][]span{row.to, row.from} {
		for i, s := range spans {
			at, found := d.find(s)
			if found {
				continue
			}
			if d.units = slices.Insert(d.units, at, relsUnit{s, row.link.Line}); i > 0 {
				d.rows = append(d.rows, relsRow{spans[i:], spans[i-1:], Link{Relation: sameUnit, Multinuclear: true, Line: row.link.Line}})
			}
		}
	}
	d.rows = append(d.rows, row)
	return true
}

func (d *relsDocument) numbered() Document {
	document := Document{Name: d.name}
	for _, u := range d.units {
		document.Units = append(document.Units, Unit{Text: u.text, Line: u.line})
	}
	for _, row := range d.rows {
		row.link.From, _ = d.find(row.from[0])
		row.link.To, _ = d.find(row.to[0])
		document.Links = append(document.Links, row.link)
	}
	return document
}
