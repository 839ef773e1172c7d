package discourse

import (
	"cmp"
	"io"

	"procreason/ingest/format/rst"
	"procreason/query/diag"
)

// WriteRS3 writes the document as a tree that rstWeb opens.
func (d *Document) WriteRS3(w io.Writer) error {
	if len(d.Units) == 0 {
		return diag.At(d.File, 0, "there is no text to make a tree of")
	}
	tree := rst.Document{Name: d.File}
	for _, u := range d.Units {
		tree.Units = append(tree.Units, rst.Unit{Text: u.Text, Line: u.Line})
	}
	for i := range d.Links {
		l := &d.Links[i]
		nucleus, satellite := l.Ends(cmp.Or(l.Governor, l.Nucleus))
		multinuclear := l.Nucleus == Both && nucleus < satellite
		// A tree has no place for the direction of before:after.
		if relation := l.corpusName(); relation != "" {
			tree.Links = append(tree.Links, rst.Link{From: satellite, To: nucleus, Relation: relation, Multinuclear: multinuclear})
		}
	}
	return rst.WriteRS3(w, tree)
}
