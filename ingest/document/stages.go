package document

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"procreason/ingest/english"
	"procreason/ingest/english/structure"
	"procreason/ingest/format/prose"
	"procreason/ingest/process"
)

// Bounds on a list of stages, and on the words of one that has no name and goes by what happens in it.
const (
	mostStages        = 12
	longestStage      = 20
	longestStageTitle = 4
)

// announcement says that a sentence or heading speaks of the stages of a process, which may be listed below it.
type announcement struct {
	of    name
	count int
}

var stagePatterns = sync.OnceValue(func() (p struct{ heading, number, title, named *regexp.Regexp }) {
	p.heading = regexp.MustCompile(`^(?:(?:\w+ )?(?:stages|phases|steps) (?:of|in) (?:the |an? )?(.+)|(.+?):? (?:stages|phases|steps))$`)
	p.number = regexp.MustCompile(`(?i)^(?:(?:stage|phase|step) (?:\d+|one|two|three|four|five|six|[ivx]+)\b|\d+[.)] )[ :.–—-]*`)
	p.title = regexp.MustCompile(`\s*(?::|\(| [–—-] |—|\. )`)
	p.named = regexp.MustCompile(`(?i)^(?:(?:in|during) )?the \w+ (?:stage|phase|step)(?: (?:of|in) [^,]+?)?(?:,| is) (?:called |known as )?`)
	return p
})

func (s *Sentence) stateStages(of name, stages []string) {
	if len(stages) < 2 || len(stages) > mostStages || slices.Contains(stages, "") {
		return
	}
	p := s.entryOf(of.process)
	p.Stages, p.Cycle = nil, strings.Contains(of.process, "cycle")
	for _, stage := range stages {
		p.Stages = append(p.Stages, []string{stage})
	}
}

// stagesOfHeading returns the process in a heading such as "The stages of mitosis".
func stagesOfHeading(heading string) string {
	if !strings.Contains(heading, "tages") && !strings.Contains(heading, "hases") && !strings.Contains(heading, "teps") {
		return ""
	}
	if parts := stagePatterns().heading.FindStringSubmatch(headingTerm(heading)); parts != nil {
		return parts[1] + parts[2]
	}
	return ""
}

// stagesUnder finds the stages that stand as a list or as subheadings under the heading of a process.
func (n *names) stagesUnder(p passage, heading *Sentence) {
	text := p.d.Blocks[p.block].Text
	if of, ok := n.lookup(stagesOfHeading(text)); ok && of.hasInstances {
		heading.stateStages(of, stagesAfter(p.d.Blocks, p.block, announcement{of, structure.SomeStages}))
	} else if of, ok := n.lookup(headingTerm(text)); ok && of.hasInstances {
		heading.stateStages(of, stagesAfter(p.d.Blocks, p.block, announcement{}))
	}
}

// stagesAfter returns the stages that follow a block. Unless they were announced, only numbers show that they are stages.
func stagesAfter(blocks []prose.Block, at int, said announcement) []string {
	const leadingBlocks = 3
	for i := at + 1; i < min(len(blocks), at+1+leadingBlocks); i++ {
		var stages []string
		switch first, lead := &blocks[i], &blocks[i-1]; {
		case first.Kind == prose.Heading:
			stages = stageHeadings(blocks, i, said.count != 0)
		case first.Kind != prose.ListItem:
			continue
		case lead.Kind != prose.Heading && i-1 > at && strings.HasSuffix(lead.Text, ":") && !strings.Contains(lead.Text, "steps"): // a list of something else
		case said.count != 0 && (i == at+1 || blocks[at].Kind == prose.Heading) || first.Ordered && !first.Lettered && !instructs(first.Text) || isNumberedStage(first.Text):
			stages = stageItems(blocks[i:])
		}
		if said.count > 0 && len(stages) != said.count || said.count == 0 && len(stages) < 3 {
			return nil
		}
		return stages
	}
	return nil
}

func isNumberedStage(text string) bool { return stagePatterns().number.MatchString(text) }

func stageItems(blocks []prose.Block) (stages []string) {
	for i := 0; i < len(blocks) && blocks[i].Kind != prose.Heading && blocks[i].Level >= blocks[0].Level && len(stages) <= mostStages; i++ {
		if b := &blocks[i]; b.Kind == prose.ListItem && b.Level == blocks[0].Level {
			stages = append(stages, stageTitle(b.Text, b.Bold))
		}
	}
	return stages
}

