package rich_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
)

// These files are written by hand, for what Word and PowerPoint write and LibreOffice does not.

func zipped(t *testing.T, parts map[string]string) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, text := range parts {
		part, err := archive.Create(name)
		if err == nil {
			_, err = io.WriteString(part, text)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

// linksTo takes pairs of a kind, which is also the link's ID, and a target.
func linksTo(pairs ...string) string {
	text := "<Relationships>"
	for i := 0; i < len(pairs); i += 2 {
		text += fmt.Sprintf(`<Relationship Id="%s" Type="x/%[1]s" Target="%s"/>`, pairs[i], pairs[i+1])
	}
	return text + "</Relationships>"
}

func word(t *testing.T, body string, others map[string]string) []byte {
	t.Helper()
	parts := map[string]string{"_rels/.rels": linksTo("officeDocument", "word/document.xml"), "word/document.xml": "<document><body>" + body + "</body></document>"}
	var links []string
	for kind, text := range others {
		parts["word/"+kind+".xml"], links = "<root>"+text+"</root>", append(links, kind, kind+".xml")
	}
	parts["word/_rels/document.xml.rels"] = linksTo(links...)
	return zipped(t, parts)
}

func run(text string) string  { return "<r><t>" + text + "</t></r>" }
func para(text string) string { return "<p>" + run(text) + "</p>" }

func item(list, level int, text string) string {
	return fmt.Sprintf(`<p><pPr><numPr><ilvl val="%d"/><numId val="%d"/></numPr></pPr>%s</p>`, level, list, run(text))
}

func level(n int, format, text string) string {
	return fmt.Sprintf(`<lvl ilvl="%d"><start val="1"/><numFmt val="%s"/><lvlText val="%s"/></lvl>`, n, format, text)
}

var lists = map[string]string{
	"numbering": `<abstractNum abstractNumId="1">` + level(0, "decimal", "%1.") + level(1, "decimal", "%1.%2") + level(2, "lowerRoman", "(%3)") + `</abstractNum>` +
		`<abstractNum abstractNumId="2">` + level(0, "upperLetter", "%1)") + `</abstractNum>` +
		`<num numId="1"><abstractNumId val="1"/></num><num numId="2"><abstractNumId val="1"/></num><num numId="3"><abstractNumId val="2"/></num>` +
		`<num numId="4"><abstractNumId val="2"/><lvlOverride ilvl="0"><startOverride val="1"/></lvlOverride></num>`,
	"styles": `<style styleId="Step"><pPr><numPr><numId val="1"/></numPr></pPr></style><style styleId="Own"><basedOn val="Step"/></style>` +
		`<style styleId="Loop"><basedOn val="Loop"/></style><style styleId="Titel1"><name val="heading 1"/></style>`,
}

func styled(style, text string) string {
	return `<p><pPr><pStyle val="` + style + `"/></pPr>` + run(text) + "</p>"
}

func TestWordNumbering(t *testing.T) {
	blocks, _, _ := read(t, "f", word(t, styled("Titel1", "Tea")+item(1, 0, "Boil")+item(1, 1, "Fill")+item(1, 2, "Open")+item(1, 2, "Shut")+item(1, 1, "Heat")+
		styled("Loop", "Wait.")+item(2, 0, "Pour")+item(2, 1, "Tilt")+styled("Own", "Drink")+item(0, 0, "Done."), lists))
	same(t, blocks, "# Tea\n[1] Boil\n  [1.1] Fill\n    [i] Open\n    [ii] Shut\n  [1.2] Heat\nWait.\n[2] Pour\n  [2.1] Tilt\n[3] Drink\nDone.")
}

func TestWordQuizLayouts(t *testing.T) {
	row := func(cells ...string) string { return "<tr><tc>" + strings.Join(cells, "</tc><tc>") + "</tc></tr>" }
	const melts, dries = "What melts ice?", "What dries hay?"
	for name, body := range map[string]string{
		"lists that restart": item(1, 0, melts) + item(3, 0, "heat") + item(3, 0, "frost") + para("Answer: A") + item(1, 0, dries) + item(4, 0, "rain") + item(4, 0, "sun") + para("Answer: B"),
		"typed":              "<p>" + run("1.") + "<r><tab/><t>" + melts + "</t><br/><t>A. heat</t><tab/><t>B. frost</t><br/><t>Answer: A</t></r></p>" + para("2. "+dries) + para("A. rain") + para("*B. sun"),
		"options in a table": item(1, 0, melts) + "<tbl>" + row(item(3, 0, "heat"), item(3, 0, "frost")) + "</tbl>" + para("Answer: A") +
			item(1, 0, dries) + "<tbl>" + row(para("A."), para("rain")) + row(para("B."), para("sun")) + "</tbl>" + para("Answer: B"),
		"questions in a table": "<tbl>" + row(para("1."), para(melts)+item(3, 0, "heat")+item(3, 0, "frost")+para("Answer: A")) +
			row(para("2."), para(dries)+item(4, 0, "rain")+item(4, 0, "sun")+para("Answer: B")) + "</tbl>",
		"columns": "<tbl>" + row(para("Question"), para("A"), para("B"), para("Answer")) + row(para(melts), para("heat"), para("frost"), para("A")) +
			row(para(dries), para("rain"), para("sun"), para("B")) + "</tbl>",
	} {
		t.Run(name, func(t *testing.T) {
			got := quiz(t, word(t, body, lists))
			for i := range got {
				_, got[i], _ = strings.Cut(got[i], " ")
			}
			same(t, got, []string{"1 What melts ice? [{A heat} {B frost}] A", "2 What dries hay? [{A rain} {B sun}] B"})
		})
	}
}

func TestWordShowsWhatAReaderSees(t *testing.T) {
	box := "<txbxContent>" + para("In a box.") + "</txbxContent>"
	deleted := `<p><pPr><numPr><numId val="1"/></numPr><rPr><del/></rPr></pPr><del><r><delText>Gone</delText></r></del></p>`
	blocks, places, skipped := read(t, "f", word(t,
		`<p><r><rPr><b/></rPr><t>Ic</t></r><r><rPr><b/></rPr><t>e</t></r><r><rPr><b val="0"/></rPr><t> melts</t><footnoteReference id="2"/></r><moveFrom>`+run(" not")+`</moveFrom>`+
			`<r><instrText>PAGEREF x</instrText></r><r><rPr><vanish/></rPr><t> slowly</t></r><ins><hyperlink>`+run(" if t &lt;b&gt; 0.")+`</hyperlink></ins></p>`+
			`<sdt><sdtContent><p>`+run("Look.")+`<r><AlternateContent><Choice>`+box+`</Choice><Fallback>`+box+`</Fallback></AlternateContent></r></p></sdtContent></sdt>`+
			deleted+item(1, 0, "First")+`<p>`+run("Take ")+`<oMath><f><num>`+run("1")+`</num><den>`+run("2")+`</den></f></oMath>`+run(" of it.")+`<r><drawing/></r></p>`,
		map[string]string{"numbering": lists["numbering"], "footnotes": `<footnote id="2">` + para("Salt helps.") + `</footnote>`}))
	same(t, blocks, "*Ice* melts if t <b> 0.\nLook.\nIn a box.\n[1] First\nTake of it.\nSalt helps.")
	same(t, places, []int{1, 2, 3, 4, 5, 1})
	same(t, skipped, "f: hidden or struck text (paragraph 1)\nf: equations (paragraph 5)\nf: pictures, charts and embedded objects (paragraph 5)")
}

func TestSlidesInheritFromTheirMaster(t *testing.T) {
	shape := func(placeholder string, top int, text string) string {
		return fmt.Sprintf(`<sp><nvSpPr><nvPr>%s</nvPr></nvSpPr><spPr><xfrm><off x="0" y="%d000000"/></xfrm></spPr><txBody>%s</txBody></sp>`, placeholder, top, text)
	}
	blocks, _, _ := read(t, "f", zipped(t, map[string]string{
		"_rels/.rels":                     linksTo("officeDocument", "/ppt/presentation.xml"),
		"ppt/presentation.xml":            `<presentation xmlns:r="r"><sldIdLst><sldId id="256" r:id="slide"/></sldIdLst></presentation>`,
		"ppt/_rels/presentation.xml.rels": linksTo("slide", "slides/s.xml"),
		"ppt/slides/_rels/s.xml.rels":     linksTo("slideLayout", "../layout.xml", "diagramData", "../data.xml"),
		"ppt/_rels/layout.xml.rels":       linksTo("slideMaster", "master.xml"),
		"ppt/layout.xml":                  `<sldLayout><cSld><spTree>` + shape(`<ph idx="1"/>`, 2, para("Click to add text")) + `</spTree></cSld></sldLayout>`,
		"ppt/master.xml":                  `<sldMaster><txStyles><bodyStyle><lvl1pPr><buChar char="•"/></lvl1pPr><lvl2pPr><buAutoNum type="romanLcPeriod" startAt="4"/></lvl2pPr></bodyStyle></txStyles></sldMaster>`,
		"ppt/data.xml":                    `<dataModel><pt><t>` + para("Egg") + `</t></pt><pt><t>` + para("Larva") + `</t></pt></dataModel>`,
		"ppt/slides/s.xml": `<sld><cSld><spTree>` + shape("", 3, para("Below.")) + shape(`<ph type="sldNum"/>`, 6, para("1")) +
			`<graphicFrame><xfrm><off y="4000000"/></xfrm><graphic><graphicData><relIds dm="diagramData"/></graphicData></graphic></graphicFrame>` +
			`<sp><nvSpPr><nvPr><ph idx="1"/></nvPr></nvSpPr><txBody>` + para("Moths") + `<p><pPr lvl="1"/>` + run("Wings") + `</p></txBody></sp>` +
			shape(`<ph type="ctrTitle"/>`, 5, para("Insects")) + `</spTree></cSld></sld>`,
	}))
	same(t, blocks, "## Insects\n[] Moths\n  [iv] Wings\nBelow.\n[] Egg\n[] Larva")
}

func TestTypewriterTypeAloneIsNoCode(t *testing.T) {
	typed := func(text string) string {
		return `<p><r><rPr><rFonts ascii="Courier New"/></rPr><t>` + text + "</t></r></p>"
	}
	blocks, _, _ := read(t, "f", word(t, typed("Ice melts.")+typed("Water boils."), nil))
	same(t, blocks, "Ice melts.\nWater boils.")

	blocks, _, _ = read(t, "f", word(t, typed("tar")+para("Then list the files:")+typed("cd x")+typed("ls"), nil))
	same(t, blocks, "tar\nThen list the files: `cd x\nls`")
}
