package document

import (
	"slices"
	"strings"

	"procreason/ingest/english/parser"
	"procreason/ingest/format/prose"
	"procreason/ingest/format/questions"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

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
	return asks(q.Stem) ||
		lettered && len(q.Options) > 2 && (block.Ordered || strings.Contains(block.Text, " A. ") || strings.Contains(block.Text, " A) ")) && !instructs(block.Text)
}

const mostOptionBlocks = 2 * questions.MaxOptions

func isLettered(b *prose.Block) bool {
	return b.Lettered || exercisePatterns().option.MatchString(b.Text)
}

// optionsAfter returns how many blocks after the i-th are its options, or 0 if it is no stem.
func optionsAfter(blocks []prose.Block, i int) int {
	stem, rest := &blocks[i], blocks[i+1:min(len(blocks), i+1+mostOptionBlocks)]
	if isLettered(stem) {
		return 0
	}
	n, lettered := 0, false
	for ; n < len(rest); n++ {
		b := &rest[n]
		if !isLettered(b) && (lettered || b.Kind != prose.ListItem || stem.Kind == prose.ListItem && b.Level <= stem.Level) {
			break
		}
		lettered = isLettered(b)
	}
	if n == 0 {
		return 0
	}
	answered := n < len(rest) && exercisePatterns().answer.MatchString(rest[n].Text)
	if answered || exercisePatterns().objectives.MatchString(stem.Text) || offersChoice(stem, rest[:n], lettered) {
		return n
	}
	return 0
}

// offersChoice tells a question's options from the lettered parts of a step, and from the advice that answers a question in a manual.
func offersChoice(stem *prose.Block, items []prose.Block, lettered bool) bool {
	if !asks(stem.Text) {
		unfinished := stem.Kind != prose.Heading && !strings.ContainsAny(stem.Text[len(stem.Text)-1:], ".:!")
		return lettered && unfinished && (!areSteps(items) || !instructs(stem.Text))
	}
	if !lettered && areCases(items) {
		return false
	}
	sentences := slices.ContainsFunc(items, func(b prose.Block) bool { return strings.HasSuffix(b.Text, ".") })
	return lettered || stem.Ordered || !sentences && stem.Kind != prose.Heading || strings.Contains(strings.ToLower(stem.Text), "which ") && !areSteps(items)
}

// setsTask reports whether a text asks a question, or tells a pupil to work something out.
func setsTask(text string) bool {
	return asks(text) || strings.Contains(text, "? ") || taskVerbs.Has(firstWord(text))
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return strings.ToLower(strings.TrimRight(word, ",."))
}

// instructs reports whether a text starts with a command that sets no task.
func instructs(text string) bool {
	for s := range parser.Sentences(text) {
		parser.Parse(&s)
		// The tagger takes some bare verbs for nouns, as in "Drill the holes".
		isVerb := s.Tokens[0].XPOS == "VB" || word(&s, 1) == "the" && lexicon.WordNet().Has(word(&s, 0), wordnet.Verb)
		return isVerb && len(s.Tokens) > 1 && !setsTask(text)
	}
	return false
}

func areSteps(items []prose.Block) bool {
	return !slices.ContainsFunc(items, func(b prose.Block) bool { return !instructs(exercisePatterns().option.ReplaceAllString(b.Text, "")) })
}

// areCases reports whether the items of a list tell what to do for each answer: "If yes, ...".
func areCases(items []prose.Block) bool {
	return !slices.ContainsFunc(items, func(b prose.Block) bool { return setsTask(b.Text) || !isOneOf(firstWord(b.Text), "if", "otherwise") })
}

// asks reports whether a text is a question or has a gap to fill.
func asks(text string) bool {
	return strings.HasSuffix(strings.TrimRight(text, `"')”’ `), "?") || strings.Contains(text, "___")
}
