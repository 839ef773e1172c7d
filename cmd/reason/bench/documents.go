package main

import (
	"archive/zip"
	"fmt"
	"html"
	"io"
	"maps"
	"slices"
	"strings"
)

// sentencesPerPage fills a page of a PDF, or a crowded slide.
const sentencesPerPage = 20

// pages returns sentences of about this size in all.
func (a *author) pages(size int) (pages [][]string) {
	for size > 0 {
		p := pick(a.random, pick(a.random, a.topics))
		page := make([]string, sentencesPerPage)
		for i := range page {
			page[i] = a.sentence(p)
			size -= len(page[i])
		}
		pages = append(pages, page)
	}
	return pages
}

func (b *bench) documentFeatures(a *author) []feature {
	size := sized(b.passageBytes/1000, "kB")
	reading := func(name, file string, write func(io.Writer, [][]string)) feature {
		return changing(name, size, "ingest", b.file(file, func(w io.Writer) { write(w, a.afresh().pages(b.passageBytes)) }))
	}
	return in("documents", firstStart,
		reading("ingest a Word file", "lesson.docx", writeWord), reading("ingest slides", "lesson.pptx", writeSlides), reading("ingest a PDF", "lesson.pdf", writePDF))
}

func paragraphs(sentences []string) string {
	var text strings.Builder
	for _, s := range sentences {
		fmt.Fprintf(&text, "<p><r><t>%s</t></r></p>", html.EscapeString(s))
	}
	return text.String()
}

func relationship(id, kind, target string) string {
	return fmt.Sprintf(`<Relationship Id="%s" Type="x/%s" Target="%s"/>`, id, kind, target)
}

// writeOffice packs the parts of an Office file. Errors in writing are kept by w.
func writeOffice(w io.Writer, main string, parts map[string]string) {
	parts["_rels/.rels"] = "<Relationships>" + relationship("main", "officeDocument", main) + "</Relationships>"
	archive := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		if part, err := archive.Create(name); err == nil {
			fmt.Fprint(part, parts[name])
		}
	}
	_ = archive.Close()
}

func writeWord(w io.Writer, pages [][]string) {
	const main = "word/document.xml"
	writeOffice(w, main, map[string]string{main: "<document><body>" + paragraphs(slices.Concat(pages...)) + "</body></document>"})
}

func writeSlides(w io.Writer, pages [][]string) {
	const main = "ppt/presentation.xml"
	parts := map[string]string{}
	var order, links strings.Builder
	for i, page := range pages {
		name := fmt.Sprintf("slide%d.xml", i)
		parts["ppt/"+name] = "<sld><cSld><spTree><sp><txBody>" + paragraphs(page) + "</txBody></sp></spTree></cSld></sld>"
		fmt.Fprintf(&order, `<sldId r:id="%s"/>`, name)
		links.WriteString(relationship(name, "slide", name))
	}
	parts[main] = `<presentation xmlns:r="r"><sldIdLst>` + order.String() + "</sldIdLst></presentation>"
	parts["ppt/_rels/presentation.xml.rels"] = "<Relationships>" + links.String() + "</Relationships>"
	writeOffice(w, main, parts)
}

// writePDF leaves out the table of objects, which a reader can rebuild.
func writePDF(w io.Writer, pages [][]string) {
	escape := strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`)
	var kids strings.Builder
	fmt.Fprint(w, "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n")
	for i, page := range pages {
		object, content := 3+2*i, "BT /F 8 Tf 20 800 Td 10 TL"
		for _, sentence := range page {
			content += " (" + escape.Replace(sentence) + ") Tj T*"
		}
		content += " ET"
		fmt.Fprintf(&kids, "%d 0 R ", object)
		fmt.Fprintf(w, "%d 0 obj <</Type/Page/Parent 2 0 R/Contents %d 0 R>> endobj\n%[2]d 0 obj <</Length %d>> stream\n%s\nendstream endobj\n", object, object+1, len(content), content)
	}
	fmt.Fprintf(w, "2 0 obj <</Type/Pages/Count %d/Kids[%s]/MediaBox[0 0 842 842]/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj\n", len(pages), &kids)
	fmt.Fprintf(w, "trailer <</Root 1 0 R>>\n%%%%EOF")
}