// stageHeadings returns the run of headings that starts at a block, if they name stages. Slides have no subheadings, so there each must be numbered.
func stageHeadings(blocks []prose.Block, at int, announced bool) (stages []string) {
	level, below := blocks[at].Level, false
	if level >= prose.BoxTitle {
		return nil
	}
	for i := at - 1; i >= 0; i-- {
		if blocks[i].Kind == prose.Heading {
			below = blocks[i].Level < level
			break
		}
	}
	for i := at; i < len(blocks) && len(stages) <= mostStages; i++ {
		b := &blocks[i]
		if b.Kind != prose.Heading || b.Level > level {
			continue
		}
		title := stageTitle(b.Text, nil)
		numbered := isNumberedStage(b.Text) && (below || b.Text[0] > '9')
		if b.Level < level || !numbered && !(below && (announced || strings.HasSuffix(title, "phase") || strings.HasSuffix(title, " stage"))) {
			break
		}
		stages = append(stages, title)
	}
	return stages
}

// stageTitle returns the name of a stage, as in "Stage 2: Larva - the caterpillar eats", or else what happens in it. It is empty for a question or a long text.
func stageTitle(text string, bold []string) string {
	text = text[len(stagePatterns().number.FindString(text)):]
	title := stagePatterns().title.Split(text, 2)[0]
	if len(bold) > 0 && strings.HasPrefix(title, bold[0]) {
		title = bold[0]
	}
	if asks(text) || strings.Count(title, " ") >= longestStage {
		return ""
	}
	return process.Plain(title)
}

// toldStages returns the stages that a paragraph tells with "first", "then" and "finally", and the sentence of the first.
func toldStages(sentences []Sentence) (stages []string, start int) {
	for i := range sentences {
		s := &sentences[i].Sentence
		for at := 0; at < len(s.Tokens); at++ {
			place := orderWordAt(s, at)
			if place == "" || (place == "first") != (len(stages) == 0) {
				continue
			}
			if len(stages) == 0 {
				start = i
			}
			if stages = append(stages, toldStage(s, at)); place == "last" && len(stages) > 2 {
				return stages, start
			}
		}
	}
	return nil, 0
}

// orderWordAt tells whether a clause opens at a token with a word for the first, a further or the last of some events.
func orderWordAt(s *english.Sentence, at int) string {
	if at > 0 && !isOneOf(word(s, at-1), ",", ";", ":", "and") {
		return ""
	}
	ordinal := at
	if isOneOf(word(s, at), "in", "during") {
		ordinal++
	}
	if word(s, ordinal) == "the" && isOneOf(word(s, ordinal+2), "stage", "phase", "step") {
		at = ordinal + 1
	}
	switch word(s, at) {
	case "first", "firstly":
		return "first"
	case "then", "next", "second", "secondly", "third", "thirdly", "fourth", "fifth", "afterwards":
		return "further"
	case "finally", "last", "lastly", "final":
		return "last"
	}
	return ""
}

// toldStage returns the stage whose order word stands at a token.
func toldStage(s *english.Sentence, at int) string {
	end := at + 1
	for end < len(s.Tokens) && orderWordAt(s, end) == "" {
		end++
	}
	for end > at+1 && isOneOf(word(s, end-1), ",", ";", ".", "and") {
		end--
	}
	text := s.Phrase(english.Span{From: at, To: end})
	if opening := stagePatterns().named.FindString(text); opening != "" {
		text = text[len(opening):]
	} else {
		text = strings.TrimLeft(text[len(s.Tokens[at].Text):], ", ")
	}
	// A short name may have its description after a comma: "The first stage is prophase, in which ...".
	if title, _, _ := strings.Cut(text, ", "); strings.Count(title, " ") < longestStageTitle || strings.Count(text, " ") >= longestStage {
		text = title
	}
	return stageTitle(text, nil)
}

// findStages records the stages that a paragraph tells, or that are listed below it.
func findStages(p passage, block *Block, topic name) {
	for i := range block.Sentences {
		if s := &block.Sentences[i]; s.announces.count != 0 && p.to == len(block.Text) && i >= len(block.Sentences)-2 {
			s.stateStages(s.announces.of, stagesAfter(p.d.Blocks, p.block, s.announces))
		}
	}
	stages, start := toldStages(block.Sentences)
	if stages == nil {
		return
	}
	// They are those of the process that was announced or spoken of just before, or else of the heading's.
	for i := max(0, start-2); i <= start; i++ {
		s := &block.Sentences[i]
		if s.announces.count > 0 && s.announces.count != len(stages) {
			return
		}
		if s.announces.count != 0 {
			topic = s.announces.of
		} else if s.subject.hasInstances && (i < start || !topic.hasInstances) {
			topic = s.subject
		}
	}
	if topic.hasInstances {
		block.Sentences[start].stateStages(topic, stages)
	}
}
