package open

import (
	"cmp"
	"slices"
	"strings"

	"procreason/ingest/english/words"
)

// LongestAnswer is the number of words that an answer may have.
const LongestAnswer = 40

// part is a sentence, a command or an item of a list.
type part struct {
	// The part with the lowest need is taken first. Order is its place in the answer.
	need, order float64
	text, file  string
	line        int
}

// join makes one text of the parts for which there is room, and returns the most needed part too.
// An ellipsis shows where something was left out.
func join(parts []part, question string) (text string, main part) {
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Or(cmp.Compare(a.need, b.need), cmp.Compare(a.order, b.order)) })
	main = parts[0]
	if !isCommand(main.text) { // half a command is dangerous
		main.text = cut(main.text, question)
	}
	taken, room := []part{main}, LongestAnswer-len(strings.Fields(main.text))
	full := map[float64]bool{}
	for _, p := range parts[1:] {
		size := len(strings.Fields(p.text))
		switch {
		case p.order == parts[0].order && p.text == parts[0].text, full[p.need]: // the main part may have been cut
		case slices.ContainsFunc(taken, func(t part) bool { return t.order == p.order && strings.HasPrefix(t.text, p.text) }):
		case size <= room:
			taken, room = append(taken, p), room-size
		default: // to go on with shorter ones would leave a gap in a list
			full[p.need] = true
			if last := &taken[len(taken)-1]; last.need == p.need && !endsSentence(last.text) {
				last.text += "…"
			}
		}
	}
	slices.SortStableFunc(taken, func(a, b part) int { return cmp.Compare(a.order, b.order) })
	var joined strings.Builder
	for i, p := range taken {
		if i > 0 {
			joined.WriteString(separator(taken[i-1].text))
		}
		if i > 0 && slices.ContainsFunc(parts, func(left part) bool { return left.order > taken[i-1].order && left.order < p.order }) {
			joined.WriteString("…")
		}
		joined.WriteString(p.text)
	}
	return joined.String(), main
}

func isCommand(text string) bool { return strings.HasPrefix(text, "`") }

func separator(after string) string {
	const longestItem = 4
	switch {
	case endsSentence(after):
		return " "
	case strings.Contains(after, ",") || isCommand(after) || len(strings.Fields(after)) > longestItem:
		return "; "
	}
	return ", "
}

func endsSentence(text string) bool { return strings.TrimRight(text, ".!?:;,…") != text }

// cut returns the stretch of a long sentence that has most words of the question. Of equal ones it takes the latest
// that starts no later than they do, as the answer mostly follows them.
func cut(sentence, question string) string {
	fields := strings.Fields(sentence)
	if len(fields) <= LongestAnswer {
		return sentence
	}
	asked := words.Content(question)
	best, most := 0, 0
	for from := 0; from+LongestAnswer <= len(fields); from++ {
		shared := 0
		for _, word := range words.Content(strings.Join(fields[from:from+LongestAnswer], " ")) {
			if slices.Contains(asked, word) {
				shared++
			}
		}
		if shared > 0 && shared >= most {
			best, most = from, shared
		}
	}
	text := strings.Join(fields[best:best+LongestAnswer], " ")
	if best > 0 {
		text = "…" + text
	}
	if best+LongestAnswer < len(fields) {
		text += "…"
	}
	return text
}
