package main

import (
	"fmt"
	"slices"
	"strings"

	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// origin is the node at which the bound queries start.
const origin = "dog.n.01"

// shape is one query, as each language would put it.
type shape struct {
	name string
	// goal is read by reason and by Prolog. Its answers are the distinct values of the columns.
	goal, columns string
	// prolog replaces the goal where Prolog spells it otherwise, or must be told to drop repeats.
	prolog string
	// sql names its columns as the goal does. In it, $origin stands for the origin's key.
	sql string
}

// countColumn is the one column that holds a number. All others hold nodes.
const countColumn = "N"

// recursions are the same in reason and in Prolog. Linear to the left, a bound closure needs just one table there.
const recursions = `
above(X, Y) :- parent(X, Y).
above(X, Z) :- above(X, Y), parent(Y, Z).
level(X, Y) :- parent(X, P), parent(Y, P).
level(X, Y) :- parent(X, P), level(P, Q), parent(Y, Q).
`

func shapes() []shape {
	const from = "'" + origin + "'"
	return []shape{
		{
			name: "point lookup", goal: "parent(" + from + ", X)", columns: "X",
			sql: "SELECT b AS X FROM parent WHERE a = $origin",
		},
		{
			name: "two hops", goal: "parent(X, _Y), parent(_Y, Z)", columns: "X Z",
			prolog: "findall(A-C, (parent(A, B), parent(B, C)), All), sort(All, Set), member(X-Z, Set)",
			sql:    "SELECT DISTINCT p.a AS X, q.b AS Z FROM parent p JOIN parent q ON q.a = p.b",
		},
		{
			name: "bound closure", goal: "above(" + from + ", X)", columns: "X",
			sql: "WITH RECURSIVE up(X) AS (SELECT b FROM parent WHERE a = $origin UNION SELECT b FROM up JOIN parent ON a = X) SELECT X FROM up",
		},
		{
			name: "full closure", goal: "above(X, Y)", columns: "X Y",
			sql: "WITH RECURSIVE up(X, Y) AS (SELECT a, b FROM parent UNION SELECT X, b FROM up JOIN parent ON a = Y) SELECT X, Y FROM up",
		},
		{
			// SQL has no goal-directed evaluation, so it is written out: so many steps up, then as many down.
			name: "same generation", goal: "level(" + from + ", X)", columns: "X",
			sql: "WITH RECURSIVE up(X, d) AS (SELECT b, 1 FROM parent WHERE a = $origin UNION SELECT b, d + 1 FROM up JOIN parent ON a = X), " +
				"down(X, d) AS (SELECT X, d FROM up UNION SELECT a, d - 1 FROM down JOIN parent ON b = X WHERE d > 0) SELECT X FROM down WHERE d = 0",
		},
		{
			name: "triangle", goal: "link(X, Y), link(Y, Z), link(X, Z)", columns: "X Y Z",
			sql: "SELECT p.a AS X, p.b AS Y, q.b AS Z FROM link p JOIN link q ON q.a = p.b JOIN link r ON r.a = p.a AND r.b = q.b",
		},
		{
			name: "negation", goal: `parent(X, _), \+ parent(_, X)`, columns: "X",
			prolog: `findall(A, (parent(A, _), \+ parent(_, A)), All), sort(All, Set), member(X, Set)`,
			sql:    "SELECT DISTINCT a AS X FROM parent p WHERE NOT EXISTS (SELECT 1 FROM parent q WHERE q.b = p.a)",
		},
		{
			name: "grouped aggregate", goal: "children(X, N)", columns: "X N",
			prolog: "findall(B, parent(_, B), All), msort(All, Sorted), clumped(Sorted, Counts), member(X-N, Counts)",
			sql:    "SELECT b AS X, count(*) AS N FROM parent GROUP BY b",
		},
	}
}

// network is the data of the shapes. A node's key is its place in names.
type network struct {
	names     []string
	relations []relation
}

// relation holds distinct pairs of keys, in order.
type relation struct {
	name  string
	pairs [][2]int
}

// wordNetwork returns disjoint copies of the WordNet synsets that keep accepts.
// Its parent holds the hypernyms, and its link each pair of synsets that any pointer joins, once.
func wordNetwork(copies int, keep func(wordnet.Synset) bool) network {
	net := lexicon.WordNet()
	var names []string
	var parent, link [][2]int
	for c := range copies {
		base := len(names)
		for s := range wordnet.Synset(net.Len()) {
			name := net.Name(s)
			if c > 0 {
				name = fmt.Sprint(name, ".", c)
			}
			names = append(names, name)
			for r, target := range net.Pointers(s) {
				if a, b := base+int(s), base+int(target); a != b && keep(s) && keep(target) {
					link = append(link, [2]int{min(a, b), max(a, b)})
					if r == wordnet.Hypernym {
						parent = append(parent, [2]int{a, b})
					}
				}
			}
		}
	}
	return network{names, []relation{{"parent", sortedSet(parent)}, {"link", sortedSet(link)}}}
}

func sortedSet(pairs [][2]int) [][2]int {
	slices.SortFunc(pairs, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
	return slices.Compact(pairs)
}

func (s shape) columnNames() []string { return strings.Fields(s.columns) }
