package browser

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// widthOf estimates the pixels that a character takes in a drawing. It errs on the wide side, as the font is not known.
func widthOf(character string, cells int) int {
	switch {
	case cells > 1:
		return 15
	case strings.Contains("MW@%m…—", character):
		return 13
	case strings.Contains("iljI.,:;'|!/() ft", character):
		return 5
	case character == "w" || strings.ContainsFunc(character, unicode.IsUpper):
		return 10
	}
	return 8 * cells
}

// fit cuts a text to a width in pixels.
func fit(text string, width int) string {
	used, room, cut := 0, width-widthOf("…", 1), 0
	for g := uniseg.NewGraphemes(text); g.Next(); {
		if used += widthOf(g.Str(), g.Width()); used > width {
			return strings.TrimRight(text[:cut], " ") + "…"
		}
		if used <= room {
			_, cut = g.Positions()
		}
	}
	return text
}

// labelsFor returns a label of some width for each text, such that different texts have different labels.
// Where two would look alike, each starts near the place at which it first differs from the other.
func labelsFor(texts []string, width int) map[string]string {
	texts = slices.Compact(slices.Sorted(slices.Values(texts)))
	labels, alike := map[string]string{}, map[string][]string{}
	for _, text := range texts {
		labels[text] = fit(localName(text), width)
		alike[labels[text]] = append(alike[labels[text]], text)
	}
	for _, group := range alike {
		if len(group) > 1 {
			tellApart(labels, group, width)
		}
	}
	// The few that still look alike, having been cut in different places, are numbered.
	taken := map[string]bool{}
	for _, text := range texts {
		label := cmp.Or(labels[text], `""`)
		for n := 2; taken[label]; n++ {
			label = fit(labels[text], width-40) + fmt.Sprintf(" (%d)", n)
		}
		labels[text], taken[label] = label, true
	}
	return labels
}

// tellApart relabels some sorted texts by what follows the start that they all share.
func tellApart(labels map[string]string, group []string, width int) {
	const context = 6
	first, last := []rune(group[0]), []rune(group[len(group)-1])
	shared := 0
	for shared < min(len(first), len(last)) && first[shared] == last[shared] {
		shared++
	}
	// A word is easier to know from its start.
	from := shared
	for from > max(0, shared-context) && (unicode.IsLetter(first[from-1]) || unicode.IsDigit(first[from-1]) || from == len(first)) {
		from--
	}
	alike := map[string][]string{}
	for _, text := range group {
		if labels[text] = fit(text, width); from > 0 {
			labels[text] = fit("…"+string([]rune(text)[from:]), width)
		}
		alike[labels[text]] = append(alike[labels[text]], text)
	}
	for _, rest := range alike {
		if len(rest) > 1 && len(rest) < len(group) {
			tellApart(labels, rest, width)
		}
	}
}

// label names the boxes and forks of a drawing.
func (d *drawing) label() {
	var nodes, predicates []string
	pages := map[string][]string{}
	for _, b := range d.boxes {
		// Two sentences may have the same words. The later ones are numbered.
		if b.Class == "" {
			if !slices.Contains(pages[b.Text], b.URL) {
				pages[b.Text] = append(pages[b.Text], b.URL)
			}
			if n := slices.Index(pages[b.Text], b.URL); n > 0 {
				b.Text = fmt.Sprintf("(%d) %s", n+1, b.Text)
			}
		}
		nodes = append(nodes, b.Text)
	}
	for _, f := range d.forks {
		predicates = append(predicates, f.Text)
	}
	ofNode, ofPredicate := labelsFor(nodes, boxWidth-2*boxPadding), labelsFor(predicates, edgeLength-boxPadding)
	for _, b := range d.boxes {
		b.Label = ofNode[b.Text]
	}
	for _, f := range d.forks {
		f.Label = ofPredicate[f.Text]
	}
}
