package typeset

import (
	"slices"
	"strings"
)

// IsTypewriter reports whether a font's name is that of one in which code is set.
func IsTypewriter(font string) bool {
	font = strings.ToLower(font)
	return !strings.Contains(font, "monotype") && slices.ContainsFunc(
		[]string{"mono", "courier", "consol", "menlo", "monaco", "typewriter", "code", "cmtt", "cmsltt", "sftt", "nimbusmon"},
		func(part string) bool { return strings.Contains(font, part) && !strings.Contains(font, "unicode") })
}

// Raised spells a superscript so that 10³ does not become 103.
func Raised(text string) string {
	const plain, raised = "0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"
	return strings.Map(func(r rune) rune {
		if i := strings.IndexRune(plain, r); i >= 0 {
			return []rune(raised)[i]
		}
		return r
	}, text)
}

// PlainIfAllCode takes typewriter type for ordinary type in a document that has next to no other.
func PlainIfAllCode(runs []*Run) {
	code, all := 0, 0
	for _, run := range runs {
		if all += len(run.Text); run.Code {
			code += len(run.Text)
		}
	}
	for _, run := range runs {
		run.Code = run.Code && 10*code < 9*all
	}
}

// RunsOf returns the runs of some paragraphs, and of the tables among them.
func RunsOf(paragraphs []Paragraph) (runs []*Run) {
	for _, p := range paragraphs {
		for i := range p.Runs {
			runs = append(runs, &p.Runs[i])
		}
		for _, cell := range slices.Concat(p.Rows...) {
			runs = append(runs, RunsOf(cell)...)
		}
	}
	return runs
}
