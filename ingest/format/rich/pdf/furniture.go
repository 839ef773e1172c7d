package pdf

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"procreason/ingest/format/rich/typeset"
)

var patterns = sync.OnceValue(func() (p struct{ pageNumber, contents, labelled *regexp.Regexp }) {
	p.pageNumber = regexp.MustCompile(`^(?i:[-–—( ]*(?:page |p\. ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?\d{1,4})?[-–—) ]*)$`)
	p.contents = regexp.MustCompile(`(?:\. ?){4,}\s*(?:\d+|[ivx]+)(?:, \d+)*$`)
	p.labelled = regexp.MustCompile(`^(?:\p{Lu}\pL+(?: \pL+)?(?: \d+)?|Q\d+): `)
	return p
})

// dropFurniture takes out page numbers, running heads and feet, and tables of contents.
func (r *reader) dropFurniture() {
	type slot struct {
		height int
		words  string
	}
	heightOf := func(l *line) int { return int(math.Round(l.base / 3)) }
	body, repeats, margins := bodySize(r.pages), map[slot]int{}, make([][]*line, len(r.pages))
	numbered := map[int]int{}
	for i := range r.pages {
		margins[i] = slices.Concat(r.pages[i].margin(1, body), r.pages[i].margin(-1, body))
		for _, l := range margins[i] {
			repeats[slot{heightOf(l), withoutNumbers(l.text)}]++
			if patterns().pageNumber.MatchString(l.text) {
				numbered[heightOf(l)]++
			}
		}
	}
	// Heads change with the chapter. Where most lines at one height repeat, the others there are heads too.
	repeated, all := map[int]int{}, map[int]int{}
	for s, n := range repeats {
		if all[s.height] += n; n > 1 {
			repeated[s.height] += n
		}
	}
	// A height that the running text also reaches on other pages is no margin.
	for i := range r.pages {
		for j := range r.pages[i].lines {
			if l := &r.pages[i].lines[j]; !slices.Contains(margins[i], l) {
				all[heightOf(l)] += 2
			}
		}
	}
	example := ""
	for i := range r.pages {
		for _, l := range margins[i] {
			h := heightOf(l)
			if patterns().pageNumber.MatchString(l.text) && (numbered[h] > 1 || strings.Contains(l.text, fmt.Sprint(l.page))) {
				l.text = ""
			} else if 2*repeated[h] > all[h] && 3*all[h] >= len(r.pages) {
				if example == "" {
					example = strings.Join(strings.Fields(l.text), " ")
				}
				l.text = ""
			}
		}
		r.dropContents(&r.pages[i])
	}
	if example != "" {
		r.Omit(fmt.Sprintf("running heads and feet, such as %.60q", example), 0)
	}
}

// margin returns the lines that stand apart at the top of a page (side 1) or at its foot (side -1), in small or ordinary type.
func (p *page) margin(side, body float64) (found []*line) {
	const mostLines, band = 4, 0.2
	var lines []*line
	for i := range p.lines {
		lines = append(lines, &p.lines[i])
	}
	slices.SortStableFunc(lines, func(a, b *line) int { return int(math.Round(side * (b.base - a.base))) })
	for i, l := range lines[:min(len(lines), mostLines)] {
		if side*(l.base/p.height-0.5) < 0.5-band || l.size > 1.15*body || isNumberedText(l.text) {
			break
		}
		if i+1 == len(lines) || side*(l.base-lines[i+1].base) > 1.7*l.size {
			return lines[:i+1]
		}
	}
	return nil
}

// isNumberedText reports whether a line is one that a quiz or a procedure may repeat, often at one height.
func isNumberedText(text string) bool {
	first, _, _ := strings.Cut(strings.ToLower(text), " ")
	return typeset.MarkerOf(text) != "" && !patterns().pageNumber.MatchString(text) ||
		slices.Contains([]string{"question", "answer", "step", "exercise"}, strings.TrimRight(first, ":"))
}

func withoutNumbers(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }), " ")
}

// dropContents takes out the lines of a table of contents or an index, and those that were emptied.
func (r *reader) dropContents(p *page) {
	const fewest = 3
	p.lines = slices.DeleteFunc(p.lines, func(l line) bool { return l.text == "" })
	rest := slices.DeleteFunc(slices.Clone(p.lines), func(l line) bool {
		return (strings.Contains(l.text, "....") || strings.Contains(l.text, ". . .")) && patterns().contents.MatchString(l.text)
	})
	if len(p.lines)-len(rest) >= fewest {
		// Chapters often have a gap in place of the dots.
		p.lines = slices.DeleteFunc(rest, func(l line) bool {
			return l.bold && strings.HasSuffix(strings.TrimRight(l.text, "0123456789"), "\t")
		})
		p.hasContent = len(p.lines) > 0
		r.Omit("the table of contents or index", p.number)
	}
}

// bodySize returns the size in which most of the running text is set.
func bodySize(pages []page) (size float64) {
	letters := map[float64]int{}
	for _, p := range pages {
		for _, l := range p.lines {
			rounded, weight := math.Round(2*l.size)/2, len(l.text)
			if l.code {
				weight = 1
			}
			if letters[rounded] += weight; letters[rounded] > letters[size] {
				size = rounded
			}
		}
	}
	return size
}
