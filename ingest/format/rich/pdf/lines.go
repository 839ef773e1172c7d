package pdf

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"procreason/ingest/format/rich/typeset"
)

type page struct {
	number        int
	width, height float64
	// hasContent says that anything is drawn on it.
	hasContent bool
	lines      []line
}

// line is a line of print. Tabs stand for its wide gaps.
type line struct {
	runs              []typeset.Run
	text              string
	page              int
	left, right, base float64
	size              float64
	bold, code        bool
	// firstWord is the width of the first word, and lastCell where the text after the last wide gap starts.
	firstWord, lastCell float64
	// room is the space that is left before the margin.
	room float64
	// clear is the space that is left before the next cell or column, or infinite.
	clear float64
}

func (l *line) overlaps(other *line) bool { return l.left < other.right && other.left < l.right }

func (l *line) hasSizeOf(other *line) bool { return math.Abs(l.size-other.size) < 0.06*l.size }

// linesOf starts a line wherever a letter leaves the height of the last, or goes back.
func linesOf(glyphs []glyph, p *page) (lines []line) {
	for len(glyphs) > 0 {
		n, model := 1, glyphs[0]
		for ; n < len(glyphs); n++ {
			g := glyphs[n]
			size := max(g.size, model.size)
			if height := ((g.bottom+g.top)/2 - model.bottom) / size; height < -0.5 || height > 1.05 || g.left < glyphs[n-1].left-size {
				break
			}
			if standsOnLine(g) && (g.size >= model.size || !standsOnLine(model)) {
				model = g
			}
		}
		if l := newLine(glyphs[:n], p.number); l.text != "" {
			lines = append(lines, l)
		}
		glyphs = glyphs[n:]
	}
	return lines
}

func standsOnLine(g glyph) bool {
	return (unicode.IsLetter(g.letter) || unicode.IsDigit(g.letter)) && !strings.ContainsRune("gjpqyQJ", g.letter)
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

func newLine(glyphs []glyph, page int) line {
	l := line{page: page, left: glyphs[0].left, right: glyphs[len(glyphs)-1].right}
	var sizes, bottoms []float64
	for _, g := range glyphs {
		sizes, bottoms = append(sizes, g.size), append(bottoms, g.bottom)
	}
	l.size, l.base, l.firstWord = median(sizes), median(bottoms), l.right-l.left
	var text []byte
	var ends []int
	for i, g := range glyphs {
		if i == 0 && len(glyphs) > 1 && isBullet(g, glyphs[1]) {
			g.letter, g.code, g.bold, glyphs[1].spaced = '•', false, glyphs[1].bold, true
		} else if i > 0 {
			text = append(text, l.gap(text, glyphs[i-1], g)...)
		}
		if n := len(l.runs); n == 0 || l.runs[n-1].Bold != g.bold || l.runs[n-1].Code != g.code {
			l.runs, ends = append(l.runs, typeset.Run{Bold: g.bold, Code: g.code}), append(ends, len(text))
		}
		if g.size < 0.85*l.size && g.bottom > l.base+0.2*l.size {
			text = append(text, typeset.Raised(string(g.letter))...)
		} else if g.letter != utf8.RuneError {
			text = utf8.AppendRune(text, g.letter)
		}
	}
	l.text, ends = string(text), append(ends, len(text))
	for i := range l.runs {
		l.runs[i].Text = l.text[ends[i]:ends[i+1]]
	}
	l.text, l.bold = strings.TrimSpace(l.text), (&typeset.Paragraph{Runs: l.runs}).IsBold()
	return l
}

// isBullet knows the bullets that come from fonts of symbols, and Word's "o", which is set in typewriter type.
func isBullet(g, next glyph) bool {
	return unicode.Is(unicode.Co, g.letter) || g.letter == utf8.RuneError && next.spaced || g.letter == 'o' && g.code && !next.code && next.spaced
}

// gap returns what stands between two letters. After a list's marker or a section's number, any gap is a space.
func (l *line) gap(text []byte, before, g glyph) string {
	const longestMarker = len("10.10.10")
	width := (g.left - before.right) / l.size
	if !g.spaced && width < 0.8 || width < 0.2 && g.size < 0.85*before.size { // a raised or lowered sign is part of its word
		return ""
	}
	// Listings spread their letters, and PDFium takes that for spaces. A true one sets the letters' middles further apart.
	if g.code && before.code && g.left+g.right-before.left-before.right < 2*0.74*g.size {
		return ""
	}
	l.firstWord = min(l.firstWord, before.right-l.left)
	if width < 1.6 || g.code && before.code ||
		len(text) <= longestMarker && (typeset.MarkerOf(string(text)+" x") == string(text)+" " || strings.Contains(string(text), ".") && strings.Trim(string(text), "0123456789.") == "") {
		return " "
	}
	l.lastCell = g.left
	return "\t"
}
