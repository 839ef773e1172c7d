package rst

import (
	"cmp"
	"slices"

	"procreason/query/diag"
)

// maxDepth is the limit on the depth of a tree.
const maxDepth = 10_000

func tooDeep(file string, line int) error {
	return diag.At(file, line, "the tree is nested deeper than the limit of %d", maxDepth)
}

// role is how a node hangs from its parent.
type role uint8

const (
	// core is the nucleus of a span.
	core role = iota
	// nucleus is one of the nuclei of a multinuclear node.
	nucleus
	satellite
)

// node is a unit or a group of a tree. A satellite is a child of its nucleus, or of the span above that.
type node struct {
	// unit is the unit's index, or -1 for a group.
	unit     int
	role     role
	relation string
	line     int
	children []*node
}

// link adds the links within a node to the document, and returns the unit that stands for the node.
func (d *Document) link(file string, n *node, depth int) (int, error) {
	if depth > maxDepth {
		return 0, tooDeep(file, n.line)
	}
	var nuclei, satellites []Link
	if n.unit >= 0 {
		nuclei = append(nuclei, Link{From: n.unit})
	}
	for _, child := range n.children {
		head, err := d.link(file, child, depth+1)
		if err != nil {
			return 0, err
		}
		link := Link{From: head, Relation: child.relation, Multinuclear: child.role != satellite, Line: child.line}
		if link.Multinuclear {
			nuclei = append(nuclei, link)
		} else {
			satellites = append(satellites, link)
		}
	}
	if len(nuclei) == 0 {
		return 0, diag.At(file, n.line, "this span has no nucleus")
	}
	slices.SortFunc(nuclei, func(a, b Link) int { return cmp.Compare(a.From, b.From) })
	for i, link := range nuclei[1:] {
		if link.Relation == "span" || link.Relation == "" {
			return 0, diag.At(file, n.line, "this span has two nuclei but no multinuclear relation")
		}
		link.To = nuclei[i].From
		d.Links = append(d.Links, link)
	}
	for _, link := range satellites {
		link.To = nuclei[0].From
		d.Links = append(d.Links, link)
	}
	return nuclei[0].From, nil
}
