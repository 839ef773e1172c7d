// Package evaluation compares labels, unit boundaries and attachments with annotated ones.
package evaluation

import (
	"maps"
	"slices"

	"procreason/reason/discourse"
	"procreason/reason/measure"
)

// Report compares labels with annotations. A before:after counts as the circumstance that it refines.
type Report struct {
	// Majority is the accuracy of always giving the commonest annotated relation.
	Accuracy, Majority measure.Accuracy
	// Nucleus counts the links with the right relation, and Direction those of them that have a name in two halves.
	Nucleus, Direction measure.Accuracy
	// Relations is sorted by name.
	Relations []RelationScore
	// Confusion counts links by their annotated and then their given relation, in the order of Relations.
	Confusion [][]int
}

// RelationScore is how well one relation is found. Its Precision counts the links given it, and its Recall those annotated with it.
type RelationScore struct {
	Name string
	Overlap
}

// Overlap compares what was found with what was wanted.
type Overlap struct{ Precision, Recall measure.Accuracy }

// F returns the harmonic mean of precision and recall, in percent.
func (o Overlap) F() float64 {
	return 200 * float64(o.Precision.Right) / float64(o.Precision.Total+o.Recall.Total)
}

// OfLinks measures the annotated links of labelled documents.
func OfLinks(documents ...*discourse.Document) Report {
	var links []*discourse.Link
	names := map[string]bool{}
	for _, d := range documents {
		for i := range d.Links {
			if l := &d.Links[i]; l.Gold != nil {
				links, names[discourse.Basis(l.Relation)], names[discourse.Basis(l.Gold.Relation)] = append(links, l), true, true
			}
		}
	}
	delete(names, "")
	var r Report
	order := slices.Sorted(maps.Keys(names))
	for _, name := range order {
		r.Relations, r.Confusion = append(r.Relations, RelationScore{Name: name}), append(r.Confusion, make([]int, len(order)))
	}
	for _, l := range links {
		gold, given := slices.Index(order, discourse.Basis(l.Gold.Relation)), slices.Index(order, discourse.Basis(l.Relation))
		r.Accuracy.Add(gold == given)
		r.Relations[gold].Recall.Add(gold == given)
		r.Majority = measure.Accuracy{Right: max(r.Majority.Right, r.Relations[gold].Recall.Total), Total: r.Accuracy.Total}
		if given >= 0 {
			r.Relations[given].Precision.Add(gold == given)
			r.Confusion[gold][given]++
		}
		r.addDirection(l)
	}
	return r
}

func (r *Report) addDirection(l *discourse.Link) {
	if !l.Correct() || l.Gold.Nucleus == "" {
		return
	}
	r.Nucleus.Add(l.Nucleus == l.Gold.Nucleus)
	if l.Gold.Head == "" || !slices.Contains(discourse.Instructional(), discourse.Basis(l.Relation)) {
		return
	}
	if l.Relation == l.Gold.Relation {
		r.Direction.Add(l.Head == l.Gold.Head)
	} else { // the annotation tells which unit is the circumstance, and not which is earlier
		r.Direction.Add(l.Nucleus == l.Gold.Nucleus)
	}
}

// MacroF returns the mean F of the annotated relations, in percent.
func (r *Report) MacroF() float64 {
	sum, n := 0.0, 0.0
	for _, relation := range r.Relations {
		if relation.Recall.Total > 0 {
			sum, n = sum+relation.F(), n+1
		}
	}
	return sum / n
}

// Keep drops the links that are not annotated with one of the relations, and returns how many there were.
func Keep(d *discourse.Document, relations []string) int {
	before := len(d.Links)
	d.Links = slices.DeleteFunc(d.Links, func(l discourse.Link) bool {
		return l.Gold == nil || !slices.ContainsFunc(relations, func(name string) bool { return discourse.Basis(name) == discourse.Basis(l.Gold.Relation) })
	})
	return before - len(d.Links)
}
