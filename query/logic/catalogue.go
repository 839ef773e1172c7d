package logic

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/query/diag"
	"procreason/query/syntax"
)

// Entry describes a predicate that a program can call.
type Entry struct {
	Name string
	// Args names the arguments. A primitive's start with + where they must be bound.
	Args []string
	Help string
	// Kind is "rule", "facts", "input" or "primitive".
	Kind    string
	Builtin bool
	// Facts counts the stored facts.
	Facts int
	// Position is that of the first clause, and Rules holds each rule as it was written.
	Position diag.Position
	Rules    []string
}

// Key returns the predicate's name and arity.
func (e Entry) Key() graph.Key { return graph.Key{Name: e.Name, Arity: len(e.Args)} }

// Signature spells the predicate with its arguments' names.
func (e Entry) Signature() string { return syntax.SpellCall(e.Name, e.Args) }

// Catalogue lists by name what the user's program can call.
func (p *Program) Catalogue() []Entry { return p.user.catalogue() }

// catalogue gathers entries in the order in which names are resolved, and keeps the first for each.
func (m *module) catalogue() []Entry {
	p := m.program
	var entries []Entry
	if !m.builtin && p.Snapshot != nil {
		for _, stored := range p.Snapshot.Predicates() {
			if !stored.Key.Builtin {
				p.user.define(stored.Key)
			}
		}
	}
	modules := slices.Concat(m.layers()...)
	if !m.builtin {
		modules = append(modules, p.user)
	}
	for _, near := range modules {
		entries = near.appendEntries(entries)
	}
	for _, primitive := range p.Primitives {
		entries = append(entries, Entry{Name: primitive.Name, Args: primitive.Args, Help: primitive.Help, Kind: "primitive", Builtin: true})
	}
	vocabulary := vocab.All()
	for i, v := range slices.Concat(vocabulary, p.Inputs) {
		e := Entry{Name: v.Name, Args: v.Args, Help: v.Help, Kind: "facts", Builtin: true, Facts: p.countStored(graph.KeyOf(v))}
		if i >= len(vocabulary) {
			e.Kind = "input"
		}
		entries = append(entries, e)
	}
	for _, name := range p.Library.Prelude {
		if prelude, err := p.load(name, syntax.NewSource("", ""), syntax.Span{}); err == nil {
			entries = prelude.appendEntries(entries)
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), cmp.Compare(len(a.Args), len(b.Args)))
	})
	return slices.CompactFunc(entries, func(a, b Entry) bool { return a.Key() == b.Key() })
}

func (p *Program) countStored(key graph.Key) int {
	for _, part := range p.stored(key) {
		return part.Relation.Len()
	}
	return 0
}

func (m *module) appendEntries(entries []Entry) []Entry {
	for _, d := range m.order {
		e := Entry{Name: d.key.Name, Kind: "facts", Builtin: m.builtin}
		if !m.builtin {
			e.Facts = m.program.countStored(d.key)
		}
		for column := range d.key.Arity {
			e.Args = append(e.Args, d.argumentName(column))
		}
		if d.first.Clause != nil {
			e.Help, e.Position = d.first.Comment, diag.Position{File: d.first.source.Name, Line: d.first.Line}
		}
		for _, c := range d.clauses {
			e.Kind, e.Help, e.Rules = "rule", cmp.Or(e.Help, c.Comment), append(e.Rules, c.source.Slice(c.Span))
		}
		entries = append(entries, e)
	}
	return entries
}

func (d *definition) argumentName(column int) string {
	for _, c := range d.clauses {
		name := ""
		for v := range c.Head.Args[column].Variables() {
			name = v.Name
		}
		if name != "" && name != "_" {
			return name
		}
	}
	return columnName(column)
}

// suggest says what an unknown predicate may have been meant to be.
func (m *module) suggest(key graph.Key) string {
	if hint := prologHint(key.Name); hint != "" {
		return hint
	}
	nearest, least := Entry{}, 2*(1+len(key.Name)/4)+2
	for _, e := range m.catalogue() {
		distance := 2 * editDistance(strings.ToLower(key.Name), strings.ToLower(e.Name))
		if local := e.Name[strings.LastIndexAny(e.Name, "/#:")+1:]; local == key.Name {
			distance = min(distance, 1) // the end of an IRI
		}
		if len(e.Args) != key.Arity {
			distance++
		}
		if distance < least && distance < 2*len(key.Name) {
			nearest, least = e, distance
		}
	}
	if nearest.Name == "" {
		return fmt.Sprintf("define it, ingest its facts, or declare it empty with :- dynamic %s/%d.", syntax.SpellCall(key.Name, nil), key.Arity)
	}
	return fmt.Sprintf("did you mean %s/%d?", syntax.SpellCall(nearest.Name, nil), len(nearest.Args))
}

// prologHint explains what to use in place of a part of Prolog that the language lacks.
func prologHint(name string) string {
	switch name {
	case "!", "->", "once":
		return `goals have no order here, so there is no cut or if-then-else: write (Test, Then ; \+ Test, Else)`
	case "findall", "bagof", "setof", "aggregate_all":
		return "put an aggregate in a rule's head, as in children(P, list(C)) :- parent(P, C)."
	case "forall":
		return `write \+ (Condition, \+ Goal)`
	case "dif":
		return `write X \= Y, which waits for both values wherever it stands`
	case "succ", "plus":
		return "write Y is X + 1"
	case ":-":
		return "put rules in a file and give it with --rules"
	case "order_by", "limit":
		return "order_by(Keys, Goal) and limit(N, Goal) stand around a whole query; in a rule, use the aggregate top(K, Score, Item)"
	}
	return ""
}

// editDistance counts the insertions, deletions, changes and swaps between two names.
func editDistance(a, b string) int {
	if len(a) > 2*len(b)+2 || len(b) > 2*len(a)+2 || len(a) > 500 {
		return len(a) + len(b)
	}
	earlier, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		earlier, previous, row = previous, row, earlier
		row[0] = i + 1
		for j := range len(b) {
			row[j+1] = 1 + min(previous[j], previous[j+1], row[j])
			if a[i] == b[j] {
				row[j+1] = previous[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], earlier[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
