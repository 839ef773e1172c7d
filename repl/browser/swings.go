package browser

import (
	"regexp"
	"strings"
	"sync"

	"procreason/ingest/process"
)

// swing is one thing of a what-if, and whether there comes to be more or less of it.
type swing struct {
	Thing  string `json:"thing"`
	Amount string `json:"amount"`
}

// The ways in which the steps of a what-if are worded: its start, a link and its end.
var swingWordings = sync.OnceValue(func() (w struct{ start, link, end, amount *regexp.Regexp }) {
	w.start = regexp.MustCompile(`^the question supposes (more|less) (.+)$`)
	w.link = regexp.MustCompile(`^more .+? gives (more|less) (.+)$`)
	w.end = regexp.MustCompile(`^so there is (more|less) (.+)$`)
	w.amount = regexp.MustCompile(`(?i)\b(more|less)\b`)
	return w
})

// swingsOf follows a change along the steps that --explain prints, so the two cannot disagree. A link is stated for more of
// its cause, so less of the cause turns it round. Steps of any other wording give no chain.
func swingsOf(steps []string) (chain []swing) {
	w := swingWordings()
	for i, words := range steps {
		start, link, end := w.start.FindStringSubmatch(words), w.link.FindStringSubmatch(words), w.end.FindStringSubmatch(words)
		switch {
		case i == 0 && start != nil:
			chain = append(chain, swing{start[2], start[1]})
		case chain != nil && link != nil:
			chain = append(chain, swing{link[2], map[bool]string{true: "more", false: "less"}[link[1] == chain[len(chain)-1].Amount]})
		case len(chain) > 1 && end != nil && end[1] == chain[len(chain)-1].Amount:
			return chain
		default:
			return nil
		}
	}
	return nil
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
