package browser

import (
	"math"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/process"
	"procreason/reason/stored"
)

// aspect is one line of what the entries of a process state outright, such as what it needs.
type aspect struct {
	Name  string  `json:"name"`
	Items []shift `json:"items"`
}

// shift is a thing, with the ends of its change or move if it has those.
type shift struct {
	term
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
}

func aspectsOf(rq *request, node graph.Term) (aspects []aspect) {
	for _, a := range []struct {
		name      string
		predicate *vocab.Predicate
		// column is that of the process, and sign what the last argument must be, unless it is 0.
		column int
		sign   int64
	}{
		{"needs", vocab.ProcessNeeds, 0, 0}, {"makes", vocab.ProcessMakes, 0, 0}, {"changes", vocab.ProcessChanges, 0, 0}, {"moves", vocab.ProcessMoves, 0, 0},
		{"faster with", vocab.ProcessRate, 0, 1}, {"slower with", vocab.ProcessRate, 0, -1}, {"causes", vocab.ProcessCauses, 0, 1}, {"prevents", vocab.ProcessCauses, 0, -1},
		{"a kind of", vocab.KindOf, 0, 0}, {"its kinds", vocab.KindOf, 1, 0}, {"opposite of", vocab.Opposite, 0, 0},
	} {
		found := aspect{Name: a.name}
		for fact := range stored.Match(rq.store.Snapshot, a.predicate, a.column, node) {
			if a.sign != 0 && fact[2] != graph.Int(a.sign) {
				continue
			}
			item := shift{term: rq.processCalled(node, fact[1-a.column].Text)}
			if len(fact) == 4 {
				item.From, item.To = fact[2].Text, fact[3].Text
			}
			found.Items = append(found.Items, item)
		}
		if found.Items != nil {
			aspects = append(aspects, found)
		}
	}
	return aspects
}

// processCalled returns a name with the page of the process that it means, other than this one. Of several, that is the
// one with the name within its own, or else the one in the same file as this one. Failing both, the page is a search.
func (rq *request) processCalled(this graph.Term, name string) term {
	plain := process.Plain(name)
	called := slices.DeleteFunc(rq.column(vocab.Alias, 1, graph.Atom(plain), 0), func(p string) bool { return p == this.Text })
	for _, fits := range []func(string) bool{
		func(p string) bool { return p == plain },
		func(p string) bool { return strings.Contains(p, plain) },
		func(p string) bool { return len(called) > 1 && rq.firstSource(graph.Atom(p)) == rq.firstSource(this) },
	} {
		if fitting := slices.DeleteFunc(slices.Clone(called), func(p string) bool { return !fits(p) }); len(fitting) > 0 {
			called = fitting
		}
	}
	switch len(called) {
	case 0:
		return term{Text: name}
	case 1:
		return term{name, atomOf(called[0]).URL}
	}
	return term{name, link("/search", "q", name)}
}

// firstSource returns the first source that names a process.
func (rq *request) firstSource(node graph.Term) string {
	for pair := range slices.Chunk(stored.Tuples(rq.store.Snapshot, vocab.Alias, 0, node), 2) {
		for _, origin := range rq.store.Relation(graph.KeyOf(vocab.Alias)).Origins(pair) {
			return origin.Source
		}
	}
	return ""
}

// law says that more of the cause gives more of the effect, or less.
type law struct {
	Cause  term `json:"cause"`
	Effect term `json:"effect"`
	Less   bool `json:"less"`
}

// lawsOf returns the laws that stand in an entry of a process, and those that name it.
func lawsOf(rq *request, node graph.Term, aliases []string) (laws []law) {
	v := rq.store.Snapshot
	all := v.Relation(graph.KeyOf(vocab.Law))
	if all == nil {
		return nil
	}
	inEntry := entriesOf(v, node)
	for row := range slices.Chunk(all.All(), 3) {
		cause, effect := v.Term(row[0]).Text, v.Term(row[1]).Text
		if slices.Contains(aliases, cause) || slices.Contains(aliases, effect) || slices.ContainsFunc(all.Origins(row), inEntry) {
			laws = append(laws, law{rq.processCalled(node, cause), rq.processCalled(node, effect), v.Term(row[2]) == graph.Int(-1)})
		}
	}
	return laws
}

// entriesOf returns a test for the places that lie in an entry of a process. An entry runs from its name to the next one.
func entriesOf(v *graph.Snapshot, node graph.Term) func(graph.Origin) bool {
	const mostSources = 20 // a process that many texts mention has few entries that hold laws
	aliases, spans := v.Relation(graph.KeyOf(vocab.Alias)), map[string][2]int{}
	for pair := range slices.Chunk(stored.Tuples(v, vocab.Alias, 0, node), 2) {
		for _, start := range aliases.Origins(pair) {
			if _, seen := spans[start.Source]; seen || len(spans) == mostSources {
				continue
			}
			end := math.MaxInt
			if own := v.Only(func(name string) bool { return name == start.Source }).Relation(graph.KeyOf(vocab.Alias)); own != nil {
				for other := range slices.Chunk(own.All(), 2) {
					if line := own.Origins(other)[0].Line; line > start.Line {
						end = min(end, line)
					}
				}
			}
			spans[start.Source] = [2]int{start.Line, end}
		}
	}
	return func(at graph.Origin) bool { return spans[at.Source][0] <= at.Line && at.Line < spans[at.Source][1] }
}
