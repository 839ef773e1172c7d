package rst_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph/property"
	"procreason/ingest/format/rst"
	"procreason/ingest/format/textfile"
)

var formats = map[string]string{
	"tea.rs3": `<rst><header><relations><rel name="purpose" type="rst"/><rel name="sequence" type="multinuc"/></relations></header><body>
		<segment id="9" parent="5" relname="purpose">For tea ,</segment><segment id="2" parent="5" relname="sequence">boil ( a lot ) ,</segment>
		<segment id="3" parent="5" relname="sequence">pour</segment><segment id="1" parent="5" relname="sequence">&amp; wait .</segment>
		<group id="5" type="multinuc" parent="6" relname="span"/><group id="6" type="span"/></body></rst>`,
	"tea.dis": `( Root (span 1 4) ( Satellite (leaf 1) (rel2par purpose) (text _!For tea ,_!) )
		( Nucleus (span 2 4) (rel2par span) ( Nucleus (leaf 2) (rel2par Sequence) (text _!boil ( a lot ) ,_!) )
		( Nucleus (leaf 3) (rel2par Sequence) (text _!pour_!) ) ( Nucleus (leaf 4) (rel2par Sequence) (text _!& wait ._!) ) ) )`,
	"tea.rsd": "1\tFor tea ,\t_\t_\t_\t_\t2\tpurpose_r\n2\tboil ( a lot ) ,\t_\t_\t_\t_\t0\tROOT\n" +
		"3\tpour\t_\t_\t_\t_\t2\tsequence_m\n4\t& wait .\t_\t_\t_\t_\t2\tsequence_m\n",
	"tea.rels": "doc\tunit1_toks\tunit2_toks\tunit1_txt\tunit2_txt\tdir\tlabel\n" +
		"tea\t10\t11-13\tpour\t& wait .\t1<2\tsequence\ntea\t1-3\t4-9\tFor tea ,\tboil ( a lot ) ,\t1>2\tpurpose\n" +
		"tea\t4-9\t10\tboil ( a lot ) ,\tpour\t1<2\tsequence\n",
}

func show(documents []rst.Document, err error) string {
	if err != nil {
		return err.Error()
	}
	var shown strings.Builder
	for _, l := range documents[0].Links {
		fmt.Fprintf(&shown, "%s>%s %s %t\n", documents[0].Units[l.From].Text, documents[0].Units[l.To].Text, l.Relation, l.Multinuclear)
	}
	return shown.String()
}

func TestEveryFormatGivesTheSameLinks(t *testing.T) {
	const want = "For tea ,>boil ( a lot ) , purpose false\npour>boil ( a lot ) , sequence true\n& wait .>pour sequence true\n"
	for name, text := range formats {
		for _, as := range []string{name, "standard input"} {
			if got := show(rst.Parse(textfile.File{Name: as, Text: text})); got != want {
				t.Errorf("%s as %s:\n%s", name, as, got)
			}
		}
	}
}

func TestFaults(t *testing.T) {
	for _, c := range [][3]string{
		{"f.rs3", "<rst>\n<segment id='1' parent='7' relname='x'>a</segment></rst>", `f.rs3:2: the parent "7"`},
		{"f.rs3", "<rst><segment id='1' parent='2' relname='x'/><segment id='2' parent='1' relname='x'/></rst>", "cycle"},
		{"f.rs3", strings.Repeat("<a>", 20000), "limit"},
		{"f.dis", strings.Repeat("( Nucleus ", 20000), "limit"},
		{"f.dis", "( Root\n(leaf 1", "f.dis:2: expected"},
		{"f.rsd", "1\ta\n", "f.rsd:1: expected at least 8"},
	} {
		if got := show(rst.Parse(textfile.File{Name: c[0], Text: c[1]})); !strings.Contains(got, c[2]) {
			t.Errorf("%.40q: got %s", c[1], got)
		}
	}
}

// grow links a range of units as a random tree would, and returns its head.
func grow(t *rapid.T, d *rst.Document, from, to int) int {
	if to-from == 1 {
		return from
	}
	cut := rapid.IntRange(from+1, to-1).Draw(t, "cut")
	left, right := grow(t, d, from, cut), grow(t, d, cut, to)
	link := rapid.SampledFrom([]rst.Link{
		{From: left, To: right, Relation: "goal:act"}, {From: right, To: left, Relation: "goal:act"},
		{From: right, To: left, Relation: fmt.Sprint("list", to-from), Multinuclear: true},
	}).Draw(t, "link")
	d.Links = append(d.Links, link)
	return link.To
}

func TestWrittenTreesReadBack(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		var d rst.Document
		for i := range rapid.IntRange(1, 12).Draw(t, "units") {
			d.Units = append(d.Units, rst.Unit{Text: fmt.Sprintf("<%d>", i)})
		}
		grow(t, &d, 0, len(d.Units))
		slices.SortFunc(d.Links, func(a, b rst.Link) int { return a.From - b.From })
		var text strings.Builder
		if err := rst.WriteRS3(&text, d); err != nil {
			t.Fatal(err)
		}
		if got := show(rst.Parse(textfile.File{Name: "f.rs3", Text: text.String()})); got != show([]rst.Document{d}, nil) {
			t.Fatalf("%v read back as\n%s", d.Links, got)
		}
	})
}

func FuzzParse(f *testing.F) {
	for name, text := range formats {
		f.Add(name, text)
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		documents, _ := rst.Parse(textfile.File{Name: name, Text: text})
		for _, d := range documents {
			if slices.ContainsFunc(d.Links, func(l rst.Link) bool { return min(l.From, l.To) < 0 || max(l.From, l.To) >= len(d.Units) }) {
				t.Errorf("a link names no unit: %v", d.Links)
			}
		}
	})
}
