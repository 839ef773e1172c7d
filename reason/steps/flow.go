package steps

import (
	"cmp"
	"slices"
	"strconv"

	"procreason/graph"
	"procreason/reason/steps/page"
)

// flow follows a reader through one procedure.
type flow struct {
	// ends holds the steps that the reader may just have done.
	ends []*Step
	open []openChoice
}

// option is an alternative on a page: a part, and the part that stands for its choice.
type option struct {
	part, choice int
	name         string
}

type openChoice struct {
	option
	node graph.Term
	// entries holds the steps before the choice, and exits the last steps of its finished branches.
	entries, exits []*Step
	taken          map[string]bool
}

// link gives each step its branches, and the steps that come right before it.
func (a *assembly) link() {
	options, counts := map[int]option{}, map[int]int{}
	for _, r := range a.alternatives {
		part, choice := r.at[0], r.at[1]
		counts[choice]++
		name := a.parts[part].Label
		if s := a.byPart[part]; s != nil {
			name = cmp.Or(name, s.Condition)
		}
		options[part] = option{part, choice, cmp.Or(name, "Option "+strconv.Itoa(counts[choice]))}
	}
	for rows := range groups(a.labels, 1) {
		if o, ok := options[rows[0].at[0]]; ok {
			o.name = a.phrase(rows[0])
			options[o.part] = o
		}
	}
	paths := map[*draft][]option{}
	for _, s := range a.drafts {
		var path []option
		for at := s.part; at != page.None && (s.above == nil || at > s.above.part); at = a.parts[at].In {
			if o, ok := options[at]; ok && at > s.procedure {
				path = append(path, o)
			}
		}
		slices.Reverse(path)
		paths[s] = slices.Concat(paths[s.above], path)
		heading := a.heading(s.procedure)
		if a.flows[heading] == nil {
			a.flows[heading] = &flow{}
		}
		a.flows[heading].add(s.Step, paths[s], func() graph.Term { return a.name("choice", s.Line) })
	}
	for _, f := range a.flows {
		f.closeTo(0)
	}
}

// add puts a step at the end of the branch that a path of options leads to.
func (f *flow) add(s *Step, path []option, newChoice func() graph.Term) {
	depth := 0
	for depth < min(len(path), len(f.open)) && f.open[depth].part == path[depth].part {
		depth++
	}
	// A name that comes up again starts a new choice: macOS, Linux, and then macOS, Linux for the next step.
	if depth < min(len(path), len(f.open)) && f.open[depth].choice == path[depth].choice && !f.open[depth].taken[path[depth].name] {
		f.closeTo(depth + 1)
		c := &f.open[depth]
		c.option, c.exits, f.ends = path[depth], append(c.exits, f.ends...), c.entries
		c.taken[c.name] = true
		depth++
	}
	f.closeTo(depth)
	for _, o := range path[depth:] {
		f.open = append(f.open, openChoice{option: o, node: newChoice(), entries: f.ends, taken: map[string]bool{o.name: true}})
	}
	for _, c := range f.open {
		s.Branches = append(s.Branches, Branch{c.node, c.name})
	}
	s.After, f.ends = f.ends, []*Step{s}
}

// closeTo ends the choices below a depth.
func (f *flow) closeTo(depth int) {
	for ; len(f.open) > depth; f.open = f.open[:len(f.open)-1] {
		f.ends = slices.Concat(f.open[len(f.open)-1].exits, f.ends)
	}
}
