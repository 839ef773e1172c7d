package browser

import (
	"regexp"
	"strings"
	"sync"

	"procreason/ingest/process"
	"procreason/reason/answer"
)

// swing is one thing of a what-if, and whether there comes to be more or less of it.
type swing struct {
	Thing  string `json:"thing"`
	Amount string `json:"amount"`
}

// The ways in which the steps of a what-if are worded: its start, a link, its end, and a change that is placed in a passage.
var swingWordings = sync.OnceValue(func() (w struct{ start, link, end, placed, amount *regexp.Regexp }) {
	w.start = regexp.MustCompile(`^the question supposes (more|less) (.+)$`)
	w.link = regexp.MustCompile(`^more .+? gives (more|less) (.+)$`)
	w.end = regexp.MustCompile(`^so there is (more|less) (.+)$`)
	w.placed = regexp.MustCompile(`^".+" means (more|less) of (.+)$`)
	w.amount = regexp.MustCompile(`(?i)\b(more|less)\b`)
	return w
})

// swingsOf follows a change along the steps that --explain prints, so the two cannot disagree. A link is stated for more of
// its cause, so less of the cause turns it round. Steps of any other wording give no chain.
func swingsOf(steps []answer.Step) (chain []swing) {
	if placed := placedSwings(steps); placed != nil {
		return placed
	}
	w := swingWordings()
	for i, s := range steps {
		words := s.Words
		start, link, end := w.start.FindStringSubmatch(words), w.link.FindStringSubmatch(words), w.end.FindStringSubmatch(words)
		switch {
		case i == 0 && start != nil:
			chain = append(chain, swing{start[2], start[1]})
		case chain != nil && link != nil:
			chain = append(chain, swing{link[2], passedOn(chain[len(chain)-1].Amount, link[1])})
		case len(chain) > 1 && end != nil && end[1] == chain[len(chain)-1].Amount:
			return chain
		default:
			return nil
		}
	}
	return nil
}

// placedSwings follows a change that was found among the steps of a passage to the step that the question asks about.
// The amount that the question names there is only what it asks, so what happens is worked out from the last step.
func placedSwings(steps []answer.Step) (chain []swing) {
	for _, s := range steps {
		found := swingWordings().placed.FindStringSubmatch(s.Words)
		switch {
		case found != nil && s.From != nil:
			chain = append(chain, swing{"of “" + strings.TrimSuffix(s.From.Text, ".") + "”", found[1]})
		case len(chain) == 2 && strings.HasSuffix(s.Words, "the signs multiply"):
			return []swing{chain[0], {chain[1].Thing, passedOn(chain[0].Amount, "more")}}
		case len(chain) == 2 && strings.HasSuffix(s.Words, "turns the sign"):
			return []swing{chain[0], {chain[1].Thing, passedOn(chain[0].Amount, "less")}}
		}
	}
	return nil
}

// passedOn returns the amount of an effect, given that of its cause and what more of the cause gives.
func passedOn(cause, link string) string {
	if cause == link {
		return "more"
	}
	return "less"
}

// markAmounts marks each more and less of a step.
func markAmounts(words string) []piece {
	var marks []process.Filler
	for _, at := range swingWordings().amount.FindAllStringIndex(words, -1) {
		word := words[at[0]:at[1]]
		marks = append(marks, process.Filler{Role: strings.ToLower(word), Text: word, Start: at[0]})
	}
	return markRoles(words, marks)
}
