package textfile

import (
	"html"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Only entities with their semicolon count, so "R&D" and "salt&nothing" stay as they are.
var entity = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&#?[A-Za-z0-9]{2,32};`) })

var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]`) })

// Tidy decodes HTML entities in a cell or line, and squeezes it.
func Tidy(text string) string {
	if strings.Contains(text, "&") {
		text = entity().ReplaceAllStringFunc(text, html.UnescapeString)
	}
	return Squeeze(text)
}

// Squeeze trims a text, makes each run of white space one space, composes accents, spells out ligatures and full-width letters, and removes invisible marks.
func Squeeze(text string) string {
	text = strings.Trim(text, " ")
	if plain, spaced := isPlain(text); plain && spaced {
		return strings.Join(strings.Fields(text), " ")
	} else if plain {
		return text
	}
	return squeezeAny(text)
}

func squeezeAny(text string) string {
	var previous rune
	text = strings.Map(func(r rune) rune {
		// Zero-width joiners matter only in emoji and in scripts other than Latin.
		idleJoiner := (r == '\u200c' || r == '\u200d') && previous <= unicode.MaxLatin1
		switch previous = r; {
		case idleJoiner || r == '\u200b' || r == '\ufeff' || r == '\u00ad' || r == '\u2060' || unicode.Is(unicode.Bidi_Control, r):
			return -1
		case r == 'ʼ':
			return '’'
		case unicode.IsControl(r):
			return ' '
		}
		return r
	}, width.Fold.String(withoutLigatures(withoutColours(text))))
	return norm.NFC.String(strings.Join(strings.Fields(text), " "))
}

// Untangle replaces non-breaking spaces and removes colour codes. Copying from a web page or a terminal leaves those,
// and they would hide the text's markup.
func Untangle(text string) string { return strings.ReplaceAll(withoutColours(text), "\u00a0", " ") }

func withoutLigatures(text string) string {
	if !strings.Contains(text, "\xef\xac") { // how they all start in UTF-8
		return text
	}
	return strings.NewReplacer("ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl", "ﬅ", "st", "ﬆ", "st").Replace(text)
}

func withoutColours(text string) string {
	if !strings.Contains(text, "\x1b[") {
		return text
	}
	return colourCode().ReplaceAllLiteralString(text, "")
}

// stable holds common characters beyond ASCII that squeezing leaves as they are: Latin and Greek letters, dashes, quotes, arrows and signs.
var stable = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: '¡', Hi: '¬', Stride: 1}, {Lo: '®', Hi: 'ſ', Stride: 1}, {Lo: 'Α', Hi: 'ω', Stride: 1}, {Lo: '‐', Hi: '…', Stride: 1}, {Lo: '←', Hi: '⋿', Stride: 1},
}}

// isPlain reports whether a text has only ASCII and stable characters, and whether it has tabs or runs of spaces.
func isPlain(text string) (plain, spaced bool) {
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c > ' ' && c <= '~':
		case c == ' ':
			spaced = spaced || at > 0 && text[at-1] == ' '
		case c == '\t':
			spaced = true
		default:
			r, size := utf8.DecodeRuneInString(text[at:])
			if at += size - 1; !unicode.Is(stable, r) {
				return false, false
			}
		}
	}
	return true, spaced
}

// Straighten replaces curly quotes with straight ones.
func Straighten(text string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '‘', '’':
			return '\''
		case '“', '”':
			return '"'
		}
		return r
	}, text)
}

// Only the tags of formatted text count as markup, so that "a < b and c > d" stays.
var markup = sync.OnceValue(func() (patterns struct{ blank, breaking, inline, bold *regexp.Regexp }) {
	const attributes = `(\s+[\w:-]+\s*=[^<>]*)?\s*/?>`
	patterns.blank = regexp.MustCompile(`(?i)<span[^<>]*blank[^<>]*>[\s_]*</span>|<u>[\s_]*</u>|<input` + attributes)
	patterns.breaking = regexp.MustCompile(`(?i)</?(p|br|div|li|ul|ol|img|table|tbody|tr|td|th|h[1-6])` + attributes)
	patterns.inline = regexp.MustCompile(`(?i)</?(span|b|i|u|a|em|strong|sub|sup|font|small|code)` + attributes)
	patterns.bold = regexp.MustCompile(`\B\*\*([^* ][^*]*)\*\*\B`)
	return patterns
})

// Clean returns the plain words of a question or sentence: tidy, with straight quotes, without HTML, and with ____ for a gap.
func Clean(text string) string { return WithoutMarkup(Straighten(Tidy(text))) }

// WithoutMarkup takes HTML's formatting and Markdown's bold type out of a tidy text.
func WithoutMarkup(text string) string {
	if strings.Contains(text, "**") {
		text = markup().bold.ReplaceAllString(text, "$1")
	}
	if !strings.Contains(text, "<") {
		return text
	}
	text = markup().blank.ReplaceAllLiteralString(text, "____")
	text = markup().breaking.ReplaceAllLiteralString(text, " ")
	return Squeeze(markup().inline.ReplaceAllLiteralString(text, ""))
}
