package logic

import (
	"cmp"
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
func (p *Program) Catalogue() ([]Entry, error) { return p.user.catalogue() }

// catalogue gathers entries in the order in which names are resolved, and keeps the first for each.
func (m *module) catalogue() (entries []Entry, err error) {
	p := m.program
	var stored []graph.PredicateInfo
	if p.Store != nil {
		if stored, err = p.Store.Predicates(); err != nil {
			return nil, err
		}
	}
	counts := map[graph.Key]int{}
	for _, info := range stored {
		if counts[info.Key] = info.Facts; !m.builtin && !info.Key.Builtin {
			p.user.define(info.Key)
		}
	}
	modules := slices.Concat(m.layers()...)
	if !m.builtin {
		modules = append(modules, p.user)
	}
	for _, near := range modules {
		entries = near.appendEntries(entries, counts)
	}
	for _, primitive := range p.Primitives {
		entries = append(entries, Entry{Name: primitive.Name, Args: primitive.Args, Help: primitive.Help, Kind: "primitive", Builtin: true})
	}
	vocabulary := vocab.All()
	for i, v := range slices.Concat(vocabulary, p.Inputs) {
		e := Entry{Name: v.Name, Args: v.Args, Help: v.Help, Kind: "facts", Builtin: true, Facts: counts[graph.KeyOf(v)]}
		if i >= len(vocabulary) {
			e.Kind = "input"
		}
		entries = append(entries, e)
	}
	for _, name := range p.Library.Prelude {
		if prelude, err := p.load(name, syntax.NewSource("", ""), syntax.Span{}); err == nil {
			entries = prelude.appendEntries(entries, counts)
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), cmp.Compare(len(a.Args), len(b.Args)))
	})
	return slices.CompactFunc(entries, func(a, b Entry) bool { return a.Key() == b.Key() }), nil
}

func (m *module) appendEntries(entries []Entry, counts map[graph.Key]int) []Entry {
	for _, d := range m.order {
		e := Entry{Name: d.key.Name, Kind: "facts", Builtin: m.builtin}
		if !m.builtin {
			e.Facts = counts[d.key]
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
