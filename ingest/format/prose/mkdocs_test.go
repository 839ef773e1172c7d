package prose_test

import (
	"testing"

	"procreason/ingest/format/prose"
)

func TestMarksOfMkDocsAndMDX(t *testing.T) {
	for text, want := range map[string]string{
		`Press ++ctrl+alt+del++ or (++enter++), then ++"My Key"++.`:                "Press Ctrl+Alt+Del or (Enter), then My Key.",
		"C++ and C++ differ, as do i++ and ++i, or a++b++c.":                       "C++ and C++ differ, as do i++ and ++i, or a++b++c.",
		"H~2~O and Ca(OH)~2~ fill 3 m^2^ on the 1^st^.":                            "H2O and Ca(OH)2 fill 3 m2 on the 1st.",
		"It is 10^3^, 5~10~20, ~5~ or x^2 + y^2.":                                  "It is 10^3^, 5~10~20, ~5~ or x^2 + y^2.",
		"The ^^new^^ pump is~~not~~ on.":                                           "The new pump is on.",
		"Use {++warm++}{--cold--} {~~oil~>water~~} {==now==}.{>>why?<<}":           "Use warm water now.|1//why?",
		"The HTML loads.\n*[HTML]: Hyper Text\n\n*[W3C]: A body\n\nIt ends.":       "The HTML loads.|It ends.",
		"--8<-- \"part.md\"\n\n*[Ice](ice.md) melts*: so.":                         "Ice melts: so.",
		"---\ntitle: Tea\n---\nimport A from './a';\nimport B from './b';\nIt is.": "title=Tea|It is.",
		"# Tea\nimport A from './a';\n\nWe\nimport tea from 'abroad'":              "Tea|We import tea from 'abroad'",
	} {
		if got := sketch(t, text, prose.Markdown); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
