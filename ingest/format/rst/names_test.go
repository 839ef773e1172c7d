package rst_test

import (
	"strings"
	"testing"

	"procreason/ingest/format/rst"
	"procreason/ingest/format/textfile"
)

func TestASatelliteOfAListIsNoMemberOfIt(t *testing.T) {
	const both = `<rel name="list" type="multinuc"/><rel name="list" type="rst"/><rel name="Note" type="rst"/><rel name="Note" type="multinuc"/>`
	for _, header := range []string{both, `<rel name="list" type="multinuc"/>`, ""} {
		text := `<rst><header><relations>` + header + `</relations></header><body><segment id="1" parent="9" relname="Note">a</segment>
			<segment id="2" parent="9" relname="list">b</segment><segment id="3" parent="9" relname="list">c</segment><group id="9" type="multinuc"/></body></rst>`
		if got := show(rst.Parse(textfile.File{Name: "t.rs3", Text: text})); got != "a>b note false\nc>b list true\n" {
			t.Errorf("with the header %q:\n%s", header, got)
		}
	}
}

func TestOneNameWithOneNucleusAndWithTwoReadsBack(t *testing.T) {
	var text strings.Builder
	err := rst.WriteRS3(&text, rst.Document{
		Units: []rst.Unit{{Text: "a"}, {Text: "b"}, {Text: "c"}},
		Links: []rst.Link{{From: 1, To: 0, Relation: "this:that", Multinuclear: true}, {From: 2, To: 0, Relation: "this:that"}},
	})
	if got := show(rst.Parse(textfile.File{Name: "t.rs3", Text: text.String()})); err != nil || got != "b>a this:that true\nc>a this:that false\n" {
		t.Errorf("%v\n%s", err, got)
	}
}
