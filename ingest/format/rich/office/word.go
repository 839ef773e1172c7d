package office

import (
	"slices"
	"strconv"
	"strings"

	"procreason/ingest/format/rich/typeset"
)

// wordReader reads a Word file as it stands with all tracked changes accepted.
type wordReader struct {
	*typeset.Document
	styles    map[string]*element
	numbering numbering
	// place counts the paragraphs that hold text.
	place int
	// notes holds the footnotes and endnotes that the text has not yet referred to, and cited those that it has.
	notes map[string]*element
	cited []note
}

type note struct {
	content *element
	place   int
}

func readWord(a *archive, main string, d *typeset.Document) {
	links := a.links(main)
	r := wordReader{Document: d, styles: map[string]*element{}, notes: map[string]*element{}, numbering: newNumbering(a.part(links.ofKind("numbering")))}
	for _, style := range a.part(links.ofKind("styles")).all("style") {
		r.styles[style.attr("styleId")] = style
	}
	for _, kind := range []string{"footnote", "endnote"} {
		for _, e := range a.part(links.ofKind(kind + "s")).all(kind) {
			r.notes[kind+"Reference"+e.attr("id")] = e
		}
	}
	d.Unit, d.Paragraphs = "paragraph", r.blocks(a.part(main).at("body"))
	// Notes follow the text, so that they break no list, and are cited by the paragraph that refers to them.
	for _, n := range r.cited {
		for _, p := range r.blocks(n.content) {
			p.Place, p.Indent, p.Apart = n.place, 0, true
			d.Paragraphs = append(d.Paragraphs, p)
		}
	}
	for _, l := range links {
		if (l.kind == "header" || l.kind == "footer") && strings.Trim(a.part(l.target).words(), "0123456789 ") != "" {
			d.Omit("page headers and footers", 0)
		}
	}
}

// blocks reads the paragraphs and tables in the body, a cell, a text box or a note.
func (r *wordReader) blocks(parent *element) (found []typeset.Paragraph) {
	var carried inline
	for _, e := range parent.content() {
		switch e.name {
		case "p":
			style := r.lineage(e.at("pPr", "pStyle").value())
			r.inline(e, style, &carried)
			// Deleting the mark at a paragraph's end joins it to the next.
			if mark := e.at("pPr", "rPr"); mark.at("del") == nil && mark.at("moveFrom") == nil {
				found, carried = append(found, r.paragraph(e, style, carried)...), inline{}
			}
		case "tbl":
			found = append(found, r.table(e))
		case "altChunk":
			r.Omit("an embedded document", r.place+1)
		case "del", "moveFrom":
		default:
			found = append(found, r.blocks(e)...)
		}
	}
	return append(found, r.paragraph(nil, nil, carried)...)
}

// lineage returns a style and those that it is based on.
func (r *wordReader) lineage(id string) (styles layers) {
	const longest = 20
	for ; id != "" && r.styles[id] != nil && len(styles) < longest; id = r.styles[id].at("basedOn").value() {
		styles = append(styles, r.styles[id])
	}
	return styles
}

// below returns the properties of that name in each style.
func below(styles layers, name string) (properties layers) {
	for _, style := range styles {
		properties = append(properties, style.at(name))
	}
	return properties
}

// paragraph returns a paragraph, followed by those of its text boxes.
func (r *wordReader) paragraph(e *element, style layers, content inline) (found []typeset.Paragraph) {
	p, name := typeset.Paragraph{Runs: content.runs}, strings.ToLower(style.at("name").value())
	properties := append(layers{e.at("pPr")}, below(style, "pPr")...)
	marker, level := r.numbering.next(properties, e.at("pPr", "pStyle").value())
	if !p.IsEmpty() {
		r.place++
	}
	p.Place, p.Marker, p.Heading = r.place, marker, rank(name, properties)
	p.Indent = indent(slices.Insert(properties, 1, level.at("pPr")), level)
	if strings.HasPrefix(name, "toc ") || strings.HasPrefix(name, "contents ") {
		r.Omit("the table of contents", 0)
	} else if e != nil || !p.IsEmpty() {
		found = append(found, p)
	}
	for _, box := range content.boxes {
		found = append(found, r.blocks(box)...)
	}
	return found
}

// rank returns a heading's rank, or 0. The names of built-in styles are English in every language's Word.
func rank(style string, properties layers) int {
	if style == "title" {
		return 1
	}
	if n, err := strconv.Atoi(strings.TrimPrefix(style, "heading ")); err == nil && n > 0 && strings.HasPrefix(style, "heading ") {
		return n
	}
	return max(0, properties.at("outlineLvl").number("val", listLevels)+1) % (listLevels + 1) // the last level is body text
}

// indent returns where a paragraph's marker, or else its text, starts.
func indent(properties layers, level *element) float64 {
	const twipsToPoint, usualStep = 20, 360
	e := properties.at("ind")
	left := e.number("left", e.number("start", usualStep*level.number("ilvl", 0)))
	// A deeper level is nested even if it is set flush with the one above.
	return float64(left-e.number("hanging", 0)+usualStep/2*level.number("ilvl", 0)) / twipsToPoint
}

func (r *wordReader) table(e *element) typeset.Paragraph {
	table := typeset.Paragraph{Place: r.place + 1, Indent: float64(e.at("tblPr", "tblInd").number("w", 0)) / 20}
	var above map[int]typeset.Cell
	for _, tr := range e.all("tr") {
		if tr.at("trPr", "del") != nil {
			continue
		}
		var row []typeset.Cell
		byColumn, column := map[int]typeset.Cell{}, 0
		for _, tc := range tr.all("tc") {
			cell := typeset.Cell(r.blocks(tc))
			// A short cell that is merged downwards, such as a term, counts in each of its rows.
			if merge, first := tc.at("tcPr", "vMerge"), above[column]; merge != nil && merge.value() != "restart" && isShort(first) {
				cell = first
			}
			row, byColumn[column] = append(row, cell), cell
			column += tc.at("tcPr", "gridSpan").number("val", 1)
		}
		table.Rows, above = append(table.Rows, row), byColumn
	}
	return table
}

func isShort(cell typeset.Cell) bool {
	const longest = 60
	return len(cell) == 1 && cell[0].Rows == nil && len(cell[0].Text()) <= longest
}
