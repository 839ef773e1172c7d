package steps

import (
	"strconv"
	"strings"

	"procreason/ingest/document"
	"procreason/reason/steps/page"
)

// numbering is a run of steps that are counted together: those of a task, by its heading, or the sub-steps of one step.
type numbering struct {
	heading *document.Sentence
	parent  *Step
}

// counter is the state of a numbering.
type counter struct {
	count int
	// written is the latest number that the author wrote, and last the latest step that was given one of its own.
	written string
	last    *Step
	// between counts the steps before the first numbered one.
	between int
}

// heading returns what stands for a section on every page that it reaches.
func (a *assembly) heading(section int) *document.Sentence {
	if b := a.parts[section].Block; b != nil && len(b.Sentences) > 0 {
		return &b.Sentences[0]
	}
	return nil
}

func (a *assembly) numberingOf(s *draft) numbering {
	if s.Parent != nil {
		return numbering{parent: s.Parent}
	}
	return numbering{heading: a.heading(s.task)}
}

func (a *assembly) counter(n numbering) *counter {
	if a.numbers[n] == nil {
		a.numbers[n] = &counter{}
	}
	return a.numbers[n]
}

// number gives each step its author's number, and counts the others.
func (a *assembly) number() {
	size, lastWritten := map[numbering]int{}, map[numbering]int{}
	for _, s := range a.drafts {
		if size[a.numberingOf(s)]++; a.written(s) != "" {
			lastWritten[a.numberingOf(s)] = s.Order
		}
	}
	for _, s := range a.drafts {
		n := a.numberingOf(s)
		c, prefix := a.counter(n), ""
		if s.Parent != nil {
			prefix = s.Parent.Number + "."
		}
		switch written, task := a.written(s), &a.parts[s.task]; {
		case strings.Contains(written, "."):
			s.Number, c.last = written, s.Step
		case written != "":
			s.Number, c.last = prefix+c.take(written), s.Step
		case s.Order < lastWritten[n] && c.last != nil:
			// Counting on would take the number of a later step, so this goes below the one before it.
			s.Number = c.last.Number + "." + a.counter(numbering{parent: c.last}).take("")
		case s.Order < lastWritten[n]:
			c.between++
			s.Number = prefix + "0." + strconv.Itoa(c.between)
		case s.Parent == nil && task.SaysStep && lastWritten[n] == 0 && size[n] == 1:
			s.Number = task.Number
		case s.Parent == nil && task.SaysStep && lastWritten[n] == 0:
			s.Number = task.Number + "." + c.take("")
		default:
			s.Number = prefix + c.take("")
		}
	}
	for n := range a.numbers {
		if n.parent != nil {
			delete(a.numbers, n)
		}
	}
}

// written returns the author's number for a step: its own, or that of a section of which it is the only step.
func (a *assembly) written(s *draft) string {
	part := &a.parts[s.part]
	if part.Number == "" && s.Parent == nil && a.parts[s.task].Kind == page.Section {
		for at := part.In; at > s.task; at = a.parts[at].In {
			if a.parts[at].Kind == page.Section && a.parts[at].SaysStep {
				return a.parts[at].Number
			}
		}
	}
	return part.Number
}

// take returns the number of the next step. Markdown lets an author write "1." for every item, and counts for them.
func (c *counter) take(written string) string {
	c.count++
	repeated := written == c.written
	if written == "" {
		return strconv.Itoa(c.count)
	}
	c.written = written
	number, err := strconv.Atoi(written)
	if err != nil {
		return written
	}
	if !repeated {
		c.count = number
	}
	return strconv.Itoa(c.count)
}
