package office

import (
	"slices"
	"strconv"
	"strings"

	"procreason/ingest/format/rich/typeset"
)

// inline is what a paragraph holds.
type inline struct {
	runs  []typeset.Run
	boxes []*element
}

// inline gathers the runs below an element, through links, fields, insertions and the like.
func (r *wordReader) inline(parent *element, style layers, into *inline) {
	for _, e := range parent.content() {
		switch e.name {
		case "pPr", "del", "moveFrom", "sdtPr":
		case "r":
			r.run(e, style, into)
		case "oMath":
			text, ok := formula(e)
			if into.runs = append(into.runs, typeset.Run{Text: text}); !ok {
				r.Omit("equations", r.place+1)
			}
		default:
			r.inline(e, style, into)
		}
	}
}

func (r *wordReader) run(e *element, paragraphStyle layers, into *inline) {
	properties := slices.Concat(layers{e.at("rPr")}, below(r.lineage(e.at("rPr", "rStyle").value()), "rPr"), below(paragraphStyle, "rPr"))
	if properties.at("vanish").isOn() || properties.at("strike").isOn() || properties.at("dstrike").isOn() {
		if strings.TrimSpace(e.words()) != "" {
			r.Omit("hidden or struck text", r.place+1)
		}
		return
	}
	var text strings.Builder
	for _, part := range e.children {
		switch part.name {
		case "t":
			text.WriteString(part.text)
		case "tab", "ptab":
			text.WriteByte('\t')
		case "br", "cr":
			text.WriteByte('\n')
		case "noBreakHyphen":
			text.WriteByte('-')
		case "sym":
			text.WriteString(r.symbol(part))
		case "footnoteReference", "endnoteReference":
			if key := part.name + part.attr("id"); r.notes[key] != nil {
				r.cited, r.notes[key] = append(r.cited, note{r.notes[key], r.place + 1}), nil
			}
		case "commentReference":
			r.Omit("comments", r.place+1)
		case "drawing", "pict", "object", "AlternateContent":
			boxes := part.all("txbxContent")
			if into.boxes = append(into.boxes, boxes...); boxes == nil {
				r.Omit(pictures, r.place+1)
			}
		}
	}
	run := typeset.Run{Text: text.String(), Bold: properties.at("b").isOn(), Code: typeset.IsTypewriter(fontOf(properties))}
	if properties.at("vertAlign").value() == "superscript" {
		run.Text = typeset.Raised(run.Text)
	}
	into.runs = append(into.runs, run)
}

const pictures = "pictures, charts and embedded objects"

func fontOf(properties layers) string {
	for _, layer := range properties {
		if fonts := layer.at("rFonts"); fonts.attr("ascii") != "" || fonts.attr("asciiTheme") != "" {
			return fonts.attr("ascii")
		}
	}
	return ""
}

// symbol returns a sign that was picked from a font of symbols, if it is one that Word's own corrections or a quiz would use.
func (r *wordReader) symbol(e *element) string {
	code, _ := strconv.ParseUint(e.attr("char"), 16, 16)
	known := map[string]map[byte]string{
		"Symbol":    {0xae: "→", 0xb0: "°", 0xb4: "×", 0xb1: "±", 0xb7: "•", 0x44: "Δ", 0x61: "α", 0x62: "β", 0x67: "γ", 0x6d: "μ"},
		"Wingdings": {0xe0: "→", 0xe8: "→", 0xfc: "✓", 0xfe: "☑", 0xa8: "☐", 0x6f: "☐"},
	}
	sign, ok := known[e.attr("font")][byte(code)]
	if !ok {
		r.Omit("signs from a font of symbols", r.place+1)
	}
	return sign
}
