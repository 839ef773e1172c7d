// Package tracking follows things through the steps of a text: when each is made, moved, changed and destroyed.
//
// This package states the words of each step as facts. The rule file tracking.dl decides what happens.
package tracking

import (
	"slices"
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/ingest/document"
	"procreason/ingest/format/prose"
	"procreason/reason/steps"
)

// Step is a step of a procedure, a list item or a sentence.
type Step struct {
	steps.Passage
	Number string
	// scene numbers the procedure, list or paragraph. Where no thing is asked for, a name means one thing within a scene.
	scene int
	// running marks a sentence that is a step only because its text has no others.
	running bool
}

// Teller cuts a text into the steps of its story. The text may arrive in pieces.
type Teller struct {
	sentences, scenes int
}

// Tell returns the steps of some blocks, in which the steps of any procedure have been found.
func (t *Teller) Tell(blocks []document.Block, found []*steps.Step) []*Step {
	listed, items := t.procedureSteps(found), t.itemSteps(blocks)
	// A text that is one list has a step for each item, even if only some of them tell what to do.
	if len(found) == 0 || len(items) > len(found) && items[0].scene == items[len(items)-1].scene && !slices.ContainsFunc(found, func(s *steps.Step) bool {
		return s.Line < items[0].Line || s.Line > items[len(items)-1].Line
	}) {
		listed = items
	}
	// A chapter with one short list is still running text, and so is a paragraph in which a command turns up.
	const leastShare = 10
	all, covered, laidOut := 0, 0, false
	for i := range blocks {
		if blocks[i].Kind != prose.Heading {
			all += len(blocks[i].Sentences)
		}
		laidOut = laidOut || blocks[i].Kind == prose.ListItem
	}
	for _, s := range listed {
		covered += len(s.Sentences)
	}
	laidOut = laidOut || slices.ContainsFunc(found, func(s *steps.Step) bool { return len(s.Commands) > 0 || s.Task != "" })
	if laidOut && covered > 0 && covered*leastShare >= all {
		return listed
	}
	return t.sentenceSteps(blocks)
}

func (t *Teller) procedureSteps(found []*steps.Step) (story []*Step) {
	for i, s := range found {
		if i == 0 || s.Procedure != found[i-1].Procedure {
			t.scenes++
		}
		story = append(story, &Step{s.Passage, s.Number, t.scenes, false})
	}
	return story
}

func (t *Teller) itemSteps(blocks []document.Block) (story []*Step) {
	count := 0
	for i := range blocks {
		b := &blocks[i]
		if b.Kind == prose.Heading || b.Level == 0 {
			count = 0
		}
		if b.Kind != prose.ListItem || len(b.Sentences) == 0 {
			continue
		}
		if count++; count == 1 {
			t.scenes++
		}
		s := &Step{steps.Passage{Node: b.Sentences[0].Node, Text: b.Text, Line: b.Line}, strconv.Itoa(count), t.scenes, false}
		for j := range b.Sentences {
			s.Sentences = append(s.Sentences, &b.Sentences[j])
		}
		story = append(story, s)
	}
	return story
}

func (t *Teller) sentenceSteps(blocks []document.Block) (story []*Step) {
	for i := range blocks {
		b := &blocks[i]
		// Paragraphs of one sentence are one account, written a line at a time.
		if i == 0 || b.Kind == prose.Heading || !b.Continues && min(len(b.Sentences), len(blocks[i-1].Sentences)) > 1 {
			t.scenes++
		}
		if b.Kind == prose.Heading {
			continue
		}
		for j := range b.Sentences {
			s := &b.Sentences[j]
			t.sentences++
			passage := steps.Passage{Node: s.Node, Text: s.Text, Line: s.Line, Sentences: []*document.Sentence{s}}
			story = append(story, &Step{passage, strconv.Itoa(t.sentences), t.scenes, true})
		}
	}
	return story
}

// Thing is something to follow, by all its names: "droplets; rain".
type Thing string

func (t Thing) term() graph.Term { return graph.String(string(t)) }

func (t Thing) names() []string { return strings.Split(string(t), ";") }

// scenesOf cuts a story into runs of whole scenes, of at least some length but for the last.
func scenesOf(story []*Step, least int) (runs [][]*Step) {
	for from, to := 0, 1; from < len(story); to++ {
		if to == len(story) || to-from >= least && story[to].scene != story[to-1].scene {
			runs, from = append(runs, story[from:to]), to
		}
	}
	return runs
}
