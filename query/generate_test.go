package query_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A random program is kept in a form of its own, so that the naive evaluator shares no code with the engine.

// atom is a call, or with the name "<", "\=" or "succ" a test. Arguments are variables or small numbers.
type atom struct {
	name    string
	args    []string
	negated bool
}

type rule struct {
	head atom
	// aggregate, if set, applies to the last argument of the head.
	aggregate string
	// body is a conjunction of disjunctions.
	body [][]atom
}

type program struct {
	facts []atom
	// strata holds the rules, each layer denying and aggregating only what is below it.
	strata [][]rule
	// predicates lists every predicate with variables as arguments.
	predicates []atom
}

const domain = 5

var variables = []string{"A", "B", "C", "D"}

func isVariable(arg string) bool { return arg[0] > '9' }

type generator struct {
	*rand.Rand
	program
	aggregates bool
}

func pick[T any](g *generator, items []T) T { return items[g.IntN(len(items))] }

func (g *generator) number() string { return fmt.Sprint(g.IntN(domain)) }

func (g *generator) declare(prefix string) atom {
	arity := pick(g, []int{0, 1, 1, 2, 2, 2, 2, 2, 2, 3})
	g.predicates = append(g.predicates, atom{name: fmt.Sprint(prefix, len(g.predicates)), args: variables[:arity]})
	return g.predicates[len(g.predicates)-1]
}

// call fills a predicate's arguments from some choices, and now and then with a number.
func (g *generator) call(p atom, choices []string) atom {
	a := atom{name: p.name}
	for range p.args {
		if len(choices) == 0 || g.IntN(10) == 0 {
			a.args = append(a.args, g.number())
		} else {
			a.args = append(a.args, pick(g, choices))
		}
	}
	return a
}

func randomProgram(seed uint64, aggregates bool) program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), aggregates: aggregates}
	for range 3 {
		p := g.declare("e")
		for range 1 + g.IntN(1+4*len(p.args)) {
			g.facts = append(g.facts, g.call(p, nil))
		}
	}
	for range 1 + g.IntN(3) {
		below := slices.Clone(g.predicates)
		for range 1 + g.IntN(3)/2 {
			g.declare("p")
		}
		var layer []rule
		for _, p := range g.predicates[len(below):] {
			if edges := pick(g, below); len(edges.args) == len(p.args) && g.IntN(2) == 0 {
				layer = append(layer, rule{head: p, body: [][]atom{{edges}}})
			} else {
				layer = append(layer, g.rule(p, below, below))
			}
			for range g.IntN(3) {
				if len(p.args) > 1 && g.IntN(2) == 0 {
					layer = append(layer, g.closure(p, below))
				} else {
					layer = append(layer, g.rule(p, g.predicates, below))
				}
			}
			if g.IntN(6) == 0 {
				g.facts = append(g.facts, g.call(p, nil))
			}
		}
		g.strata = append(g.strata, layer)
	}
	return g.program
}

// closure makes the recursive rules that have special evaluations, which chance would seldom give.
func (g *generator) closure(p atom, below []atom) rule {
	column := g.IntN(len(p.args))
	inner := atom{name: p.name, args: slices.Clone(p.args)}
	inner.args[column] = "D"
	link := atom{name: p.name, args: []string{"D", p.args[column]}}
	if binary := slices.DeleteFunc(slices.Clone(below), func(a atom) bool { return len(a.args) != 2 }); len(binary) > 0 && (len(p.args) > 2 || g.IntN(4) > 0) {
		link.name = pick(g, binary).name
	} else if len(p.args) > 2 {
		return g.rule(p, g.predicates, below)
	}
	if g.IntN(2) == 0 {
		slices.Reverse(link.args)
	}
	return rule{head: p, body: [][]atom{{inner}, {link}}}
}

func (g *generator) rule(p atom, callable, below []atom) rule {
	var r rule
	var bound []string
	for range 1 + g.IntN(3) {
		a := g.call(pick(g, callable), variables)
		alternatives := []atom{a}
		if other := pick(g, callable); len(other.args) == len(a.args) && g.IntN(3) == 0 {
			alternatives = append(alternatives, atom{name: other.name, args: a.args})
		}
		r.body = append(r.body, alternatives)
		bound = append(bound, slices.DeleteFunc(slices.Clone(a.args), func(arg string) bool { return !isVariable(arg) })...)
	}
	if len(bound) > 0 && g.IntN(5) == 0 {
		r.body = append(r.body, []atom{{name: "succ", args: []string{pick(g, bound), "N"}}})
		bound = append(bound, "N")
	}
	if g.IntN(3) == 0 {
		r.body = append(r.body, []atom{g.call(atom{name: pick(g, []string{"<", `\=`}), args: variables[:2]}, bound)})
	}
	if g.IntN(3) == 0 {
		denied := g.call(pick(g, below), append(slices.Clone(bound), "_"))
		denied.negated = true
		r.body = append(r.body, []atom{denied})
	}
	r.head = g.call(p, bound)
	if g.aggregates && len(callable) == len(below) && len(p.args) > 0 && g.IntN(3) == 0 {
		r.aggregate = pick(g, []string{"count", "sum", "min", "max"})
	}
	return r
}

func (a atom) String() string {
	switch {
	case a.negated:
		return `\+ ` + atom{name: a.name, args: a.args}.String()
	case a.name == "succ":
		return fmt.Sprintf("%s is (%s + 1) mod %d", a.args[1], a.args[0], domain)
	case a.name == "<" || a.name == `\=`:
		return a.args[0] + " " + a.name + " " + a.args[1]
	case len(a.args) == 0:
		return a.name
	}
	return a.name + "(" + strings.Join(a.args, ", ") + ")"
}

// text writes the program, with each body shuffled if there is a source of chance.
func (p program) text(shuffle *rand.Rand) string {
	var b strings.Builder
	for _, fact := range p.facts {
		fmt.Fprintf(&b, "%s.\n", fact)
	}
	for _, r := range slices.Concat(p.strata...) {
		head := atom{name: r.head.name, args: slices.Clone(r.head.args)}
		if last := len(head.args) - 1; r.aggregate != "" {
			head.args[last] = r.aggregate + "(" + head.args[last] + ")"
		}
		var goals []string
		for _, alternatives := range r.body {
			goal := alternatives[0].String()
			if len(alternatives) > 1 {
				goal = "(" + goal + " ; " + alternatives[1].String() + ")"
			}
			goals = append(goals, goal)
		}
		if shuffle != nil {
			shuffle.Shuffle(len(goals), func(i, j int) { goals[i], goals[j] = goals[j], goals[i] })
		}
		fmt.Fprintf(&b, "%s :- %s.\n", head, strings.Join(goals, ", "))
	}
	return b.String()
}
