package browser

import (
	"fmt"
	"maps"
	"slices"

	"procreason/graph"
	"procreason/graph/neighbours"
	"procreason/graph/vocab"
)

// The caps on the facts of one predicate, so that a hub stays quick and legible.
const (
	drawnCap, drawnAloneCap   = 6, 40
	listedCap, listedAloneCap = 50, 1000
	maxOpen                   = 20
)

type nodePage struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	// Text is the wording of a sentence or unit, or the words of a synset.
	Text string `json:"text,omitempty"`
	// Cap is the most facts that a group shows.
	Cap     int           `json:"cap"`
	Groups  []edgeGroup   `json:"groups"`
	Filters []tally       `json:"filters"`
	Process *processSheet `json:"process,omitempty"`
	Drawing *drawing      `json:"-"`
}

// edgeGroup is the facts of one predicate that have a node in one place.
type edgeGroup struct {
	Predicate string `json:"predicate"`
	// Outgoing says that the node is the first argument.
	Outgoing bool      `json:"outgoing"`
	Count    int       `json:"count"`
	Facts    []factRow `json:"facts"`
}

type factRow struct {
	Args   []term `json:"args"`
	Origin string `json:"origin,omitempty"`
	// neighbour is the argument that the drawing shows.
	neighbour graph.Term
}

func showNode(rq *request, p *nodePage) error {
	p.Name = rq.Get("name")
	node := graph.Term{Kind: graph.Kind(max(0, slices.Index(termKinds, rq.Get("kind")))), Text: p.Name}
	only, asTable := rq.Get("only"), rq.Get("view") == "table"
	switch {
	case asTable && only != "":
		p.Cap = listedAloneCap
	case asTable:
		p.Cap = listedCap
	case only != "":
		p.Cap = drawnAloneCap
	default:
		p.Cap = drawnCap
	}
	around := rq.around(node, only, p.Cap)
	if len(around) == 0 {
		return missingError(fmt.Sprintf("no fact in the store mentions %q", p.Name))
	}
	p.Kind, p.Text = rq.kindOf(node), rq.value(vocab.Text, node).Text
	for _, sense := range rq.facts(vocab.Sense, 1, node, listedCap) {
		if p.Text != "" {
			p.Text += ", "
		}
		p.Text += sense[0].Text
	}
	counts := map[string]int{}
	for _, group := range around {
		counts[group.Key.Name] += group.Count
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		p.Filters = append(p.Filters, tally{term{name, rq.With("only", name)}, counts[name]})
	}
	if p.Groups = edgeGroups(rq, around); !asTable {
		p.Drawing = draw(rq, node, p.Groups)
	}
	if p.Kind == "process" {
		p.Process = describeProcess(rq, node)
	}
	return nil
}

// edgeGroups lays out the groups whose facts were read.
func edgeGroups(rq *request, around []neighbours.Group) (groups []edgeGroup) {
	for _, found := range around {
		if len(found.Facts) == 0 {
			continue
		}
		group := edgeGroup{Predicate: found.Key.Name, Outgoing: found.Column == 0, Count: found.Count}
		for _, args := range found.Facts {
			row := factRow{Origin: rq.origin(found.Key, args), neighbour: farEnd(args, found.Column)}
			for _, arg := range args {
				row.Args = append(row.Args, termOf(arg))
			}
			group.Facts = append(group.Facts, row)
		}
		groups = append(groups, group)
	}
	return groups
}

// farEnd picks the argument that makes a fact an edge. Of three, the middle one is mostly a role or a number.
func farEnd(args []graph.Term, column int) graph.Term {
	if column > 0 || len(args) == 1 {
		return args[0]
	}
	if len(args) == 3 {
		if _, isNumber := args[2].Float(); !isNumber {
			return args[2]
		}
	}
	return args[1]
}
