package pdf

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/responses"

	"procreason/ingest/format/rich/typeset"
)

// font is how a letter is set.
type font struct {
	size       float64
	bold, code bool
}

// fontsOf returns the font of each character of a page. Asking is slow, so the letters of a word share the font of its first.
func fontsOf(engine pdfium.Pdfium, at requests.Page, chars []*responses.GetPageTextStructuredChar) ([]font, error) {
	text, err := engine.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: at})
	if err != nil {
		return nil, err
	}
	fonts, before := make([]font, len(chars)), ' '
	for i, c := range chars {
		letter, _ := utf8.DecodeRuneInString(c.Text)
		if i > 0 && (unicode.IsSpace(letter) || unicode.IsLetter(before) && unicode.IsLetter(letter) || letter == '.' && before == '.') {
			fonts[i] = fonts[i-1]
		} else if fonts[i], err = fontAt(engine, text.TextPage, i); err != nil {
			return nil, err
		}
		before = letter
	}
	_, err = engine.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: text.TextPage})
	return fonts, err
}

func fontAt(engine pdfium.Pdfium, text references.FPDF_TEXTPAGE, index int) (font, error) {
	const fixedPitch = 1
	size, err := engine.FPDFText_GetFontSize(&requests.FPDFText_GetFontSize{TextPage: text, Index: index})
	if err != nil {
		return font{}, err
	}
	// A letter may have no matrix and no named font, and is then plain.
	f := font{size: math.Abs(size.FontSize)}
	if m, err := engine.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: text, Index: index}); err == nil {
		f.size *= math.Hypot(float64(m.Matrix.C), float64(m.Matrix.D))
	}
	if info, err := engine.FPDFText_GetFontInfo(&requests.FPDFText_GetFontInfo{TextPage: text, Index: index}); err == nil {
		f.bold, f.code = isBold(info.FontName), info.Flags&fixedPitch != 0 || typeset.IsTypewriter(info.FontName)
	}
	f.size = max(1, f.size)
	return f, nil
}

// isBold goes by a font's name, since the weights that files state are unreliable. The last names are TeX's.
func isBold(name string) bool {
	name = strings.ToLower(name)
	return !strings.Contains(name, "medium") && slices.ContainsFunc([]string{"bold", "black", "heavy", "demi", "-medi", "cmbx", "cmb10", "sfbx"},
		func(part string) bool { return strings.Contains(name, part) })
}
