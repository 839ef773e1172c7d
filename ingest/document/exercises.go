package document

import (
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"procreason/ingest/english/words"
	"procreason/ingest/format/prose"
)

var exercisePatterns = sync.OnceValue(func() (p struct{ exercises, doubtful, lists, answer, option, objectives *regexp.Regexp }) {
	heading := func(titles string) *regexp.Regexp {
		return regexp.MustCompile(`^(?:(?:chapter|section|unit|lesson)? ?[\d.:]* ?)(?:` + titles + `)$`)
	}
	practice, asking := anyOf("practice-word"), anyOf("practice-word")+"|"+anyOf("question-word")
	p.exercises = heading(anyOf("exercise-heading") + `|(?:[\w-]+ ){0,3}(?:exercises|quiz|quizzes)|exercise \d.*|` +
		`(?:(?:` + asking + `|` + anyOf("question-only-word") + `)[ -])*questions?|(?:(?:` + practice + `|homework) )+problems`)
	p.doubtful = heading(anyOf("doubtful-heading") + `|(?:(?:` + asking + `|for|to|consider|questions?|problems)[ -]?){2,}|(?:check|test) your \w+`)
	p.lists = heading(anyOf("list-heading"))
	p.answer = regexp.MustCompile(`(?i)^(?:correct )?(?:(?:answer|ans) ?[:=] ?\(?\w\b|key ?[:=] ?\(?\w(?:$|[.),]))`)
	p.option = regexp.MustCompile(`^\(?[A-Ha-h][.)] `)
	p.objectives = regexp.MustCompile(`(?i)(?:you (?:will|should) be able to|true or false)`)
	return p
})

// anyOf returns a pattern for the entries of a word list, in which * stands for any further words.
func anyOf(list string) string {
	return strings.NewReplacer("\n", "|", `\*`, `\b.*`).Replace(regexp.QuoteMeta(strings.Join(words.Named(list).All(), "\n")))
}

// exercises marks the blocks that state no knowledge: exercises with their distractors, objectives, contents and references.
func exercises(blocks []prose.Block) []bool {
	skipped := make([]bool, len(blocks))
	// end is the first block after the current section of exercises.
	end := 0
	for i := range blocks {
		block := &blocks[i]
		if block.Kind == prose.Heading && i >= end {
			end = i + exerciseSection(blocks[i:])
		}
		if i < end || isExercise(block) {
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

func isExercise(block *prose.Block) bool {
	return block.Aside || exercisePatterns().answer.MatchString(block.Text) || holdsOptions(block)
}

// InExercise reports whether one block of text states no knowledge. It reads only the headings above it, and the list that it is in.
func InExercise(blocks []prose.Block, i int) bool {
	for above, rank := i-1, math.MaxInt; above >= 0 && rank > 1; above-- {
		if heading := &blocks[above]; heading.Kind == prose.Heading && heading.Level < rank {
			if rank = heading.Level; above+exerciseSection(blocks[above:]) > i {
				return true
			}
		}
	}
	for stem := i; stem >= max(0, i-mostOptionBlocks); stem-- {
		if options := optionsAfter(blocks, stem); options > 0 && stem+options >= i {
			return true
		}
		if blocks[stem].Kind != prose.ListItem && !isLettered(&blocks[stem]) {
			break
		}
	}
	// A corpus may have a whole page on one line, which one question in it does not make an exercise.
	return blocks[i].Aside || len(blocks[i].Text) <= passageSize && isExercise(&blocks[i])
}

// exerciseSection returns the length of the section that the first block heads, or 0 if that holds knowledge.
func exerciseSection(blocks []prose.Block) int {
	const longestTitle = 80
	if len(blocks[0].Text) >= longestTitle {
		return 0
	}
	title := strings.TrimRight(strings.ToLower(strings.ReplaceAll(blocks[0].Text, "&", "and")), ":. ")
	until := func(rank int) int {
		if n := slices.IndexFunc(blocks[1:], func(b prose.Block) bool { return b.Kind == prose.Heading && b.Level <= rank }); n >= 0 {
			return 1 + n
		}
		return len(blocks)
	}
	switch patterns := exercisePatterns(); {
	case patterns.exercises.MatchString(title):
		return until(blocks[0].Level)
	case patterns.lists.MatchString(title):
		return until(math.MaxInt) // the chapters may well rank below "Contents"
	case patterns.doubtful.MatchString(title):
		// A manual has such headings too ("Test your brakes"), but seldom asks anything under them.
		if n := until(blocks[0].Level); slices.ContainsFunc(blocks[1:n], func(b prose.Block) bool { return setsTask(b.Text) }) {
			return n
		}
	}
	return 0
}

// leftOut says where the documents have blocks that are no knowledge, or returns "".
func leftOut(documents []*Document) string {
	const mostShown = 5
	var places []string
	for _, d := range documents {
		for i, skipped := range d.skipped {
			if skipped && (i == 0 || !d.skipped[i-1]) {
				places = append(places, fmt.Sprintf("%s:%d", filepath.Base(d.Source), d.Blocks[i].Line))
			}
		}
	}
	if len(places) == 0 {
		return ""
	}
	text := "the exercises, objectives, contents or references at " + strings.Join(places[:min(len(places), mostShown)], ", ")
	if len(places) > mostShown {
		text += fmt.Sprintf(" and %d more places", len(places)-mostShown)
	}
	return text
}
