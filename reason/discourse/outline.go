package discourse

import "procreason/ingest/english/units"

// layout is what joins two units on the page. Rules decide what it means.
type layout string

const (
	underHeading layout = "heading"    // a heading and the text below it
	ledIn        layout = "lead_in"    // a sentence that ends in a colon, and what follows
	listed       layout = "list"       // a unit and the first item of a list below it
	numbered     layout = "numbered"   // two items of a numbered list
	bulleted     layout = "bulleted"   // two items of another list
	commands     layout = "commands"   // two commands with no other between them
	sections     layout = "sections"   // the texts of two sections of one rank
	subsection   layout = "subsection" // the text of a section and that of its first subsection
)

// level is what later text can hang from at one depth of list. Depth 0 is the section's own text.
type level struct {
	// item is the root of the list's latest item, last that of the latest passage, and command that of the latest command.
	item, last, command int
	ordered             bool
}

var emptyLevel = level{item: units.Absent, last: units.Absent, command: units.Absent}

type section struct {
	rank, heading, root int
	// after is the root that the section's own will hang from, in the way that joint says.
	after int
	joint layout
}

// outline joins the passages of a text by its headings and lists. It only ever attaches to the right edge of the tree, so no links cross.
type outline struct {
	links    []Link
	sections []section
	levels   []level
	// waiting holds the headings and lead-ins that will hang from the next passage.
	waiting []Link
	// announced is set if the latest block ended in a colon, so that a list now is what it spoke of.
	announced bool
}

func (o *outline) hang(dependent, head int, l layout) {
	if head != units.Absent {
		o.links = append(o.links, hang(dependent, head, l))
	}
}

// heading returns the unit of the heading that is in force.
func (o *outline) heading() int {
	if len(o.sections) == 0 {
		return units.Absent
	}
	return o.sections[len(o.sections)-1].heading
}

// openSection starts a section, and returns the heading above its own. Steps says that the heading numbers a step.
func (o *outline) openSection(rank, heading int, steps bool) (parent int) {
	s := section{rank: rank, heading: heading, root: units.Absent, after: units.Absent, joint: subsection}
	open := len(o.sections)
	for ; open > 0 && o.sections[open-1].rank >= rank; open-- {
		closed := o.sections[open-1]
		if s.after, s.joint = closed.root, sections; closed.root == units.Absent {
			s.after, s.joint = closed.after, closed.joint
		}
	}
	if o.sections = o.sections[:open]; s.after == units.Absent && open > 0 {
		s.after, s.joint = o.sections[open-1].root, subsection
	}
	if steps && s.joint == sections {
		s.joint = numbered
	}
	parent = o.heading()
	o.sections, o.levels = append(o.sections, s), nil
	o.wait(heading, underHeading)
	return parent
}

func (o *outline) wait(unit int, l layout) {
	o.waiting = append(o.waiting, Link{First: unit, layout: l})
}

// at closes the lists that are deeper than a depth, and returns its level.
func (o *outline) at(depth int) *level {
	for len(o.levels) <= depth {
		o.levels = append(o.levels, emptyLevel)
	}
	o.levels = o.levels[:depth+1]
	return &o.levels[depth]
}

// addPassage places a passage that continues the text at a depth.
func (o *outline) addPassage(root, depth int, isCommand bool) {
	o.release(root)
	switch l := o.at(depth); {
	case isCommand && l.command != units.Absent:
		o.hang(root, l.command, commands)
	case l.last != units.Absent:
		o.hang(root, l.last, "")
	default:
		o.startLevel(root, depth, "")
	}
	l := o.at(depth)
	if l.last = root; isCommand {
		l.command = root
	}
}

// addItem places the passage that starts an item of a list.
func (o *outline) addItem(root, depth int, ordered, isCommand bool) {
	o.release(root)
	l, top := o.at(depth), &o.levels[0]
	switch continues := l.item != units.Absent && l.ordered == ordered; {
	case continues && ordered:
		o.hang(root, l.item, numbered)
	case continues:
		o.hang(root, l.item, bulleted)
	case depth == 1 && ordered && top.command != units.Absent && !o.announced:
		o.hang(root, top.command, commands)
		top.last, top.command = root, root
	default:
		if o.startLevel(root, depth, listed); depth == 1 && ordered {
			top.last, top.command = root, root
		}
	}
	if *l = (level{item: root, last: root, command: units.Absent, ordered: ordered}); isCommand || ordered {
		l.command = root
	}
}

// startLevel hangs the first passage at a depth from the text above it, or makes it the root of its section.
func (o *outline) startLevel(root, depth int, l layout) {
	for above := depth - 1; above >= 0; above-- {
		if last := o.levels[above].last; last != units.Absent {
			o.hang(root, last, l)
			return
		}
	}
	o.levels[0].last = root
	if len(o.sections) == 0 {
		o.sections = []section{{heading: units.Absent, root: root}}
	}
	after, joint := units.Absent, layout("")
	for i := len(o.sections) - 1; i >= 0 && o.sections[i].root == units.Absent; i-- {
		s := &o.sections[i]
		if s.root = root; s.after != units.Absent {
			after, joint = s.after, s.joint
		}
	}
	o.hang(root, after, joint)
}

func (o *outline) release(root int) {
	for _, w := range o.waiting {
		o.hang(w.First, root, w.layout)
	}
	o.waiting = nil
}
