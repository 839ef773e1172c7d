package document

import (
	"regexp"
	"slices"
	"strings"
	"sync"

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

var stagePatterns = sync.OnceValue(func() (p struct{ heading, announcing, lifeCycle, number, title, named *regexp.Regexp }) {
	p.heading = regexp.MustCompile(`^(?:(?:\w+ )?(?:stages|phases|steps) (?:of|in) (?:the |an? )?(.+)|(.+?):? (?:stages|phases|steps))$`)
	p.announcing = regexp.MustCompile(`^(?:(?:the|there are) (?:\w+ ){0,2}(?:stages|phases|steps) (?:of|in) (?:the |an? )?([\w -]+?)(?: are\b| include\b|:)|` +
		`(?:the |an? )?([\w -]+?) (?:has|involves|consists of|is divided into|(?:occurs|happens) in) (?:\w+ ){1,2}(?:stages|phases|steps)\b)`)
	p.lifeCycle = regexp.MustCompile(`^life cycle of (?:the |an? )?(\w+(?: \w+)?)$`)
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
	if !mayNameStages(heading) {
		return ""
	}
	if parts := stagePatterns().heading.FindStringSubmatch(headingTerm(heading)); parts != nil {
		return parts[1] + parts[2]
	}
	if term := headingTerm(heading); strings.Contains(term, "life cycle") {
		return term
	}
	return ""
}

// mayNameStages spares most texts the patterns.
func mayNameStages(text string) bool {
	return slices.ContainsFunc([]string{"tages", "hases", "teps", "ycle"}, func(end string) bool { return strings.Contains(text, end) })
}

// tellsStages reports whether a sentence speaks of stages or steps, which anything may have: the scientific method, or labor.
// The phases of matter follow no order.
func tellsStages(text string) bool {
	return strings.Contains(text, " stages") || strings.Contains(text, " steps")
}

// stagedIn returns the names of a process whose stages a heading or sentence announces, or nil.
func stagedIn(text string, isHeading bool) []string {
	var term string
	if isHeading {
		term = stagesOfHeading(text)
	} else if mayNameStages(text) {
		if parts := stagePatterns().announcing.FindStringSubmatch(strings.ToLower(text)); parts != nil {
			term = parts[1] + parts[2]
		}
	}
	if term == "" || strings.Count(term, " ") > maxNameTokens/2+1 {
		return nil
	}
	if parts := stagePatterns().lifeCycle.FindStringSubmatch(term); parts != nil {
		return []string{formOf(parts[1]) + " life cycle", term}
	}
	if !isTerm(term) || !hasInstances(term) && (isHeading || !tellsStages(text)) {
		return nil
	}
	return []string{term}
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

// stagesAfter returns the stages that follow a block, as a list or as headings. Unless they were announced, only numbers show that they are stages.
func stagesAfter(blocks []prose.Block, at int, said announcement) []string {
	const leadingBlocks, fewestUnannounced = 8, 3
	fits := func(stages []string) bool {
		return said.count > 0 && len(stages) == said.count || said.count < 0 && len(stages) > 1 || said.count == 0 && len(stages) >= fewestUnannounced
	}
	for i, listed := at+1, false; i < min(len(blocks), at+1+leadingBlocks); i++ {
		switch first := &blocks[i]; {
		case first.Kind == prose.Heading && first.Level < prose.BoxTitle:
			if stages := stageHeadings(blocks, i, said.count != 0); fits(stages) {
				return stages
			}
			return nil
		case first.Kind == prose.ListItem && !listed:
			if listed = true; listsStages(blocks, at, i, said.count != 0) && fits(stageItems(blocks[i:])) {
				return stageItems(blocks[i:])
			}
		}
	}
	return nil
}

// listsStages reports whether the list that starts at a block holds the stages that a block before it speaks of.
func listsStages(blocks []prose.Block, at, start int, announced bool) bool {
	const mostBetween = 2
	first, lead := &blocks[start], blocks[start-1].Text
	switch {
	case start-at-1 > mostBetween, start-1 > at && strings.HasSuffix(lead, ":") && !mayNameStages(lead): // "Its uses are:"
		return false
	case announced && (start == at+1 || blocks[at].Kind == prose.Heading):
		return true
	}
	return first.Ordered && !first.Lettered && !instructs(first.Text) || isNumberedStage(first.Text)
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
		named := below && (announced || strings.HasSuffix(title, "phase") || strings.HasSuffix(title, " stage"))
		if b.Level < level || !numbered && !named {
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
