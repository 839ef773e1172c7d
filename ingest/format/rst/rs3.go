package rst

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// element is a rel, segment or group of an .rs3 file.
type element struct {
	XMLName  xml.Name
	ID       string `xml:"id,attr,omitempty"`
	Name     string `xml:"name,attr,omitempty"`
	Type     string `xml:"type,attr,omitempty"`
	Parent   string `xml:"parent,attr,omitempty"`
	Relation string `xml:"relname,attr,omitempty"`
	Text     string `xml:",chardata"`
	line     int
}

// readXML reads .rs3 and .rs4. The signals and secondary edges of .rs4 are no part of the tree.
func readXML(file textfile.File) ([]Document, error) {
	elements, err := elementsOf(file)
	if err != nil {
		return nil, err
	}
	var d Document
	nodes := map[string]*node{}
	multinuclearGroups, declared := map[string]bool{}, declarations{}
	var placed []element
	for _, e := range elements {
		if e.XMLName.Local == "rel" {
			declared[declaration{strings.ToLower(e.Name), e.Type == "multinuc"}] = true
			continue
		}
		if nodes[e.ID] != nil {
			return nil, diag.At(file.Name, e.line, "the id %q is used twice", e.ID)
		}
		nodes[e.ID] = &node{unit: -1, relation: strings.ReplaceAll(e.Relation, writtenColon, ":"), line: e.line}
		multinuclearGroups[e.ID] = e.Type == "multinuc"
		e.Relation = strings.ToLower(e.Relation)
		if e.XMLName.Local == "segment" {
			nodes[e.ID].unit = len(d.Units)
			d.Units = append(d.Units, Unit{Text: textfile.Squeeze(e.Text), Line: e.line})
		}
		placed = append(placed, e)
	}
	var roots []*node
	joining := declared.joining(placed)
	for _, e := range placed {
		n, parent := nodes[e.ID], nodes[e.Parent]
		switch {
		case e.Parent == "":
			roots = append(roots, n)
			continue
		case parent == nil:
			return nil, diag.At(file.Name, e.line, "the parent %q does not exist", e.Parent)
		case e.Relation == "span" || e.Relation == "":
			n.role = core
		case multinuclearGroups[e.Parent] && declared.isNucleus(e.Relation, joining[e.Parent]):
			n.role = nucleus
		default:
			n.role = satellite
		}
		parent.children = append(parent.children, n)
	}
	heads := 0
	for _, root := range roots {
		if root.unit < 0 && len(root.children) == 0 {
			continue // editors leave empty groups behind
		}
		if _, err := d.link(file.Name, root, 0); err != nil {
			return nil, err
		}
		heads++
	}
	if len(d.Links)+heads != len(d.Units) {
		return nil, diag.At(file.Name, 0, "the parents of some nodes form a cycle")
	}
	return []Document{d}, nil
}

// declarations holds the relations that a file's header lists. One name may be listed both with one nucleus and with several.
type declarations map[declaration]bool

type declaration struct {
	name         string
	multinuclear bool
}

func (d declarations) mayJoin(name string) bool {
	return d[declaration{name, true}] || !d[declaration{name, false}]
}

func (d declarations) mustJoin(name string) bool {
	return d[declaration{name, true}] && !d[declaration{name, false}]
}

// joining returns, for each parent, the relation that would join its nuclei: the one that most of its children have, if two do.
func (d declarations) joining(nodes []element) map[string]string {
	type use struct{ parent, relation string }
	counts, joining := map[use]int{}, map[string]string{}
	for _, e := range nodes {
		own, best := use{e.Parent, e.Relation}, use{e.Parent, joining[e.Parent]}
		if counts[own]++; d.mustJoin(e.Relation) || d.mayJoin(e.Relation) && !d.mustJoin(best.relation) && counts[own] > max(1, counts[best]) {
			joining[e.Parent] = e.Relation
		}
	}
	return joining
}

// isNucleus reports whether a child of a multinuclear group is one of its nuclei, and not a satellite of them all.
func (d declarations) isNucleus(relation, joining string) bool {
	return relation == joining || d.mustJoin(relation) || joining == "" && d.mayJoin(relation)
}

func elementsOf(file textfile.File) ([]element, error) {
	decoder := xml.NewDecoder(strings.NewReader(file.Text))
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var elements []element
	for depth := 0; ; {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		switch tag := token.(type) {
		case xml.EndElement:
			depth--
		case xml.StartElement:
			if name := tag.Name.Local; name == "rel" || name == "segment" || name == "group" {
				e := element{line: line}
				err = decoder.DecodeElement(&e, &tag)
				elements = append(elements, e)
			} else if depth++; depth > maxDepth {
				return nil, tooDeep(file.Name, line)
			}
		}
		if errors.Is(err, io.EOF) {
			return elements, nil
		} else if err != nil {
			return nil, diag.At(file.Name, line, "%v", err)
		}
	}
}
