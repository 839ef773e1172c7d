package logic

import (
	"cmp"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/query/syntax"
)

// storedRule returns the source for the arguments of a vocab.StoredRule fact.
func storedRule(file, line, text graph.Term) *syntax.Source {
	first, _ := line.Int()
	return &syntax.Source{Name: file.Text, FirstLine: int(first), Text: text.Text}
}

// stored returns the store's relation with a key as a predicate, or nothing.
// The store is asked once, so that every rule sees the same relation, or the same failure to read it.
func (p *Program) stored(key graph.Key) []*Predicate {
	parts, asked := p.relations[key]
	if !asked && p.Store != nil {
		if r, err := p.Store.Relation(key); r != nil || err != nil {
			parts = []*Predicate{{Key: key, Kind: Stored, Relation: r, unreadable: err}}
		}
		p.relations[key] = parts
	}
	return slices.Clip(parts)
}

// storedRules returns the clauses that were ingested, in order, but for those of the files with these names.
func (p *Program) storedRules(replaced []string) ([]*syntax.Source, error) {
	if p.Store == nil {
		return nil, nil
	}
	r, err := p.Store.Relation(graph.KeyOf(vocab.StoredRule))
	if r == nil || err != nil {
		return nil, err
	}
	rows, err := r.All()
	if err != nil {
		return nil, err
	}
	terms := make([]graph.Term, len(rows))
	for i, id := range rows {
		if terms[i], err = p.Store.Term(id); err != nil {
			return nil, err
		}
	}
	var sources []*syntax.Source
	for fact := range slices.Chunk(terms, len(vocab.StoredRule.Args)) {
		if !slices.Contains(replaced, fact[0].Text) {
			sources = append(sources, storedRule(fact[0], fact[1], fact[2]))
		}
	}
	slices.SortFunc(sources, func(a, b *syntax.Source) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), cmp.Compare(a.FirstLine, b.FirstLine), strings.Compare(a.Text, b.Text))
	})
	return sources, nil
}

// Check reports the first fault in the rules of a change that is about to be committed, taken with the stored rules.
// It allows unknown predicates, whose facts may be ingested later.
func Check(env Environment, change graph.Change) error {
	var files []*syntax.Source
	replaced := slices.Clone(change.Forget)
	for _, batch := range change.Put {
		replaced = append(replaced, batch.Source())
		for fact := range batch.FactsOf(graph.KeyOf(vocab.StoredRule)) {
			files = append(files, storedRule(fact.Args[0], fact.Args[1], fact.Args[2]))
		}
	}
	if len(files) == 0 {
		return nil
	}
	env.Library.Open = nil
	p := newProgram(env, false)
	p.incomplete = true
	checked, err := p.readUser(files, replaced)
	if err != nil {
		return err
	}
	called := map[*Predicate]bool{}
	var visit func(owner, caller *Predicate)
	visit = func(owner, caller *Predicate) {
		for _, l := range caller.calls() {
			if called[l.Predicate] = called[l.Predicate] || l.Predicate != owner; l.Predicate.Hidden {
				visit(owner, l.Predicate)
			}
		}
	}
	for _, predicate := range checked {
		visit(predicate, predicate)
	}
	// A rule that only tests its arguments is fine as another's helper. On its own it is most likely a mistake.
	for _, predicate := range checked {
		if !called[predicate] && !predicate.Accepts(0) && !predicate.passesOnInputs() {
			return predicate.Unsafe(0)
		}
	}
	return nil
}

// passesOnInputs reports whether the predicate calls another that needs some arguments bound.
func (p *Predicate) passesOnInputs() bool {
	for _, l := range p.calls() {
		if callee := l.Predicate; callee.Hidden && callee.Component == nil && callee.passesOnInputs() || !callee.Hidden && !callee.Accepts(0) {
			return true
		}
	}
	return false
}
