package office

import (
	"cmp"
	"slices"
	"strings"

	"procreason/ingest/format/rich/typeset"
)

// slideReader reads each slide's title, then its other shapes from the top down, then its notes.
type slideReader struct {
	*typeset.Document
	archive *archive
	// templates holds the layouts and masters, which many slides share.
	templates map[string]template
	// The rest describes the slide that is being read.
	place          int
	links          links
	layout, master *element
}

type template struct {
	root   *element
	master string
}

func readSlides(a *archive, main string, d *typeset.Document) {
	r, targets := slideReader{Document: d, archive: a, templates: map[string]template{}}, map[string]string{}
	for _, l := range a.links(main) {
		targets[l.id] = l.target
	}
	d.Unit = "slide"
	for i, id := range a.part(main).at("sldIdLst").all("sldId") {
		r.place = i + 1
		r.slide(cmp.Or(targets[id.attr("id")], "a slide"))
	}
}

func (r *slideReader) template(name string) template {
	if _, ok := r.templates[name]; !ok && name != "" {
		r.templates[name] = template{r.archive.part(name), r.archive.links(name).ofKind("slideMaster")}
	}
	return r.templates[name]
}

func (r *slideReader) slide(name string) {
	slide := r.archive.part(name)
	if show := slide.attr("show"); show != "" && !isTrue(show) {
		r.Omit("hidden slides", r.place)
		return
	}
	r.links = r.archive.links(name)
	layout := r.template(r.links.ofKind("slideLayout"))
	r.layout, r.master = layout.root, r.template(layout.master).root
	r.shapes(slide.at("cSld", "spTree"))
	if r.links.ofKind("comments") != "" {
		r.Omit("comments", r.place)
	}
	r.layout, r.master = nil, nil
	r.shapes(r.archive.part(r.links.ofKind("notesSlide")).at("cSld", "spTree"))
}

func placeholder(shape *element) *element {
	return cmp.Or(shape.at("nvSpPr", "nvPr", "ph"), shape.at("nvGraphicFramePr", "nvPr", "ph"))
}

// role returns what a shape is for: "title", "body", "ftr" and so on, or "" for one that was drawn freely.
func role(shape *element) string {
	switch ph := placeholder(shape); {
	case ph == nil:
		return ""
	case ph.attr("type") == "ctrTitle":
		return "title"
	case ph.attr("type") == "" || ph.attr("type") == "obj":
		return "body"
	default:
		return ph.attr("type")
	}
}

// lineage returns a shape with those in the layout and the master from which it takes its place and its bullets.
func (r *slideReader) lineage(shape *element) layers {
	lineage, own := layers{shape}, placeholder(shape)
	if own == nil {
		return lineage
	}
	for _, template := range []*element{r.layout, r.master} {
		shapes := template.at("cSld", "spTree").content()
		i := slices.IndexFunc(shapes, func(e *element) bool {
			return template == r.layout && own.attr("idx") != "" && placeholder(e).attr("idx") == own.attr("idx")
		})
		if i < 0 {
			i = slices.IndexFunc(shapes, func(e *element) bool { return role(e) == role(shape) })
		}
		if i >= 0 {
			lineage = append(lineage, shapes[i])
		}
	}
	return lineage
}

func (r *slideReader) shapes(group *element) {
	// The file lists shapes from back to front. Those whose tops are within a line of each other are read from the left.
	const line = 250_000
	type placed struct {
		shape     *element
		top, left int
	}
	var all []placed
	for _, shape := range group.content() {
		corner := cmp.Or(r.lineage(shape).at("spPr", "xfrm", "off"), shape.at("xfrm", "off"), shape.at("grpSpPr", "xfrm", "off"))
		p := placed{shape, corner.number("y", 1<<30), corner.number("x", 0)}
		if role(shape) == "title" {
			p.top = -1 << 30
		}
		all = append(all, p)
	}
	slices.SortStableFunc(all, func(a, b placed) int { return cmp.Compare(a.top, b.top) })
	for i := 1; i < len(all); i++ {
		if all[i].top-all[i-1].top < line {
			all[i].top = all[i-1].top
		}
	}
	slices.SortStableFunc(all, func(a, b placed) int { return cmp.Or(cmp.Compare(a.top, b.top), cmp.Compare(a.left, b.left)) })
	for _, p := range all {
		r.shape(p.shape)
	}
}

func (r *slideReader) shape(e *element) {
	switch e.name {
	case "grpSp", "AlternateContent", "Choice":
		r.shapes(e)
	case "pic":
		r.Omit(pictures, r.place)
	case "graphicFrame":
		r.frame(e.at("graphic", "graphicData"))
	case "sp":
		switch role := role(e); role {
		case "sldNum", "dt", "sldImg":
		case "ftr", "hdr":
			if strings.TrimSpace(e.words()) != "" {
				r.Omit("headers and footers", 0)
			}
		default:
			r.add(r.textOf(e, role))
		}
	}
}

func (r *slideReader) add(paragraphs []typeset.Paragraph) {
	if len(paragraphs) > 0 {
		paragraphs[0].Apart = true
	}
	r.Paragraphs = append(r.Paragraphs, paragraphs...)
}

func (r *slideReader) textOf(shape *element, role string) []typeset.Paragraph {
	var styles layers
	for _, e := range r.lineage(shape) {
		styles = append(styles, e.at("txBody", "lstStyle"))
	}
	if role == "body" {
		styles = append(styles, r.master.at("txStyles", "bodyStyle"))
	}
	paragraphs := r.text(shape.at("txBody"), styles)
	if role != "title" {
		return paragraphs
	}
	title := typeset.Paragraph{Place: r.place, Heading: 2}
	for _, p := range paragraphs {
		title.Runs = append(title.Runs, typeset.Run{Text: strings.ReplaceAll(p.Text(), "\n", " ") + " "})
	}
	return []typeset.Paragraph{title}
}

// frame reads a table, or the boxes of a SmartArt diagram as a list.
func (r *slideReader) frame(data *element) {
	var paragraphs []typeset.Paragraph
	switch {
	case data.at("tbl") != nil:
		table := typeset.Paragraph{Place: r.place}
		for _, tr := range data.all("tr") {
			var row []typeset.Cell
			for _, tc := range tr.all("tc") {
				row = append(row, r.text(tc.at("txBody"), nil))
			}
			table.Rows = append(table.Rows, row)
		}
		paragraphs = append(paragraphs, table)
	case data.at("relIds") != nil:
		for _, point := range r.archive.part(r.links.withID(data.at("relIds").attr("dm"))).all("pt") {
			for _, p := range r.text(point.at("t"), nil) {
				p.Marker = typeset.Bullet
				paragraphs = append(paragraphs, p)
			}
		}
	default:
		r.Omit(pictures, r.place)
	}
	r.add(paragraphs)
}
