package pdf

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/klippa-app/go-pdfium/responses"
)

// glyph is a letter with its outline's box, in points from the lower left corner of the page as it is read.
type glyph struct {
	letter                   rune
	left, right, bottom, top float64
	font
	// spaced says that a space comes before it.
	spaced bool
}

// glyphs returns the letters that run in the page's main direction, turned upright.
func (r *reader) glyphs(p *page, chars []*responses.GetPageTextStructuredChar, fonts []font) (glyphs []glyph) {
	const wrapHyphen = '\x02' // what PDFium makes of a hyphen at the end of a line
	turns, spaced, unknown := mainTurns(chars), false, 0
	for i, c := range chars {
		letter, _ := utf8.DecodeRuneInString(c.Text)
		switch {
		case unicode.IsSpace(letter):
			spaced = true
			continue
		case turnsOf(c.Angle) != turns:
			r.Omit("text that is set at an angle", p.number)
			continue
		case letter == wrapHyphen || letter == '\u00ad' || letter == '\ufffe':
			letter = '-'
		case letter == utf8.RuneError || unicode.IsControl(letter) || utf16.IsSurrogate(letter):
			letter = utf8.RuneError
			unknown++
		}
		g := glyph{letter: letter, font: fonts[i], spaced: spaced}
		g.place(c.PointPosition, turns, p)
		glyphs, spaced = append(glyphs, g), false
	}
	if 3*unknown > len(glyphs) { // the rest is unlikely to be what the page shows
		return nil
	}
	if unknown > 0 {
		r.Omit("signs for which the file gives no letter", p.number)
	}
	return slices.DeleteFunc(glyphs, func(g glyph) bool { return g.letter == utf8.RuneError && !g.spaced })
}

// turnsOf returns by how many quarters a letter is turned clockwise, or -1 for one in between. Italics lean a little.
func turnsOf(angle float64) int {
	quarters := angle / (math.Pi / 2)
	if nearest := math.Round(quarters); math.Abs(quarters-nearest) < 0.25 && nearest >= 0 {
		return int(nearest) % 4
	}
	return -1
}

func mainTurns(chars []*responses.GetPageTextStructuredChar) int {
	counts := make([]int, 4)
	for _, c := range chars {
		if turns := turnsOf(c.Angle); turns >= 0 && strings.TrimSpace(c.Text) != "" {
			counts[turns]++
		}
	}
	return slices.Index(counts, slices.Max(counts))
}

func (g *glyph) place(box responses.CharPosition, turns int, p *page) {
	switch turns {
	case 1:
		g.left, g.right, g.bottom, g.top = p.width-box.Top, p.width-box.Bottom, box.Left, box.Right
	case 2:
		g.left, g.right, g.bottom, g.top = p.width-box.Right, p.width-box.Left, p.height-box.Top, p.height-box.Bottom
	case 3:
		g.left, g.right, g.bottom, g.top = box.Bottom, box.Top, p.height-box.Right, p.height-box.Left
	default:
		g.left, g.right, g.bottom, g.top = box.Left, box.Right, box.Bottom, box.Top
	}
}
