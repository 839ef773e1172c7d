package browser

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"procreason/reason"
)

func TestSearchFindsWhatAUserMeans(t *testing.T) {
	s, r := newServer(t, reason.BuiltinLexicons)
	fillForWriters(t, r)
	for text, want := range map[string]string{
		"respiration": "cellular respiration | breathing", "Lithic Round": "stone cycle", "the stone cycle": "stone cycle", "round lithic": "stone cycle",
		"trans": "transpiration", "evaporates": "evaporation", "evaporatoin": "evaporation", "celular respiraton": "cellular respiration",
		"zoë": `Zoë | "Zoë McBob"@en`, "ZOE MCB": `"Zoë McBob"@en`, "zoe\u0308": "Zoë", "dog.n.01": "dog.n.01", "Hot Dog": "hot dog", "leek pie": "Leek pie", "certificate.md": "certificate.md",
		"東京": "東京都千代田区霞が関一丁目中央合同庁舎第五号館", "qqqzzz": "", "???": "",
	} {
		hits := dataOf[searchPage](t, s, "/search", "q", text).Hits
		same(t, hits[:min(len(hits), 1+strings.Count(want, "|"))], func(h hit) string { return h.Text }, want)
	}
	same(t, dataOf[searchPage](t, s, "/search", "q", "pie.md").Hits, func(h hit) string { return h.Kind }, "guide")
	// WordNet has words that start this way too.
	hits := dataOf[searchPage](t, s, "/search", "q", "kim").Hits
	if !slices.ContainsFunc(hits, func(h hit) bool { return strings.HasSuffix(h.Text, "/staff/kim") }) {
		t.Errorf("the end of an IRI finds only %v", hits)
	}
}

func TestAProcessSaysWhatItDoes(t *testing.T) {
	s, r := newServer(t, reason.BuiltinNone)
	fillForWriters(t, r)
	ingest(t, r, "towns.txt", "process: zoning (towns)\nneeds: a plan\n")
	p := dataOf[nodePage](t, s, "/node", "name", "stone cycle").Process
	same(t, p.Aspects, func(a aspect) string {
		return fmt.Sprint(a.Name, " ", len(a.Items), " ", a.Items[0].Text, ">", a.Items[0].To)
	},
		"needs 2 stone> | makes 1 sand> | changes 1 stone>sand | moves 1 sand>the sea | faster with 1 rain> | slower with 1 plant cover>")
	same(t, p.Laws, func(l law) string { return fmt.Sprint(l.Cause.Text, " ", l.Less, " ", l.Effect.Text) }, "frost false cracks | stone cycle true mountain")
	same(t, p.Stages, func(s stage) string { return s.Text + s.URL }, "wearing | settling | respiration/node?name=cellular+respiration | zoning/node?name=zoning+%28rocks%29")
	if line := dataOf[nodePage](t, s, "/node", "name", "cellular respiration").Process; !p.Sequences[0].Cycle || line.Sequences[0].Cycle {
		t.Errorf("cycles: %v and %v", p.Sequences, line.Sequences)
	}
	ingest(t, r, "mine.txt", "process: stone cycle\nstages: cracking, rolling\n")
	if sequences := dataOf[nodePage](t, s, "/node", "name", "stone cycle").Process.Sequences; len(sequences) != 2 || len(sequences[0].Stages)+len(sequences[1].Stages) != 6 {
		t.Errorf("two entries give %v", sequences)
	}
}

func TestANodeShowsWordsAndLeadsToAFilledQuery(t *testing.T) {
	s, r := newServer(t, reason.BuiltinLexicons)
	fillForWriters(t, r)
	for _, view := range []string{"", "table"} {
		_, body := get(s, link("/node", "name", "evaporation", "only", "frame", "view", view))
		if id := regexp.MustCompile(`>[^<]*~\w+<`).FindString(body); id != "" || !strings.Contains(body, "A liquid becomes a gas.<") {
			t.Errorf("the view %q shows %s in\n%s", view, id, body)
		}
	}
	ingest(t, r, "twice.md", "Open the lid.\n\nOpen the lid.")
	expect(t, s, "/node?name=Open+the+lid.&kind=string", 200, ">(2) Open the lid.</text>")
	expect(t, s, "/node?name=mix", 200, "mingled(patient, co_patient)")
	for _, node := range [][]string{{"name", "mix"}, {"name", "http://example.org/people/of/the/firm/ann"}, {"name", `"Zoë McBob"@en`, "kind", "literal"}, {"name", "stone cycle"}} {
		for _, g := range dataOf[nodePage](t, s, "/node", node...).Groups {
			query, err := url.Parse(g.Query)
			must(t, err)
			if found := dataOf[queryPage](t, s, "/query", "goal", query.Query().Get("goal")).Pager.Total; found < g.Count {
				t.Errorf("%s lists %d of %d", query.Query(), found, g.Count)
			}
		}
	}
}

func TestLabelsDifferAndFit(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	parts := []string{"http://example.org/", "people/", "a", "WWW", "東京都千代田区", " the water cycle", "1", "é", "#"}
	for range 300 {
		texts := make([]string, 2+random.IntN(8))
		start := strings.Repeat(parts[random.IntN(len(parts))], random.IntN(6))
		for i := range texts {
			for texts[i] = start; random.IntN(5) > 0; {
				texts[i] += parts[random.IntN(len(parts))]
			}
		}
		owners := map[string]string{}
		for text, label := range labelsFor(texts, 166) {
			if other, taken := owners[label]; taken || fit(label, 166) != label || label == "" {
				t.Fatalf("%q has the label %q, and so has %q", text, label, other)
			}
			owners[label] = text
		}
	}
}
