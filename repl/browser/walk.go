package browser

import (
	"cmp"
	"math"

	"procreason/graph"
	"procreason/graph/neighbours"
	"procreason/graph/vocab"
	"procreason/query/diag"
)

// allFacts is a limit that leaves out no fact.
const allFacts = math.MaxInt32

// around returns a node's facts by predicate. If only names a predicate, the others' facts are counted but not read.
func (rq *request) around(node graph.Term, only string, limit int) []neighbours.Group {
	groups, err := neighbours.Around(rq.ctx, rq.quads, node, func(key graph.Key) int {
		if only != "" && key.Name != only {
			return 0
		}
		return limit
	})
	rq.walkErr = cmp.Or(rq.walkErr, err)
	return groups
}

// facts returns the first few facts of a predicate that have a node in a column.
func (rq *request) facts(p *vocab.Predicate, column int, node graph.Term, limit int) [][]graph.Term {
	facts, err := neighbours.Facts(rq.ctx, rq.quads, graph.KeyOf(p), column, node, limit)
	rq.walkErr = cmp.Or(rq.walkErr, err)
	return facts
}

// value returns what a binary predicate says of a node, or the zero Term.
func (rq *request) value(p *vocab.Predicate, node graph.Term) graph.Term {
	for _, fact := range rq.facts(p, 0, node, 1) {
		return fact[1]
	}
	return graph.Term{}
}

func (rq *request) isProcess(node graph.Term) bool { return len(rq.facts(vocab.Alias, 0, node, 1)) > 0 }

// kindOf says what sort of thing a node is, by the first predicate that speaks of it.
func (rq *request) kindOf(node graph.Term) string {
	kinds := []struct {
		predicate *vocab.Predicate
		name      string
	}{
		{vocab.Alias, "process"}, {vocab.SynsetPOS, "WordNet synset"}, {vocab.Sense, "word"}, {vocab.ClassRole, "VerbNet class"},
		{vocab.Unit, "discourse unit"}, {vocab.Text, "sentence"}, {vocab.Run, "run"}, {vocab.CaseText, "case"},
	}
	for _, kind := range kinds {
		if len(rq.facts(kind.predicate, 0, node, 1)) > 0 {
			return kind.name
		}
	}
	return "node"
}

// origin returns the file and line that first stated a fact. It asks the snapshot, because a quad has no line.
func (rq *request) origin(key graph.Key, args []graph.Term) string {
	row := make([]graph.ID, len(args))
	for i, arg := range args {
		row[i], _ = rq.store.Lookup(arg)
	}
	for _, origin := range rq.store.Relation(key).Origins(row) {
		return diag.Position{File: origin.Source, Line: origin.Line}.String()
	}
	return ""
}
