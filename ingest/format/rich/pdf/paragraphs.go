package pdf

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"procreason/ingest/format/prose"
	"procreason/ingest/format/rich/typeset"
)

// passage is the lines of one paragraph.
type passage struct {
	lines []*line
	apart bool
}

func (p *passage) last() *line { return p.lines[len(p.lines)-1] }

// joiner tells which lines were only wrapped.
type joiner struct {
	pages []page
	body  float64
	// leading is the usual distance from a line to the next of its paragraph, in font sizes.
	leading float64
	// words holds the words that stand whole on a line, which show where a hyphen belongs.
	words map[string]bool
}

func newJoiner(pages []page) joiner {
	j := joiner{pages: pages, body: bodySize(pages), leading: 1.2, words: map[string]bool{}}
	var leadings []float64
	for _, p := range pages {
		for i, l := range p.lines {
			if i > 0 && startsLower(l.text) && typeset.MarkerOf(l.text) == "" && l.base < p.lines[i-1].base && !l.code {
				leadings = append(leadings, (p.lines[i-1].base-l.base)/l.size)
			}
			for word := range strings.FieldsFuncSeq(strings.ToLower(l.text), endsWord) {
				j.words[word] = true
			}
		}
	}
	if leadings != nil {
		j.leading = min(max(median(leadings), j.leading), 2.6)
	}
	return j
}

func endsWord(r rune) bool { return r != '-' && !unicode.IsLetter(r) }

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}

func (j *joiner) passages() (all []passage) {
	for _, p := range j.pages {
		for i := range p.lines {
			l, open := &p.lines[i], len(all)-1
			// Footnotes stand between the two halves of a paragraph that goes on overleaf.
			for i == 0 && startsLower(l.text) && open > 0 && all[open].last().size < 0.94*l.size && all[open].last().page == l.page-1 {
				open--
			}
			if open >= 0 && j.goesOn(&all[open], l) {
				all[open].lines = append(all[open].lines, l)
			} else {
				all = append(all, passage{lines: []*line{l}, apart: i > 0 && j.standsApart(&p.lines[i-1], l)})
			}
		}
	}
	return all
}

func (j *joiner) standsApart(above, l *line) bool { return above.base-l.base > 1.2*j.leading*l.size }

// goesOn reports whether a line belongs to the paragraph before it.
func (j *joiner) goesOn(p *passage, l *line) bool {
	first, above := p.lines[0], p.last()
	ended, isItem := prose.EndsSentence(above.text), typeset.MarkerOf(first.text) != ""
	// A line was wrapped if the next word would not have fitted on it.
	width, spare := above.right-above.left, above.room-l.firstWord
	full := spare < l.size && width > 12*l.size
	movedOn := l.page != above.page || l.base > above.base
	switch {
	case !l.hasSizeOf(above), !movedOn && (j.standsApart(above, l) || !l.overlaps(above)), l.lastCell > 0:
		return false
	case first.lastCell > 0: // the last cell of a row may have more lines
		return !movedOn && math.Abs(l.left-first.lastCell) < l.size/2
	case first.code, l.code && (ended || !full):
		return false
	case typeset.MarkerOf(l.text) != "":
		return full && !ended && !isItem && !movedOn && !startsList(l.text) && math.Abs(l.left-above.left) < l.size/2 && j.reachesMargin(above)
	case startsLower(l.text) && !ended:
		return spare < 6*l.size && width > 8*l.size || above.clear-l.firstWord < 2*l.size || strings.HasSuffix(above.text, "-")
	case !full, patterns().labelled.MatchString(l.text), above.bold != l.bold && (len(p.lines) == 1 || ended):
		return false
	case movedOn:
		return !ended && j.reachesMargin(above)
	case isItem && l.left > first.left+l.size/2, l.size > headingSize*j.body:
		return true
	}
	indented := l.left > above.left+0.7*l.size
	return (!ended || !indented && !isItem) && (j.reachesMargin(above) || len(p.lines) > 1)
}

func startsList(text string) bool {
	marker := strings.Trim(typeset.MarkerOf(text), "(). ")
	return slices.Contains([]string{"1", "a", "A", "i", typeset.Bullet}, marker)
}

// reachesMargin tells a full line from the longest of some short ones: it ends far to the right, or another column follows.
func (j *joiner) reachesMargin(l *line) bool {
	p := &j.pages[l.page-1]
	return l.right+l.room > 0.72*p.width || slices.ContainsFunc(p.lines[max(0, len(p.lines)-10):], func(other line) bool { return other.left > l.right+l.room })
}

// runs joins the lines of a passage.
func (j *joiner) runs(p passage) (runs []typeset.Run) {
	for i, l := range p.lines {
		next := slices.Clone(l.runs)
		if i > 0 {
			above, last := p.lines[i-1], &runs[len(runs)-1]
			switch stem, broken := strings.CutSuffix(above.text, "-"); {
			case !broken || strings.HasSuffix(stem, " "):
				last.Text += " "
			case !last.Code && j.mends(stem, l.text):
				last.Text = strings.TrimSuffix(last.Text, "-")
			}
			if l.page != above.page {
				next = turnPage(next, l.page, strings.HasSuffix(last.Text, " "))
			}
		}
		runs = append(runs, next...)
	}
	return runs
}

// turnPage marks where the runs of a line start a page. The rest of a broken word stays with its start.
func turnPage(runs []typeset.Run, page int, atWord bool) []typeset.Run {
	if atWord {
		runs[0].Place = page
	} else if rest, after, found := strings.Cut(runs[0].Text, " "); found {
		runs = slices.Insert(runs, 1, runs[0])
		runs[0].Text, runs[1].Text, runs[1].Place = rest+" ", after, page
	}
	return runs
}

// mends reports whether the hyphen after a line's stem is no part of the word. The document's own spelling counts most.
func (j *joiner) mends(stem, next string) bool {
	before, after := strings.FieldsFunc(strings.ToLower(stem), endsWord), strings.FieldsFunc(strings.ToLower(next), endsWord)
	if last, _ := utf8.DecodeLastRuneInString(stem); !unicode.IsLetter(last) || len(after) == 0 {
		return false
	}
	start, end := before[len(before)-1], after[0]
	return !j.words[start+"-"+end] && (j.words[start+end] || prose.MendsWord(stem+"-", next))
}
