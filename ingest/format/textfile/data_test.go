package textfile_test

import (
	"testing"

	"procreason/ingest/format/textfile"
)

func TestDataIsToldFromProse(t *testing.T) {
	for text, want := range map[string]string{
		"# A graph\n@prefix ex: <http://example.org/> .\nex:a ex:b ex:c .": "Turtle",
		"PREFIX ex: <http://example.org/>\nex:a a ex:b .":                  "Turtle",
		"<urn:a> a <urn:b> ;\n  <urn:c> 3 .":                               "Turtle",
		"ex:ice ex:is \"cold\" .\nex:fog a ex:Cloud .":                     "Turtle",
		"<?xml version=\"1.0\"?>\n<rdf:RDF></rdf:RDF>":                     "XML",
		`["ice", "fog"]`:                           "JSON",
		"melts(ice).\nwet(X) :- melts(X).":         "a file of facts or rules",
		"city,rain\nOslo,760\n":                    "a table",
		"name: pump\nparts:\n  - valve\n":          "YAML or a file of settings",
		"Ice melts, and it drips.\nIt dries, too.": "",
		"It holds 1,000 litres (about a tonne).":   "",
		"Melting: a solid thaws\nFog: low cloud":   "",
		"[1] Ice melts.\n":                         "",
		"<p>Ice melts.</p>":                        "",
		"<?xml version=\"1.0\"?>\n<html></html>":   "",
	} {
		if got := (textfile.File{Text: text}).DataKind(); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}
