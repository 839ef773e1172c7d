package document

import (
	"regexp"
	"strings"
	"sync"

	"procreason/ingest/prose"
	"procreason/ingest/questions"
)

var exercisePatterns = sync.OnceValue(func() (p struct{ heading, answer, option, objectives *regexp.Regexp }) {
	p.heading = regexp.MustCompile(`(?i)^(?:(?:chapter|section|unit|lesson)? ?[\d.:]* ?)(?:` +
		`(?:[\w-]+ ){0,3}(?:exercises|quiz|quizzes)|exercise \d.*|exercises\b.*|` +
		`(?:(?:review|study|practice|discussion|conceptual|thinking|critical|comprehension|test|exam|essay|choice|multiple|visual|connection|short|answer|additional|challenge|homework|and|for|to|consider|questions?|problems)[ -]?)+|` +
		`questions (?:for|to) .*|free response|true (?:or|/) ?false|true/false|fill in the blanks?|matching|self[ -](?:check|test|assessment)|assessment|worksheet|` +
		`(?:check|test) your(?:self| \w+)|test prep.*|answers|answer key|answers to .*|(?:learning )?objectives|learning outcomes|` +
		`references|bibliography|works cited|further reading|footnotes|(?:table of )?contents|index)$`)
	p.answer = regexp.MustCompile(`(?i)^(?:correct )?(?:answer|ans|key) ?[:=] ?\(?\w\b`)
	p.option = regexp.MustCompile(`^\(?[A-Ha-h][.)] `)
	p.objectives = regexp.MustCompile(`(?i)(?:you (?:will|should) be able to|true or false)`)
	return p
})

// exercises marks the blocks that state no knowledge: exercises with their distractors, objectives and references.
func exercises(blocks []prose.Block) []bool {
	skipped := make([]bool, len(blocks))
	// rank is that of the heading of the exercises that are open, or 0.
	rank := 0
	for i := range blocks {
		block := &blocks[i]
		if block.Kind == prose.Heading && (rank == 0 || block.Level <= rank) {
			if rank = 0; isExerciseHeading(block.Text) {
				rank = block.Level
			}
		}
		if rank > 0 || block.Aside || exercisePatterns().answer.MatchString(block.Text) || holdsOptions(block) {
			skipped[i] = true
		}
		if options := optionsAfter(blocks, i); options > 0 {
			for j := i; j <= i+options; j++ {
				skipped[j] = j > i || block.Kind != prose.Heading
			}
		}
	}
	return skipped
}

func isExerciseHeading(title string) bool {
	title = strings.TrimRight(strings.ToLower(strings.ReplaceAll(title, "&", "and")), ":. ")
	// These words alone more often head a summary or a manual's section.
	for _, harmless := range []string{"review", "test", "study", "discussion", "practice", "connection", "problems", "challenge", "answer"} {
		if strings.HasSuffix(title, harmless) && !strings.ContainsAny(title, " -") {
			return false
		}
	}
	return len(title) < 80 && exercisePatterns().heading.MatchString(title)
}

// holdsOptions reports whether a block is a whole multiple-choice question.
func holdsOptions(block *prose.Block) bool {
	if !strings.ContainsAny(block.Text, "?_:") && !block.Ordered {
		return false
	}
	q, err := questions.Inline(block.Text)
	if err != nil || len(q.Options) == 0 {
		return false
	}
	lettered := q.Options[0].Label == "A"
	return asks(q.Stem) || lettered && len(q.Options) > 2 && (block.Ordered || strings.Contains(block.Text, " A. ") || strings.Contains(block.Text, " A) "))
}

// optionsAfter returns how many blocks after the i-th are its options, or 0 if it is no stem.
func optionsAfter(blocks []prose.Block, i int) int {
	const most = 2 * questions.MaxOptions
	stem, rest := &blocks[i], blocks[i+1:min(len(blocks), i+1+most)]
	isLettered := func(b *prose.Block) bool { return b.Lettered || exercisePatterns().option.MatchString(b.Text) }
	if isLettered(stem) {
		return 0
	}
	n, lettered, sentences := 0, false, 0
	for ; n < len(rest); n++ {
		b := &rest[n]
		if !isLettered(b) && (lettered || b.Kind != prose.ListItem || stem.Kind == prose.ListItem && b.Level <= stem.Level) {
			break
		}
		lettered = isLettered(b)
		if strings.HasSuffix(b.Text, ".") {
			sentences++
		}
	}
	if n == 0 {
		return 0
	}
	answered := n < len(rest) && exercisePatterns().answer.MatchString(rest[n].Text)
	unfinished := stem.Kind != prose.Heading && !strings.ContainsAny(stem.Text[len(stem.Text)-1:], ".:!")
	// The steps that answer "How do I ...?" are sentences, and neither lettered nor within a numbered question.
	choices := lettered || stem.Ordered || sentences == 0 && stem.Kind != prose.Heading || strings.Contains(strings.ToLower(stem.Text), "which ")
	if answered || asks(stem.Text) && choices || lettered && unfinished || exercisePatterns().objectives.MatchString(stem.Text) {
		return n
	}
	return 0
}
