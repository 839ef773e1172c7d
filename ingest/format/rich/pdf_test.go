package rich_test

import (
	"fmt"
	"strings"
	"testing"
)

// drawn returns a PDF with those pages. PDFium finds the objects without a table of them.
func drawn(attributes string, pages ...string) []byte {
	var kids, objects string
	for i, content := range pages {
		kids += fmt.Sprintf("%d 0 R ", 3+2*i)
		objects += fmt.Sprintf("%d 0 obj <</Type/Page/Parent 2 0 R/Contents %d 0 R>> endobj\n%[2]d 0 obj <</Length %d>> stream\n%s\nendstream endobj\n", 3+2*i, 4+2*i, len(content), content)
	}
	return fmt.Appendf(nil, "%%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Count %d/Kids[%s]/MediaBox[0 0 400 400]%s"+
		"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj\n%strailer <</Root 1 0 R>>\n%%%%EOF", len(pages), kids, attributes, objects)
}

// set draws lines downwards from a point.
func set(x, y, size int, lines ...string) string {
	return fmt.Sprintf("BT /F %d Tf %d %d Td %d TL (%s) Tj ET\n", size, x, y, size+2, strings.Join(lines, ") Tj T* ("))
}

func TestPDFReadingOrder(t *testing.T) {
	page := set(210, 300, 10, "the sea, where the sun lifts it again", "as vapor.") +
		set(30, 300, 10, "Rain that falls on the hills is called pre-", "cipitation. It gathers in a fast-", "flowing stream and then runs down to") +
		set(30, 340, 20, "The long journey of the water")
	const want = "# The long journey of the water\nRain that falls on the hills is called precipitation. It gathers in a fast-flowing stream and then runs down to the sea, where the sun lifts it again as vapor."
	blocks, _, _ := read(t, "f", drawn("", page))
	same(t, blocks, want)

	blocks, _, skipped := read(t, "f", drawn("/Rotate 90", "q 0 1 -1 0 400 0 cm "+page+" Q .7 .7 -.7 .7 0 0 cm "+set(200, 0, 30, "DRAFT")))
	same(t, blocks, want)
	same(t, skipped, "f: text that is set at an angle (page 1)")
}

func TestPDFPages(t *testing.T) {
	blocks, places, skipped := read(t, "f", drawn("",
		set(30, 100, 10, "Snow that lies through the summer is pressed by each new fall until it", "turns to ice, and when that ice is thick enough it starts to creep down")+set(200, 20, 10, "- 1 -"),
		set(30, 350, 10, "the valley. It is then a glacier.")+set(200, 20, 10, "- 2 -"),
		"0 0 100 100 re f", "", set(30, 350, 10, "It melts at its foot.")))
	same(t, blocks, "Snow that lies through the summer is pressed by each new fall until it turns to ice, and when that ice is thick enough it starts to creep down the valley. It is then a glacier. (to 2)\nIt melts at its foot.")
	same(t, places, []int{1, 5})
	same(t, skipped, "f: pages without readable text, such as scans (page 3)")
}

// What a quiz repeats at the top and the foot of each page is no running head.
func TestPDFQuizWithAQuestionToAPage(t *testing.T) {
	page := func(n, stem string) string {
		return set(30, 370, 10, "Question "+n) + set(30, 340, 10, stem, "A. heat", "B. frost") + set(30, 30, 10, "Answer: A")
	}
	same(t, quiz(t, drawn("", page("1", "What melts ice?"), page("2", "What dries hay?"))),
		[]string{"1 1 What melts ice? [{A heat} {B frost}] A", "2 2 What dries hay? [{A heat} {B frost}] A"})
}

func TestPDFNamesWhatItDoesNotRead(t *testing.T) {
	data := drawn("", set(30, 300, 10, "Ice melts.")+"BI /W 1 /H 1 /BPC 8 /CS /G ID x EI")
	_, _, skipped := read(t, "f", []byte(strings.Replace(string(data), "/Contents", "/Annots[<</Subtype/FreeText/Contents(Not here)>>]/Contents", 1)))
	same(t, skipped, "f: pictures (page 1)\nf: comments and form fields (page 1)")
}

func TestPDFJoinsTheLinesOfANarrowCell(t *testing.T) {
	blocks, _, _ := read(t, "f", drawn("", set(30, 300, 10, "Chemical", "weathering")+set(90, 300, 10, "The change of minerals by water and air")))
	same(t, blocks, "Chemical weathering\nThe change of minerals by water and air")
}

func TestPDFListingKeepsItsWords(t *testing.T) {
	data := drawn("", set(30, 300, 10, "Then unpack the archive:")+"BT /Code 10 Tf 30 280 Td 1 Tc [(tar) -700 (xf) -700 (a) -30 (.) -30 (tar)] TJ ET")
	blocks, _, _ := read(t, "f", []byte(strings.Replace(string(data), "/Font<<", "/Font<</Code<</Type/Font/Subtype/Type1/BaseFont/Courier>>", 1)))
	same(t, blocks, "Then unpack the archive: `tar xf a.tar`")
}
