package mine

import (
	"cmp"
	"slices"

	"procreason/ingest/corpus"
	"procreason/ingest/document"
	"procreason/ingest/format/prose"
)

// scanner offers the sentences of texts to the processes that they name. Each core has one.
// It asks the cheapest question first, and most sentences fail it.
type scanner struct {
	*shortWords
	text              *corpus.Text
	blockAt           int
	block             *prose.Block
	previous, current sentence
	// topics holds the processes that the headings above the block name.
	topics []topic
	// checked is the last block that had a sentence to keep, and isExercise what was found of it.
	checked    *prose.Block
	isExercise bool
}

func (s *scanner) scan(text *corpus.Text) {
	s.text, s.topics = text, s.topics[:0]
	for s.blockAt = range text.Blocks {
		if s.block = &text.Blocks[s.blockAt]; s.block.Kind == prose.Heading {
			s.takeHeading()
		} else if !s.block.Aside {
			s.scanBlock()
		}
	}
}

// topic is a process that a heading names, with the heading's rank.
type topic struct {
	process *pools
	rank    int
}

// takeHeading ends the sections of this rank and below, and opens one for each process that the heading names.
func (s *scanner) takeHeading() {
	const longest = 50
	s.topics = slices.DeleteFunc(s.topics, func(t topic) bool { return t.rank >= s.block.Level })
	if len(s.block.Text) > longest || s.block.Level >= prose.BoxTitle {
		return
	}
	s.current.cut(s.shortWords, s.block.Text, 0)
	s.current.findNames()
	for _, m := range s.current.mentions {
		s.topics = append(s.topics, topic{m.process, s.block.Level})
	}
}

func (s *scanner) scanBlock() {
	s.current.text = ""
	for at := 0; at < len(s.block.Text); {
		s.previous, s.current = s.current, s.previous
		first := at == 0
		if at = s.current.cut(s.shortWords, s.block.Text, at); !s.current.states() {
			s.current.text = ""
			continue
		}
		s.current.findNames()
		s.judgeMentions()
		s.offerNeighbour()
		s.offerMentions(first)
		for _, t := range s.topics {
			if s.block.Kind == prose.Paragraph && !names(s.current.mentions, t.process) {
				s.offer(&s.current, mention{process: t.process, cue: cue{section, 0}}, document.Excerpt{})
			}
		}
	}
}

// judgeMentions gives each mention its cue, and puts the best first.
func (s *scanner) judgeMentions() {
	mentions := s.current.mentions
	for i := range mentions {
		m := &mentions[i]
		if name := s.block.Text[s.current.tokens[m.from].start:s.current.tokens[m.to-1].end]; slices.Contains(s.block.Bold, name) {
			m.bold = name
		}
		if m.cue = (cue{other, 0}); s.block.Kind != prose.GlossaryEntry { // an entry tells of its own term
			m.cue = s.current.cueOf(*m)
		}
	}
	slices.SortStableFunc(mentions, func(a, b mention) int { return cmp.Or(cmp.Compare(a.group, b.group), b.strength-a.strength) })
}

// offerMentions offers the sentence once to each process, by the mention with the best cue.
func (s *scanner) offerMentions(opensBlock bool) {
	mentions := s.current.mentions
	// The first sentence of a glossary's entry need not use the name.
	var defined *pools
	if opensBlock && (s.block.Kind == prose.GlossaryEntry || slices.ContainsFunc(mentions, func(m mention) bool { return m.from <= 1 })) {
		if defined = s.processes[s.names.DefinedBy(s.block)]; defined != nil {
			s.offer(&s.current, mention{process: defined, cue: cue{defining, entryCue}}, document.Excerpt{Term: defined.process})
		}
	}
	for i, m := range mentions {
		if m.process != defined && !m.isOffered && !names(mentions[:i], m.process) {
			s.offer(&s.current, m, document.Excerpt{Bold: m.bold})
		}
	}
}

func names(mentions []mention, process *pools) bool {
	return slices.ContainsFunc(mentions, func(m mention) bool { return m.process == process })
}

// offerNeighbour offers a sentence that speaks of a process which only the one beside it names.
func (s *scanner) offerNeighbour() {
	const shortSentence = 12
	earlier, later := s.previous.mentions, s.current.mentions
	switch {
	case s.previous.text == "" || len(earlier)+len(later) == 0 || !cues().pointsBack.startAt(&s.current, 0):
	case len(later) > 0 && later[0].group == defining && len(s.current.tokens) <= shortSentence:
		// "Water turns to gas. This is called evaporation." The second says nothing by itself.
		s.offer(&s.previous, mention{process: later[0].process, cue: later[0].cue}, document.Excerpt{After: s.current.text})
		later[0].isOffered = true
	case len(earlier) > 0 && (earlier[0].group == defining || earlier[0].from == 0) && !names(later, earlier[0].process):
		// "Rusting is slow. It needs water."
		s.offer(&s.current, mention{process: earlier[0].process, cue: cue{showing, neighbourCue}}, document.Excerpt{Before: s.previous.text})
	}
}

// offer scores a sentence only as long as it may win a place, and looks for exercises only if it has won one.
func (s *scanner) offer(from *sentence, m mention, context document.Excerpt) {
	pool := &m.process.of[m.group]
	quality, ok := from.quality(pool.leastScore() - m.strength)
	if !ok {
		return
	}
	context.Text = from.text
	row := Row{
		Process: m.process.process, Group: groupNames[m.group], Score: m.strength + quality, Key: from.key(m), Excerpt: context,
		File: s.text.Origin, Line: s.text.Line(s.block, from.tokens[0].start),
	}
	if !pool.wouldTake(&row) {
		return
	}
	if s.checked != s.block {
		s.checked, s.isExercise = s.block, document.InExercise(s.text.Blocks, s.blockAt)
	}
	if !s.isExercise {
		pool.offer(row)
	}
}

func isOneOf(text string, choices ...string) bool { return slices.Contains(choices, text) }
