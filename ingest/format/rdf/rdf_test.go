package rdf

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/cayleygraph/quad"
	"pgregory.net/rapid"

	"procreason/graph"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func quads(t testing.TB, source, text string) []*graph.Batch {
	return must(ReadQuads(t.Context(), strings.NewReader(text), source, nil))
}

// spell lists the batches' distinct facts, sorted.
func spell(batches []*graph.Batch) []string {
	var lines []string
	for _, b := range batches {
		for f := range b.Facts() {
			line := b.Source() + ": " + f.Key.String()
			if f.Key.Builtin {
				line += " (built in)"
			}
			for _, arg := range f.Args {
				line += fmt.Sprintf(" %c:%s", "asifblc"[arg.Kind], arg.Text)
			}
			lines = append(lines, line)
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func expect(t rapid.TB, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("got  %q\nwant %q", got, want)
	}
}

func export(t testing.TB, s *graph.Store) string {
	v := must(s.View(t.Context()))
	defer v.Close()
	var out bytes.Buffer
	if err := v.Export(t.Context(), &out, nil); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

const xsd = "http://www.w3.org/2001/XMLSchema#"

func TestLiterals(t *testing.T) {
	for literal, want := range map[string]string{
		`"a\tb\u00e9"`:                            "s:a\tbé",
		`"<>"`:                                    "s:<>",
		`<>`:                                      "a:",
		`<water\u0020cycle>`:                      "a:water cycle",
		`"say \"@x"@en-GB`:                        `l:"say \"@x"@en-GB`,
		`"x"^^<` + xsd + `string>`:                "s:x",
		`"+007"^^<` + xsd + `int>`:                "i:7",
		`"2"^^<` + xsd + `double>`:                "f:2.0",
		`"1.50"^^<` + xsd + `decimal>`:            "f:1.5",
		`"99999999999999999999"^^<xsd:integer>`:   `l:"99999999999999999999"^^<xsd:integer>`,
		`"0.12345678901234567890"^^<xsd:decimal>`: `l:"0.12345678901234567890"^^<xsd:decimal>`,
		`"2001-02-03T04:05:06+07:00"^^<` + xsd + `dateTime>`: `l:"2001-02-03T04:05:06+07:00"^^<` + xsd + `dateTime>`,
	} {
		expect(t, spell(quads(t, "f", "<s> <p> "+literal+" .")), "f: p/2 a:s "+want)
	}
}

func TestBadStatementsGiveTheirLine(t *testing.T) {
	good := strings.Repeat("<a> <b> <c> . # fine\n\n", 20000)
	for bad, want := range map[string]string{
		"  <a> <b c> <d> .":     "f:40001:9: unexpected ' '",
		"<a> <b> <c>":           "f:40001:12: the statement is not finished",
		"just three words .":    "f:40001:1: unexpected 'j'",
		"<a> <b> \"caf\xe9\" .": "f:40001: the file is read as UTF-8",
		"_:n <reason:arg/1/2/t> <a> .\n_:n <reason:arg/1/2/t> <b> .": "f:40002: this t/2 fact already has another argument 1",
		"@prefix x: <y> .":                                           "looks like Turtle",
		`<a> <b> "\UFFFFFFFF" .`:                                     "f:40001: an escape names no character",
		"_:n <reason:arg/1/3/t> <a> .":                               "f:40001: this t/3 fact lacks 2 of its arguments",
		"_:n <reason:arg/1/99999999/t> <a> .":                        "f:40001: a fact may have at most 1024 arguments",
		strings.Repeat("x", maxLine+1):                               "f:40001: this line is longer",
		"_:n <reason:arg/1/1/t> <a> .\n_:n <reason:arg/1/1/t> <b> .": "f:40002: this t/1 fact already has another argument 1",
	} {
		if _, err := ReadQuads(t.Context(), strings.NewReader(good+bad), "f", nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", bad, err, want)
		}
	}
}

func TestAnyLineEndAndRepeatedEdges(t *testing.T) {
	const text = "_:n <reason:arg/1/1/t> <a> .\n\n_:n <reason:arg/1/1/t> <a> . # again\n<a> <b> <c> .\n"
	for _, end := range []string{"\n", "\r\n", "\r"} {
		slowly := func(text string) io.Reader {
			return iotest.OneByteReader(strings.NewReader(strings.ReplaceAll(text, "\n", end)))
		}
		expect(t, spell(must(ReadQuads(t.Context(), slowly(text), "f", nil))), "f: b/2 a:a a:c", "f: t/1 a:a")
		if _, err := ReadQuads(t.Context(), slowly(text+"<a>"), "f", nil); err == nil || !strings.HasPrefix(err.Error(), "f:5:") {
			t.Errorf("%q: got %v", end, err)
		}
	}
}

func TestFilesKeepTheirBlankNodesAndLabelledQuadsApart(t *testing.T) {
	s := must(graph.Open(t.TempDir()))
	ingest := func(file, text string) []string {
		must(s.Commit(t.Context(), graph.Change{Put: quads(t, file, text)}))
		v := must(s.View(t.Context()))
		defer v.Close()
		var listed []string
		for _, source := range v.Sources() {
			listed = append(listed, fmt.Sprint(source.Name, "<", source.File, " ", source.Facts))
		}
		return append(listed, fmt.Sprint(v.Predicates()))
	}
	ingest("one", "_:x <p> <o> <shared> .\n<a> <p> <o> <own> .\n<b> <p> <o> .")
	expect(t, ingest("two", "_:x <p> <o> <shared> ."), "one< 1", "own<one 1", "shared<one 1", "shared<two 1", "[{p/2 4}]")
	expect(t, ingest("one", "<a> <p> <o> <other> ."), "other<one 1", "shared<two 1", "[{p/2 2}]")
	expect(t, ingest("two", ""), "other<one 1", "two< 0", "[{p/2 1}]")
}

func TestExportReadsBackTheSame(t *testing.T) {
	awkward := rapid.SampledFrom([]string{`"`, `"@`, `"^^<`, "<", ">", `\`, " ", "\n", "\x00", "_:", "reason:", "reason:arg/1/1/", "user/", "é", "\u0085", "a"})
	text := rapid.OneOf(rapid.String(), rapid.Map(rapid.SliceOfN(awkward, 0, 4), func(parts []string) string { return strings.Join(parts, "") }))
	term := rapid.OneOf(
		rapid.Map(text, graph.Atom), rapid.Map(text, graph.String), rapid.Map(text, termAround),
		rapid.Map(rapid.Int64(), graph.Int), rapid.Map(rapid.Float64(), graph.Float),
		rapid.Map(rapid.SampledFrom([]float64{math.Inf(1), math.Inf(-1), math.NaN()}), graph.Float),
		rapid.Just(graph.Blank("b"+newLoader("elsewhere", nil).scope)),
		rapid.Map(text, func(s string) graph.Term { return graph.TermOf(quad.LangString{Value: quad.String(s), Lang: "en"}) }),
		rapid.Map(text, func(s string) graph.Term {
			return graph.TermOf(quad.TypedString{Value: quad.String(s), Type: "my type"})
		}),
	)
	for seed := range 5 {
		var batches []*graph.Batch
		for n := range 4 {
			batches = append(batches, rapid.Custom(func(t *rapid.T) *graph.Batch {
				b := graph.NewBatch(text.Draw(t, "source") + fmt.Sprint(n))
				for range 150 {
					key := graph.Key{Name: text.Draw(t, "name"), Arity: rapid.IntRange(0, 4).Draw(t, "arity")}
					if rapid.Bool().Draw(t, "built in") {
						key.Name, key.Builtin = "alias", true
					}
					b.AddFact(key, rapid.SliceOfN(term, key.Arity, key.Arity).Draw(t, "arguments")...)
				}
				return b
			}).Example(10*seed+n))
		}
		first, second := must(graph.Open(t.TempDir())), must(graph.Open(t.TempDir()))
		must(first.Commit(t.Context(), graph.Change{Put: batches}))
		exported := export(t, first)
		read := quads(t, "export.nq", exported)
		expect(t, spell(read), spell(batches)...)
		must(second.Commit(t.Context(), graph.Change{Put: read}))
		expect(t, slices.Sorted(strings.Lines(export(t, second))), slices.Sorted(strings.Lines(exported))...)
	}
}

func TestJSONLDLosesNothing(t *testing.T) {
	got := must(ReadJSONLD(t.Context(), `[{
		"@context": {"@version": 1.1, "ex": "http://example.org/", "knows": {"@id": "ex:knows", "@type": "@id"}},
		"@id": "ann", "@type": "Person", "knows": "bob smith", "age": 9007199254740993, "height": 1.6500000000000001,
		"ex:name": {"@value": "Ann", "@language": "en"}, "happy": true, "pet": {"name": "Rex"}
	}, {"@id": "trips", "@graph": [{"@id": "ann", "went": {"@value": "2001-02-03T04:05:06+07:00", "@type": "`+xsd+`dateTime"}}]}]`, "f"))
	pet := "b:b0" + newLoader("f", nil).scope
	expect(t, spell(got),
		"f: age/2 a:ann i:9007199254740993",
		`f: happy/2 a:ann l:"true"^^<`+xsd+`boolean>`,
		"f: height/2 a:ann f:1.6500000000000001",
		"f: http://example.org/knows/2 a:ann a:bob smith",
		`f: http://example.org/name/2 a:ann l:"Ann"@en`,
		"f: http://www.w3.org/1999/02/22-rdf-syntax-ns#type/2 a:ann a:Person",
		"f: name/2 "+pet+" s:Rex",
		"f: pet/2 a:ann "+pet,
		`trips: went/2 a:ann l:"2001-02-03T04:05:06+07:00"^^<`+xsd+`dateTime>`)
}

func TestJSONLDListsAndReverseProperties(t *testing.T) {
	got := must(ReadJSONLD(t.Context(), `{"@id": "_:x", "steps": {"@list": ["a", {"@id": "_:x"}]}, "@reverse": {"owns": {"@id": "ann"}}}`, "f"))
	short := strings.NewReplacer(newLoader("f", nil).scope, "", "http://www.w3.org/1999/02/22-rdf-syntax-ns#", "", "f: ", "", "/2", "")
	want := "first b:b1 b:b0|first b:b2 s:a|rest b:b1 a:nil|rest b:b2 b:b1|owns a:ann b:b0|steps b:b0 b:b2"
	expect(t, []string{short.Replace(strings.Join(spell(got), "|"))}, want)
}

func TestJSONLDReadsNothingElse(t *testing.T) {
	const context = `{"@context": {"p": "http://example.org/p"}}`
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		t.Error("the context was fetched")
		fmt.Fprint(w, context)
	}))
	defer server.Close()
	file := filepath.ToSlash(filepath.Join(t.TempDir(), "context.jsonld"))
	if err := os.WriteFile(file, []byte(context), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, address := range []string{server.URL, file} {
		for _, form := range []string{`"@context": %q`, `"@context": {"@version": 1.1, "@import": %q}`, `"q": {"@context": [%q], "p": 1}`} {
			_, err := ReadJSONLD(t.Context(), "{\n"+fmt.Sprintf(form, address)+`, "@id": "a", "p": 1}`, "f")
			if err == nil || !strings.Contains(err.Error(), "f:2: the context") {
				t.Errorf("%s in %s: got %v", address, form, err)
			}
		}
		if _, err := ReadJSONLD(t.Context(), fmt.Sprintf("%q", address), "f"); err == nil {
			t.Errorf("the bare address %s was taken for a document", address)
		}
	}
}

func TestBadJSONLD(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": 1,\n}":                "f:3: this is not JSON",
		"{}\n{}":                         "f:2: this is not JSON",
		"":                               "f:1: this is not JSON",
		"[{},\n{\"a\": 1,\n\"@id\": 3}]": "f:3: this is not valid JSON-LD",
		"{\"@context\": {\"a\": \"x:a\",\n\"b\": 7},\n\"a\": 1}":                                        "f:2: this is not valid JSON-LD",
		"{\"@context\": {\"id\": \"@id\"}, \"@graph\": [{\"id\": \"a\"},\n{\"p\": [1,\n{\"id\": 3}]}]}": "f:3: this is not valid JSON-LD",
		"{\"a\": 1,\n\"p\": {\"@value\": \"x\", \"@id\": \"b\"}}":                                       "f:2: this is not valid JSON-LD",
		`{"p": {"@value": "x", "@language": "a b"}}`:                                                    "not a language tag",
	} {
		if _, err := ReadJSONLD(t.Context(), text, "f"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func FuzzReadQuads(f *testing.F) {
	f.Add("<a> <b> \"c\\\"@\"@en <d> .\n_:n <reason:arg/1/1/t> \"1\"^^<xsd:integer> .")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := ReadQuads(t.Context(), strings.NewReader(text), "f", nil); err != nil && !strings.HasPrefix(err.Error(), "f:") {
			t.Errorf("no position: %v", err)
		}
	})
}

func FuzzReadJSONLD(f *testing.F) {
	f.Add(`{"@context": {"p": {"@id": "x:p", "@container": "@list"}}, "@id": "a", "@graph": [{"p": [1, {"@value": "b", "@type": "t"}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := ReadJSONLD(t.Context(), text, "f"); err != nil && !strings.HasPrefix(err.Error(), "f:") {
			t.Errorf("no position: %v", err)
		}
	})
}
