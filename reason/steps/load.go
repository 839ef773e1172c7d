package steps

import (
	"cmp"
	"slices"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/document"
)

// Load returns what was found in a text from its stored facts. Of a sentence it restores only the node.
func Load(b *graph.Batch) Found {
	l := loader{facts: b, passages: map[graph.Term]*Passage{}, steps: map[graph.Term]*Step{}}
	var f Found
	l.each(vocab.StepOrder, func(args []graph.Term) {
		s := &Step{Passage: Passage{Node: args[0]}, Order: intOf(args[1])}
		f.Steps, l.steps[s.Node], l.passages[s.Node] = append(f.Steps, s), s, &s.Passage
	})
	l.each(vocab.Listed, func(args []graph.Term) {
		item := &Item{Passage{Node: args[0]}, args[1].Text}
		f.Listed, l.passages[item.Node] = append(f.Listed, item), &item.Passage
	})
	l.each(vocab.WarningSentence, func(args []graph.Term) {
		if l.passages[args[0]] == nil {
			w := &Passage{Node: args[0]}
			f.Warnings, l.passages[w.Node] = append(f.Warnings, w), w
		}
	})
	l.fillPassages()
	l.fillSteps()
	l.fillCommands()
	l.fillBranches()
	slices.SortFunc(f.Steps, func(a, b *Step) int { return a.Order - b.Order })
	slices.SortFunc(f.Listed, func(a, b *Item) int { return readingOrder(&a.Passage, &b.Passage) })
	slices.SortFunc(f.Warnings, readingOrder)
	for _, s := range f.Steps {
		slices.SortFunc(s.Warnings, readingOrder)
	}
	return f
}

// readingOrder compares by line. Within a line, the nodes are counted in their names, and the first has no count.
func readingOrder(a, b *Passage) int {
	return cmp.Or(a.Line-b.Line, len(a.Node.Text)-len(b.Node.Text), cmp.Compare(a.Node.Text, b.Node.Text))
}

type loader struct {
	facts    *graph.Batch
	passages map[graph.Term]*Passage
	steps    map[graph.Term]*Step
}

func (l loader) each(p *vocab.Predicate, visit func(args []graph.Term)) {
	for fact := range l.facts.FactsOf(graph.KeyOf(p)) {
		visit(fact.Args)
	}
}

// about visits the facts whose first argument is one of some nodes, with the arguments after it.
func about[T any](l loader, p *vocab.Predicate, nodes map[graph.Term]*T, visit func(*T, []graph.Term)) {
	l.each(p, func(args []graph.Term) {
		if found := nodes[args[0]]; found != nil {
			visit(found, args[1:])
		}
	})
}

func (l loader) fillPassages() {
	about(l, vocab.Text, l.passages, func(p *Passage, v []graph.Term) { p.Text = v[0].Text })
	about(l, vocab.Line, l.passages, func(p *Passage, v []graph.Term) { p.Line = intOf(v[0]) })
	for _, sentence := range []*vocab.Predicate{vocab.StepSentence, vocab.WarningSentence, vocab.ListedSentence} {
		about(l, sentence, l.passages, func(p *Passage, v []graph.Term) { p.Sentences = append(p.Sentences, &document.Sentence{Node: v[0]}) })
	}
}

func (l loader) fillSteps() {
	about(l, vocab.StepOf, l.steps, func(s *Step, v []graph.Term) { s.Task = v[0].Text })
	about(l, vocab.StepNumber, l.steps, func(s *Step, v []graph.Term) { s.Number = v[0].Text })
	about(l, vocab.StepReason, l.steps, func(s *Step, v []graph.Term) { s.Reason = v[0].Text })
	about(l, vocab.StepGoal, l.steps, func(s *Step, v []graph.Term) { s.Goal = v[0].Text })
	about(l, vocab.StepCondition, l.steps, func(s *Step, v []graph.Term) { s.Condition = v[0].Text })
	about(l, vocab.StepNote, l.steps, func(s *Step, v []graph.Term) { s.Notes = append(s.Notes, v[0].Text) })
	about(l, vocab.StepParent, l.steps, func(s *Step, v []graph.Term) { s.Parent = l.steps[v[0]] })
	about(l, vocab.StepWarning, l.steps, func(s *Step, v []graph.Term) {
		if w := l.passages[v[0]]; w != nil {
			s.Warnings = append(s.Warnings, w)
		}
	})
	about(l, vocab.StepThen, l.steps, func(s *Step, v []graph.Term) {
		if next := l.steps[v[0]]; next != nil {
			next.After = append(next.After, s)
		}
	})
}

func (l loader) fillCommands() {
	about(l, vocab.StepCommandAt, l.steps, func(s *Step, _ []graph.Term) { s.Commands = append(s.Commands, "") })
	about(l, vocab.StepCommandAt, l.steps, func(s *Step, v []graph.Term) {
		if at := intOf(v[1]) - 1; at >= 0 && at < len(s.Commands) {
			s.Commands[at] = v[0].Text
		}
	})
	about(l, vocab.StepCommandTab, l.steps, func(s *Step, v []graph.Term) {
		if s.Tabs == nil {
			s.Tabs = make([]string, len(s.Commands))
		}
		// The same command may stand in several tabs.
		for i, command := range s.Commands {
			if command == v[0].Text && s.Tabs[i] == "" {
				s.Tabs[i] = v[1].Text
				break
			}
		}
	})
}

// fillBranches puts the outer of two choices first, which is the one with more steps.
func (l loader) fillBranches() {
	size := map[graph.Term]int{}
	about(l, vocab.StepBranch, l.steps, func(s *Step, v []graph.Term) {
		s.Branches = append(s.Branches, Branch{v[0], v[1].Text})
		size[v[0]]++
	})
	for _, s := range l.steps {
		slices.SortFunc(s.Branches, func(a, b Branch) int { return size[b.Choice] - size[a.Choice] })
	}
}

func intOf(t graph.Term) int {
	n, _ := t.Int()
	return int(n)
}
