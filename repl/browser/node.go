package browser

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"procreason/graph"
	"procreason/graph/neighbours"
	"procreason/graph/vocab"
	"procreason/query/syntax"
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
	// Meanings and VerbClasses are what WordNet and VerbNet say of a word.
	Meanings    []meaning   `json:"meanings,omitempty"`
	VerbClasses []verbClass `json:"verb_classes,omitempty"`
	// Place is where a sentence, a step or a unit stands, with the page of that text if it has one.
	Place   *term    `json:"place,omitempty"`
	Drawing *drawing `json:"-"`
}

// edgeGroup is the facts of one predicate that have a node in one place.
type edgeGroup struct {
	Predicate string `json:"predicate"`
	// Outgoing says that the node is the first argument.
	Outgoing bool      `json:"outgoing"`
	Count    int       `json:"count"`
	Facts    []factRow `json:"facts"`
	// Query is the URL of a query that lists them all.
	Query string `json:"query"`
}

// argument is a value in a fact. If it is an ID, Wording holds the words that it stands for.
type argument struct {
	term
	Wording string `json:"wording,omitempty"`
}

type factRow struct {
	Args   []argument `json:"args"`
	Origin string     `json:"origin,omitempty"`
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
	p.Kind, p.Text = rq.kindOf(node), cmp.Or(rq.wording(node), rq.wordsOf(node))
	p.Place = rq.placeOf(node)
	if node.Kind == graph.KindAtom {
		p.Meanings, p.VerbClasses = meaningsOf(rq, node), verbClassesOf(rq, node)
	}
	counts := map[string]int{}
	for _, group := range around {
		counts[group.Key.Name] += group.Count
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		p.Filters = append(p.Filters, tally{term{name, rq.With("only", name, "open", "")}, counts[name]})
	}
	if p.Groups = edgeGroups(rq, node, around, asTable || rq.Get("format") == "json"); !asTable {
		p.Drawing = draw(rq, node, p.Groups)
	}
	if p.Kind == "process" {
		p.Process = describeProcess(rq, node)
	}
	return nil
}

func (rq *request) placeOf(node graph.Term) *term {
	file := rq.value(vocab.File, node).Text
	if file == "" {
		return nil
	}
	place := &term{Text: filepath.Base(file) + ":" + rq.value(vocab.Line, node).Text}
	if place.URL, _ = rq.pageOfSource(file); rq.has(vocab.StepOrder, node) {
		place.URL = link("/procedure", "file", file, "step", rq.value(vocab.StepOrder, node).Text) + "#chosen"
	}
	return place
}

// edgeGroups lays out the groups whose facts were read. In full, they also have their origins and wordings.
func edgeGroups(rq *request, node graph.Term, around []neighbours.Group, full bool) (groups []edgeGroup) {
	for _, found := range around {
		if len(found.Facts) == 0 {
			continue
		}
		group := edgeGroup{Predicate: found.Key.Name, Outgoing: found.Column == 0, Count: found.Count}
		group.Query = queryAbout(found.Key, found.Column, node)
		for _, args := range found.Facts {
			row := factRow{neighbour: farEnd(args, found.Column)}
			for _, arg := range args {
				row.Args = append(row.Args, argument{term: termOf(arg)})
			}
			if full {
				row.Origin = rq.origin(found.Key, args)
				for i, arg := range args {
					row.Args[i].Wording = rq.wording(arg)
				}
			}
			group.Facts = append(group.Facts, row)
		}
		groups = append(groups, group)
	}
	return groups
}

// queryAbout returns the URL of a query for the facts that have a node in a column.
func queryAbout(key graph.Key, column int, node graph.Term) string {
	args := argumentNames(key)
	args[column] = syntax.Spell(node)
	return link("/query", "goal", syntax.SpellCall(key.Name, args))
}

// argumentNames returns a variable for each argument of a predicate.
func argumentNames(key graph.Key) (args []string) {
	for _, p := range vocab.All() {
		if graph.KeyOf(p) == key {
			return slices.Clone(p.Args)
		}
	}
	for i := range key.Arity {
		args = append(args, fmt.Sprint("X", i+1))
	}
	return args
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
