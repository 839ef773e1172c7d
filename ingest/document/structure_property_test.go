package document_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph"
	"procreason/graph/property"
	"procreason/graph/vocab"
	"procreason/ingest/document"
	"procreason/ingest/format/textfile"
)

// Whatever the order of the words, what is stated of a process stands in the text, on the line that the fact gives.
func TestStructureQuotesItsLine(t *testing.T) {
	pieces := strings.Split("melting|Melting|ice|water|the|a|is|are|needs|makes|turns|moves|into|from|to|of|out of|,|and|(|)|:|;|.|it|It|when|during|by|not|cannot|without|"+
		"faster with|speeds up|while|slows|also called|This is called|a kind of|the process by which|has three stages|The stages of|First,|Then|Finally,|melts|more|less|\n\n|\n\n# |\n\n- |\n\n1. ", "|")
	property.Check(t, func(t *rapid.T) {
		var text strings.Builder
		for range 20 {
			text.WriteString(strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 8).Draw(t, "words"), " "))
			text.WriteString(rapid.SampledFrom([]string{"\n\n", "\n\nMelting ", "\n\n# Melting\n\n- ", " melting\n\n"}).Draw(t, "joint"))
		}
		d, err := document.FromText(textfile.File{Name: "f.md", Text: text.String()}, "f.md")
		if err != nil {
			t.Fatal(err)
		}
		batches, err := document.Ingest(t.Context(), []*document.Document{d}, document.Options{Known: map[string]string{"melting": "melting"}})
		if err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(strings.ToLower(text.String()), "\n")
		for _, p := range []*vocab.Predicate{vocab.ProcessNeeds, vocab.ProcessMakes, vocab.ProcessChanges, vocab.ProcessMoves, vocab.ProcessRate, vocab.ProcessCauses} {
			for f := range batches[0].FactsOf(graph.KeyOf(p)) {
				if line := strings.Join(strings.Fields(lines[f.Line-1]), " "); !strings.Contains(line, strings.ToLower(f.Args[1].Text)) {
					t.Fatalf("%s has %q, which is not in line %d: %q", p.Name, f.Args[1].Text, f.Line, line)
				}
			}
		}
	})
}
