package office

import (
	"fmt"
	"strings"

	"procreason/ingest/format/rich/typeset"
)

// text reads the paragraphs of a shape or a cell. The styles say what bullets each level has.
func (r *slideReader) text(body *element, styles layers) (paragraphs []typeset.Paragraph) {
	const pointsToLevel = 36
	var counts [listLevels]slideCount
	for _, e := range body.all("p") {
		level := levelOf(e.at("pPr"), "lvl")
		p := typeset.Paragraph{Place: r.place, Indent: float64(level * pointsToLevel), Runs: r.runs(e)}
		if p.IsEmpty() {
			paragraphs = append(paragraphs, p)
			continue
		}
		sign := bulletOf(append(layers{e.at("pPr")}, below(styles, fmt.Sprintf("lvl%dpPr", level+1))...))
		clear(counts[level+1:])
		switch {
		case sign != nil && sign.name == "buAutoNum":
			p.Marker = counts[level].next(sign)
		// An author who types "a)" after a bullet means the letter.
		case sign != nil && sign.name != "buNone" && typeset.MarkerOf(p.Text()) == "":
			p.Marker, counts[level] = bullet(sign.attr("char")), slideCount{}
		default:
			counts[level] = slideCount{}
		}
		paragraphs = append(paragraphs, p)
	}
	return paragraphs
}

func bulletOf(properties layers) *element {
	for _, layer := range properties {
		for _, name := range []string{"buNone", "buAutoNum", "buChar", "buBlip"} {
			if e := layer.at(name); e != nil {
				return e
			}
		}
	}
	return nil
}

// slideCount numbers a run of paragraphs with one scheme, such as alphaLcParenR, and one start.
type slideCount struct {
	scheme      string
	start, done int
}

func (c *slideCount) next(sign *element) string {
	if scheme, start := sign.attr("type"), sign.number("startAt", 1); scheme != c.scheme || start != c.start {
		*c = slideCount{scheme: scheme, start: start}
	}
	formats := map[string]string{"alphaLc": "lowerLetter", "alphaUc": "upperLetter", "romanLc": "lowerRoman", "romanUc": "upperRoman"}
	number := spell(c.start+c.done, formats[c.scheme[:min(len(c.scheme), len("alphaLc"))]])
	switch c.done++; {
	case strings.HasSuffix(c.scheme, "ParenBoth"):
		return "(" + number + ")"
	case strings.HasSuffix(c.scheme, "ParenR"):
		return number + ")"
	}
	return number + "."
}

func (r *slideReader) runs(parent *element) (runs []typeset.Run) {
	for _, e := range parent.content() {
		switch properties := e.at("rPr"); e.name {
		case "br":
			runs = append(runs, typeset.Run{Text: "\n"})
		case "oMath":
			text, ok := formula(e)
			if runs = append(runs, typeset.Run{Text: text}); !ok {
				r.Omit("equations", r.place)
			}
		case "r", "fld":
			run := typeset.Run{Text: e.words(), Bold: isTrue(properties.attr("b")), Code: typeset.IsTypewriter(properties.at("latin").attr("typeface"))}
			if properties.number("baseline", 0) > 0 {
				run.Text = typeset.Raised(run.Text)
			}
			if strike := properties.attr("strike"); strike != "" && strike != "noStrike" {
				r.Omit("struck text", r.place)
			} else if e.attr("type") != "slidenum" {
				runs = append(runs, run)
			}
		default:
			runs = append(runs, r.runs(e)...)
		}
	}
	return runs
}
