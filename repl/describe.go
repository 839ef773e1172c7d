package repl

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/neighbours"
	"procreason/query"
	"procreason/query/syntax"
	"procreason/repl/output"
)

// sampleSize is the number of facts shown for a predicate, or for each kind of edge of a node.
const sampleSize = 5

func (s *Session) list(ctx context.Context, filter statement) error {
	all, err := s.reasoner.Predicates(ctx, s.rules.sources()...)
	if err != nil {
		return err
	}
	all = slices.DeleteFunc(all, func(p query.Predicate) bool {
		return !strings.Contains(strings.ToLower(p.Name+"\n"+p.Help), strings.ToLower(filter.text))
	})
	if s.width == 0 || s.format != output.Table {
		s.messages.Clear()
		return output.Predicates(s.out, s.format, all)
	}
	for _, p := range all {
		name := output.Line(fmt.Sprintf("%-32s ", p.Signature()))
		if err := s.print(name + output.Clip(s.width-1-len(name), output.Line(p.Help))); err != nil {
			return err
		}
	}
	s.say("%s; :describe NAME tells more", plural(len(all), "predicate"))
	return nil
}

func (s *Session) describe(ctx context.Context, name statement) error {
	return s.reasoner.WithRules(ctx, s.rules.sources(), func(v *graph.Snapshot, program *query.Program) error {
		var parts []string
		predicates, err := program.Predicates()
		if err != nil {
			return err
		}
		for _, p := range predicates {
			if names(name.text, p.Key()) {
				parts = append(parts, describePredicate(v, p))
			}
		}
		node := nodeNamed(name)
		groups, err := neighbours.Around(ctx, v.QuadStore(), node, func(graph.Key) int { return sampleSize })
		if err = cmp.Or(err, v.Err()); err != nil {
			return err
		}
		if len(groups) > 0 {
			parts = append(parts, describeNode(node, groups))
		}
		if len(parts) == 0 {
			return fmt.Errorf("no predicate or node is named %s\n  :list shows the predicates, and Tab completes names", name.text)
		}
		return s.print(strings.Join(parts, "\n"))
	})
}

// nodeNamed reads a constant, or else takes the text as an atom, so that dog.n.01 needs no quotes.
func nodeNamed(name statement) graph.Term {
	if t, err := syntax.ParseTerm(name.source()); err == nil && (t.Kind != syntax.Compound || strings.Contains(name.text, "(")) {
		if value, ok := t.Ground(); ok {
			return value
		}
	}
	return graph.Atom(name.text)
}

func describePredicate(v *graph.Snapshot, p query.Predicate) string {
	var text strings.Builder
	fmt.Fprintln(&text, p.Signature())
	if p.Help != "" {
		fmt.Fprintf(&text, "  %s\n", p.Help)
	}
	switch {
	case p.Kind == "primitive":
		text.WriteString("  computed on request; an argument marked + must be known\n")
	case p.Position.File != "":
		fmt.Fprintf(&text, "  defined at %s\n", p.Position)
	case p.Facts == 0:
		text.WriteString("  no stored facts\n")
	}
	for _, rule := range p.Rules {
		fmt.Fprintf(&text, "    %s\n", strings.ReplaceAll(rule, "\n", "\n    "))
	}
	key := graph.Key{Name: p.Name, Arity: len(p.Args), Builtin: p.Builtin}
	if r := v.Relation(key); r != nil && p.Facts > 0 {
		fmt.Fprintf(&text, "  %s\n", plural(p.Facts, "stored fact"))
		writeFacts(&text, key, firstFacts(v, r), p.Facts)
	}
	return text.String()
}

// firstFacts returns the arguments of a relation's first few facts.
func firstFacts(v *graph.Snapshot, r *graph.Relation) [][]graph.Term {
	facts, rows := make([][]graph.Term, min(sampleSize, r.Len())), r.All()
	for i, id := range rows[:min(len(rows), len(facts)*r.Key().Arity)] {
		facts[i/r.Key().Arity] = append(facts[i/r.Key().Arity], v.Term(id))
	}
	return facts
}

func describeNode(node graph.Term, groups []neighbours.Group) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s is in these stored facts\n", syntax.Spell(node))
	for _, group := range groups {
		writeFacts(&text, group.Key, group.Facts, group.Count)
	}
	return text.String()
}

// writeFacts writes the first few facts of a predicate, and says how many more there are.
func writeFacts(text *strings.Builder, key graph.Key, facts [][]graph.Term, count int) {
	for _, args := range facts {
		fmt.Fprintf(text, "    %s\n", syntax.SpellFact(key.Name, args))
	}
	if count > sampleSize {
		fmt.Fprintf(text, "    ... and %d more\n", count-sampleSize)
	}
}
