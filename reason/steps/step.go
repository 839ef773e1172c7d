// Package steps finds the steps of a procedure, with their commands, goals, conditions and warnings.
//
// Package page states the layout and the sentences, and the rule file steps.dl decides what is what.
// This package runs it, then numbers the steps, joins their texts and stores them.
package steps

import (
	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/document"
)

// Passage is some sentences that are one thing together.
type Passage struct {
	Node      graph.Term
	Text      string
	Line      int
	Sentences []*document.Sentence
}

// Step is what its author would call one.
type Step struct {
	Passage
	Task string
	// Number is the author's own, or else counted. That of a sub-step starts with its parent's: 2.1.
	Number string
	// Order is the step's place in its file, from 1.
	Order  int
	Parent *Step
	// After holds the steps that a reader comes from: several at the end of a choice, and none at the start of a procedure.
	After []*Step
	// Procedure names the run of steps that this one is part of, which may hold several tasks.
	Procedure string
	// Branches holds the alternatives that the step stands in, the outermost first.
	Branches []Branch
	Commands []string
	// Tabs names, for each command, the tab below the step that it is in, or is empty if none is in one.
	Tabs            []string
	Goal, Condition string
	Warnings        []*Passage
	Notes           []string
	// Reason is the name of the rule by which this is a step.
	Reason string
	// Needs holds the steps whose results this one uses. It follows from the stored facts, so a Reader leaves it empty.
	Needs []*Step

	// unit is the discourse unit of the first instruction, and under the step's place below each name of its task.
	unit  graph.Term
	under []place
	// codeLines holds the line of each block of commands, since a warning may come between a step's words and them.
	codeLines []int
}

type place struct {
	task   string
	number int
}

// Branch is one alternative of a choice.
type Branch struct {
	Choice graph.Term
	Name   string
}

// Item is an entry in a list of what a procedure needs.
type Item struct {
	Passage
	// Kind is tool, ingredient, part or prerequisite.
	Kind string
}

// Found is what a text holds, in the order of reading.
type Found struct {
	Steps []*Step
	// Warnings holds those of the steps, and those that stand near no step.
	Warnings []*Passage
	Listed   []*Item
}

func (f *Found) store(b *graph.Batch) {
	for _, s := range f.Steps {
		s.store(b)
	}
	for _, w := range f.Warnings {
		w.store(b, vocab.WarningSentence)
	}
	for _, item := range f.Listed {
		item.store(b, vocab.ListedSentence)
		b.Add(vocab.Listed, item.Node, graph.Atom(item.Kind))
	}
}

func (p *Passage) store(b *graph.Batch, sentence *vocab.Predicate) {
	b.At(p.Line)
	b.Add(vocab.Text, p.Node, graph.String(p.Text))
	b.Add(vocab.File, p.Node, graph.String(b.Source()))
	b.Add(vocab.Line, p.Node, graph.Int(int64(p.Line)))
	for _, s := range p.Sentences {
		b.Add(sentence, p.Node, s.Node)
	}
}

func (s *Step) store(b *graph.Batch) {
	s.Passage.store(b, vocab.StepSentence)
	texts := func(p *vocab.Predicate, texts ...string) {
		for _, text := range texts {
			if text != "" {
				b.Add(p, s.Node, graph.String(text))
			}
		}
	}
	b.Add(vocab.StepOf, s.Node, graph.String(s.Task))
	b.Add(vocab.StepOrder, s.Node, graph.Int(int64(s.Order)))
	b.Add(vocab.StepReason, s.Node, graph.Atom(s.Reason))
	texts(vocab.StepNumber, s.Number)
	texts(vocab.StepCommand, s.Commands...)
	texts(vocab.StepGoal, s.Goal)
	texts(vocab.StepCondition, s.Condition)
	texts(vocab.StepNote, s.Notes...)
	for i, command := range s.Commands {
		b.Add(vocab.StepCommandAt, s.Node, graph.String(command), graph.Int(int64(i+1)))
	}
	for _, line := range s.codeLines {
		b.Add(vocab.CommandLine, s.Node, graph.Int(int64(line)))
	}
	for i, tab := range s.Tabs {
		if tab != "" {
			b.Add(vocab.StepCommandTab, s.Node, graph.String(s.Commands[i]), graph.String(tab))
		}
	}
	if s.unit != (graph.Term{}) {
		b.Add(vocab.StepUnit, s.Node, s.unit)
	}
	if s.Parent != nil {
		b.Add(vocab.StepParent, s.Node, s.Parent.Node)
	}
	for _, p := range s.under {
		b.Add(vocab.StepUnder, s.Node, graph.String(p.task), graph.Int(int64(p.number)))
	}
	for _, earlier := range s.After {
		b.Add(vocab.StepThen, earlier.Node, s.Node)
	}
	for _, branch := range s.Branches {
		b.Add(vocab.StepBranch, s.Node, branch.Choice, graph.String(branch.Name))
	}
	for _, w := range s.Warnings {
		b.Add(vocab.StepWarning, s.Node, w.Node)
	}
}
