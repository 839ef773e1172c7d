package rdf

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/cayleygraph/quad"

	"procreason/graph"
)

func storeOf(t *testing.T, batches []*graph.Batch) *graph.Store {
	s := must(graph.Open(t.TempDir()))
	must(s.Commit(t.Context(), graph.Change{Put: batches}))
	return s
}

func statements(text string) []string {
	return slices.DeleteFunc(slices.Sorted(strings.Lines(text)), func(line string) bool { return line[0] == '#' })
}

func TestAnExportGivesBackWhatWasImported(t *testing.T) {
	var text strings.Builder
	for _, object := range []string{
		`"19.99"^^<xsd#decimal>`, `"19.99"^^<xsd#double>`, `"0.1"^^<xsd#float>`, `"5"^^<xsd#int>`, `"5"^^<xsd#integer>`, `"5"^^<xsd#gYear>`,
		`"0.00000001"^^<xsd#decimal>`, `"10.333333333333333333"^^<xsd#decimal>`, `"18446744073709551615"^^<xsd#unsignedLong>`,
		`"-INF"^^<xsd#float>`, `"NaN"^^<xsd#double>`, `"0x1p4"^^<xsd#double>`, `"-5"^^<xsd#unsignedByte>`, `"1"^^<xsd#boolean>`,
		`"5"^^<schema:Integer>`, `"x"^^<xsd:integer>`, `"6"^^<xsd:integer>`, `"colour"@en-GB`, `"say \"@x"@en`,
		`<http://e/caf%C3%A9>`, `<http://e/café?q=[1]#100%>`, `<urn:isbn:0-486-27557-4>`, `<file:///tmp/a%20b>`, `<mailto:a@e>`,
	} {
		text.WriteString("<http://e/s> <http://e/p> " + strings.Replace(object, "xsd#", xsd, 1) + " <http://e/g> .\n")
	}
	expect(t, statements(export(t, storeOf(t, quads(t, "f", text.String())))), statements(text.String())...)
}

func TestOnlyXMLSchemasNumbersAreNumbers(t *testing.T) {
	for kind, texts := range map[string][]string{
		"double": {"0x1p4", "1_000", "inf", "Infinity", "nan", "", "1e", "--INF"}, "decimal": {"1e3", "INF", "NaN", "infinity", "1.2.3", "."},
		"integer": {"1.0", "0x10", "1-2"}, "unsignedByte": {"-5", "256"}, "positiveInteger": {"0"}, "int": {"2147483648"},
	} {
		for _, text := range texts {
			term := graph.TermOf(quad.TypedString{Value: quad.String(text), Type: quad.IRI(xsd + kind)})
			if _, long := term.LongNumber(); long || term.Kind != graph.KindLiteral {
				t.Errorf("%q of type %s became the number %v", text, kind, term)
			}
		}
	}
}

func TestABlankLabelIsStillTheNodeThatOtherQuadsName(t *testing.T) {
	node := "_:g" + graph.Scope("f")
	expect(t, statements(export(t, storeOf(t, quads(t, "f", "<e:a> <e:b> \"x\" _:g .\n_:g <e:by> \"ann\" .")))),
		`<e:a> <e:b> "x" `+node+" .\n", node+` <e:by> "ann" <reason:name/f> .`+"\n")
}

func TestHalvesOfACharacter(t *testing.T) {
	expect(t, spell(quads(t, "f", `<s> <p> "\uD83D\ude00 \U0001F600 \\uD83D" .`)), `f: p/2 a:s s:😀 😀 \uD83D`)
	for _, escape := range []string{`\uD83D`, `\uDE00\uD83D`, `\U00110000`} {
		if _, err := ReadQuads(t.Context(), strings.NewReader(`<s> <p> "`+escape+`" .`), "f", nil); err == nil || !strings.Contains(err.Error(), "f:1: an escape names no character") {
			t.Errorf("%s: got %v", escape, err)
		}
	}
}

// oddFacts uses awkward texts as every kind of name and term.
func oddFacts() (batches []*graph.Batch) {
	for _, text := range []string{
		"plain", "water cycle", "100%", "a%20b", "crème brûlée", "水の循環", "😀", "/my notes/50% é.md", `C:\notes\a.md`, "a#b#c", "x:50%", "note: this",
		"../up", "_:b", "<>", `"`, "a\nb", "\x01\x7f\u0085", "a\u00a0b\u2028", "\u202e", "caf\xe9", "\uffff", "reason:name/x", "reason:escaped", "http://e/a b", "9:30",
	} {
		b := graph.NewBatch(text)
		for _, term := range []graph.Term{
			graph.Atom(text), graph.Atom(""), graph.String(text), termAround(text), {Kind: graph.KindLiteral, Text: `"` + text + `"@fr`},
			graph.TermOf(quad.LangString{Value: "x", Lang: text}), graph.TermOf(quad.TypedString{Value: "1x", Type: quad.IRI(text)}),
		} {
			b.AddFact(graph.Key{Name: text, Arity: 2}, term, term)
			b.AddFact(graph.Key{Name: text, Arity: 1}, term)
		}
		batches = append(batches, b)
	}
	return batches
}

func TestOddNamesComeBack(t *testing.T) {
	expect(t, spell(quads(t, "export.nq", export(t, storeOf(t, oddFacts())))), spell(oddFacts())...)
}

// An export is valid N-Quads, and means the same after another tool has read and written it.
func TestOtherParsersReadAnExport(t *testing.T) {
	for _, command := range [][]string{
		{"serdi", "-i", "nquads", "-o", "nquads", "-"},
		{"rapper", "--quiet", "-i", "nquads", "-o", "nquads", "-", "http://base.invalid/"},
	} {
		t.Run(command[0], func(t *testing.T) {
			if _, err := exec.LookPath(command[0]); err != nil {
				t.Skip(err)
			}
			var complaints strings.Builder
			parser := exec.CommandContext(t.Context(), command[0], command[1:]...)
			parser.Stdin, parser.Stderr = strings.NewReader(export(t, storeOf(t, oddFacts()))), &complaints
			rewritten, err := parser.Output()
			if err != nil || complaints.Len() > 0 {
				t.Fatalf("%v: %s", err, &complaints)
			}
			expect(t, spell(quads(t, "export.nq", string(rewritten))), spell(oddFacts())...)
		})
	}
}
