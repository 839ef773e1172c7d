package rst

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// writtenColon stands for a colon in the name of a relation, which rstWeb and other readers would drop.
const writtenColon = "--"

// WriteRS3 writes a document as a tree that rstWeb opens. Each unit may be the From of one link at most.
func WriteRS3(w io.Writer, d Document) error {
	t := treeWriter{dependents: make([][]Link, len(d.Units))}
	for i, unit := range d.Units {
		t.nodes = append(t.nodes, element{XMLName: xml.Name{Local: "segment"}, ID: strconv.Itoa(i + 1), Text: unit.Text})
	}
	attached := make([]bool, len(d.Units))
	var relations []element
	for _, link := range d.Links {
		link.Relation = strings.ReplaceAll(link.Relation, ":", writtenColon)
		if attached[link.From] {
			return fmt.Errorf("unit %d has two heads, which a tree cannot show", link.From+1)
		}
		attached[link.From] = true
		t.dependents[link.To] = append(t.dependents[link.To], link)
		relation := element{XMLName: xml.Name{Local: "rel"}, Name: link.Relation, Type: "rst"}
		if link.Multinuclear {
			relation.Type = "multinuc"
		}
		if !slices.Contains(relations, relation) {
			relations = append(relations, relation)
		}
	}
	for unit := range d.Units {
		if !attached[unit] {
			t.build(unit, t.nearestFirst(unit))
		}
	}
	if t.built != len(d.Units) {
		return fmt.Errorf("the links of %d units form a cycle, which a tree cannot show", len(d.Units)-t.built)
	}
	slices.SortFunc(relations, func(a, b element) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Type, b.Type)) })
	text, err := xml.MarshalIndent(struct {
		XMLName   xml.Name  `xml:"rst"`
		Relations []element `xml:"header>relations>rel"`
		Nodes     []element `xml:"body>node"`
	}{Relations: relations, Nodes: t.nodes}, "", "\t")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s\n", text)
	return err
}

// treeWriter turns links into nodes. The first nodes are the units.
type treeWriter struct {
	nodes      []element
	dependents [][]Link
	built      int
}

// nearestFirst orders a unit's dependents so that each widens the span around it.
func (t *treeWriter) nearestFirst(unit int) []Link {
	distance := func(l Link) int { return max(l.From-unit, unit-l.From) }
	links := t.dependents[unit]
	slices.SortFunc(links, func(a, b Link) int { return cmp.Compare(distance(a), distance(b)) })
	return links
}

// build attaches dependents to a unit, and returns the node that spans them all.
func (t *treeWriter) build(unit int, links []Link) int {
	t.built++
	top, joinedBy := unit, ""
	for _, link := range links {
		if link.Multinuclear {
			top, joinedBy = t.group("multinuc", top, link.Relation), link.Relation
			t.addNuclei(top, link)
			continue
		}
		if link.Relation == joinedBy {
			top = t.group("span", top, "span") // or the satellite would read as one more nucleus
		}
		t.attach(t.build(link.From, t.nearestFirst(link.From)), top, link.Relation)
		top, joinedBy = t.group("span", top, "span"), ""
	}
	return top
}

// addNuclei follows a chain of links with one relation, so that a list of any length is one node.
func (t *treeWriter) addNuclei(group int, link Link) {
	for more := true; more; {
		unit, links := link.From, t.nearestFirst(link.From)
		outermost := -1
		for i, l := range links {
			if l.From > unit {
				outermost = i
			}
		}
		relation := link.Relation
		if more = outermost >= 0 && links[outermost].Multinuclear && links[outermost].Relation == relation; more {
			link = links[outermost]
			links = slices.Delete(links, outermost, outermost+1)
		}
		t.attach(t.build(unit, links), group, relation)
	}
}

func (t *treeWriter) group(kind string, child int, relation string) int {
	t.nodes = append(t.nodes, element{XMLName: xml.Name{Local: "group"}, ID: strconv.Itoa(len(t.nodes) + 1), Type: kind})
	t.attach(child, len(t.nodes)-1, relation)
	return len(t.nodes) - 1
}

func (t *treeWriter) attach(child, parent int, relation string) {
	t.nodes[child].Parent, t.nodes[child].Relation = t.nodes[parent].ID, relation
}
