package browser

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"procreason/reason"
)

const procedures = "../../testdata/procedures/"

// fillForWriters stores three guides, a few processes and an imported graph.
func fillForWriters(t testing.TB, r *reason.Reasoner) {
	_, err := r.Ingest(t.Context(), procedures+"pie.md", procedures+"filter.md", procedures+"certificate.md", "testdata/cycles.txt", "testdata/people.nt")
	must(t, err)
}

// dataOf returns the JSON of a page.
func dataOf[P any](t testing.TB, s *Server, path string, pairs ...string) *P {
	t.Helper()
	page := new(P)
	status, body := get(s, link(path, append(pairs, "format", "json")...))
	if err := json.Unmarshal([]byte(body), page); status != 200 || err != nil {
		t.Fatalf("%s %v: status %d, %v\n%s", path, pairs, status, err, body)
	}
	return page
}

// same compares what a function says of each item, joined by bars.
func same[T any](t *testing.T, items []T, say func(T) string, want string) {
	t.Helper()
	var said []string
	for _, item := range items {
		said = append(said, say(item))
	}
	if got := strings.Join(said, " | "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAProcedureIsTheSameStoredAndPasted(t *testing.T) {
	s, r := newServer(t, reason.BuiltinNone)
	fillForWriters(t, r)
	for _, how := range []string{"file", "text"} {
		of := func(name string, pairs ...string) *procedurePage {
			text, err := os.ReadFile(procedures + name)
			must(t, err)
			return dataOf[procedurePage](t, s, "/procedure", append(pairs, how, map[string]string{"file": name, "text": string(text)}[how])...)
		}
		cert := of("certificate.md")
		same(t, cert.Steps, func(r *stepRow) string { return r.Number }, "1 | 2 | 3 | 3.1 | 3.2 | 4 | 4.1 | 4.2 | 5")
		same(t, []string{cert.Title, cert.Steps[1].Commands[0].Text, cert.Steps[1].Goal, cert.Steps[2].Warnings[0].Text, cert.Steps[6].Branches[0], cert.Steps[8].Condition}, strings.TrimSpace,
			"Renew the web certificate | cp site.pem site.pem.old | so that you can go back | Never mail the private key. | Debian | If the browser shows an error")

		same(t, of("filter.md").Findings, func(f *findingRow) string { return fmt.Sprint(f.Line, " ", f.Rule, " ", f.Step) },
			"7 unused 0 | 11 not-restored 1 | 14 unlisted 4 | 16 late-warning 4 | 18 discarded 5 | 20 no-such-step 7")
		same(t, of("filter.md", "step", "6").Chosen.Needs, func(n stepTie) string { return n.Label + " " + n.Why },
			"2 Both work on “the cover”. | 3 Both work on “the clamp”. | 5 This step goes on from it.")
		same(t, of("pie.md", "step", "4").Chosen.Fails, func(n stepTie) string { return n.Label + " " + n.Why },
			"5 It lacks the result of step 4. | 6 It lacks the result of step 5. | 7 It lacks the result of step 6.")
		same(t, of("pie.md", "thing", "dough").Trail.Rows, func(r *trailRow) string { return r.Label + " " + r.Deed() + " " + r.Place() }, "3 moves pie dish")
	}
	expect(t, s, "/", 200, "Preheat the oven to 200 C.")
	expect(t, s, "/procedure?file=people.nt", 200, "was not searched for steps")
	expect(t, s, "/procedure?file=pie.md&step=8", 404, "has 7 steps")
	expect(t, s, "/procedure?file=pie.md&thing=zorb", 404, "no step makes")
	expect(t, s, link("/procedure", "text", "The sky is blue."), 200, "No steps were found")
	expect(t, s, link("/procedure", "text", "\r\n\r\n1. Open the lid.", "format", "json"), 200, `"line":3`)
	twice := dataOf[procedurePage](t, s, "/procedure", "text", "1. Open the lid.\n2. Lift the lid.\n\nThe lid is heavy.\n\n1. Close the lid.\n2. Wipe the lid.", "step", "4")
	same(t, append(twice.Steps[2].Needs, twice.Steps[3].Needs...), func(n stepRef) string { return n.Label }, "2 (line 2) | 1")
}

func TestAFileWithoutLinesIsCitedByWhatItHas(t *testing.T) {
	s, r := newServer(t, reason.BuiltinNone)
	const files = "../../ingest/format/rich/testdata/"
	_, err := r.Ingest(t.Context(), files+"lesson.docx", files+"slides.pptx")
	must(t, err)
	expect(t, s, "/procedure?file=lesson.docx", 200, `<p class="quiet">paragraph `)
	expect(t, s, "/procedure?file=slides.pptx", 200, "the store keeps only the slides")
}

func TestAFileIsFoundByThePathAsTyped(t *testing.T) {
	s, r := newServer(t, reason.BuiltinNone)
	fillForWriters(t, r)
	for _, page := range []string{"/procedure", "/document"} {
		for _, path := range []string{procedures + "pie.md", "pie.md", "./pie.md", "testdata/procedures/pie.md", "~/procedures/pie.md"} {
			expect(t, s, link(page, "file", path), 200, "Preheat the oven")
		}
		expect(t, s, link(page, "file", "ie.md"), 404, "there is no text called")
	}
	ingest(t, r, "pie.md", "1. Buy a pie.")
	expect(t, s, "/procedure?file=pie.md", 404, "2 texts are called")
}

func TestADocumentSaysWhichWayEachLinkRuns(t *testing.T) {
	s, r := newServer(t, reason.BuiltinNone)
	for text, want := range map[string]string{
		"Turn the cap to open the tank.":                 "2 is the goal of 1",
		"Open the tank by turning the cap.":              "2 is how to reach the goal in 1",
		"Before you cut the wire, switch off the power.": "1 comes after 2",
		"After you cut the wire, switch on the power.":   "1 comes before 2",
		"If the fuse has blown, replace it.":             "1 is the condition for 2",
	} {
		for _, pairs := range [][]string{{"text", text}, {"file", ingest(t, r, "one.md", text)}} {
			units := slices.DeleteFunc(dataOf[documentPage](t, s, "/document", pairs...).Units, func(u unitRow) bool { return u.Links == nil })
			same(t, units, func(u unitRow) string { return fmt.Sprint(u.Number, " ", u.Links[0].Says, " ", u.Links[0].To) }, want)
		}
	}
	const guide = "# Mend it\n\n1. If it is hot, wait.\n2. Open the lid and look.\n"
	for _, pairs := range [][]string{{"text", guide}, {"file", ingest(t, r, "two.md", guide)}} {
		units := slices.DeleteFunc(dataOf[documentPage](t, s, "/document", pairs...).Units, func(u unitRow) bool { return u.Step == "" })
		same(t, units, func(u unitRow) string { return u.Step + " " + u.Text[:4] }, "1 wait | 2 Open")
	}
}

// No track may run through a step that it does not join, and each need has its arrow.
func TestTracksPassNoOtherStep(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		rows, needs := make([]*stepRow, 2+random.IntN(40)), 0
		for i := range rows {
			rows[i] = &stepRow{Order: i + 1}
			for earlier := max(0, i-8); earlier < i; earlier++ {
				if random.IntN(5) == 0 {
					rows[i].Needs, needs = append(rows[i].Needs, stepRef{Order: earlier + 1}), needs+1
				}
			}
		}
		f := layFlow(rows)
		direct, _ := splitNeeds(rows)
		for i, earlier := range direct {
			for _, from := range earlier {
				if slices.ContainsFunc(f.Knots[from+1:i], func(k knot) bool { return k.X == f.Knots[from].X }) {
					t.Fatalf("the track from step %d to step %d runs through another", from+1, i+1)
				}
			}
		}
		if len(f.Arrows) != needs || f.Width > flowMargin+9*flowLane {
			t.Fatalf("%d needs have %d arrows, in %d px", needs, len(f.Arrows), f.Width)
		}
	}
}

// longGuide writes a guide whose steps keep coming back to the same twenty things.
func longGuide(steps int) string {
	random := rand.New(rand.NewPCG(1, 2))
	things := strings.Fields("valve pump filter gasket bolt hose cover panel cable sensor bracket bearing shaft seal spring lever nozzle tank fan belt")
	patterns := []string{"Remove the A from the B.", "Put the A in the tray.", "Attach the A to the B.", "Clean the A.", "If the A is worn, replace it.",
		"Tighten the A to secure the B.", "Meanwhile, rinse the A in a bucket.", "Open the A.", "Close the A."}
	var text strings.Builder
	for i := range steps {
		pair := random.Perm(len(things))
		fmt.Fprintf(&text, "%d. %s\n", i+1, strings.NewReplacer(" A", " "+things[pair[0]], " B", " "+things[pair[1]]).Replace(patterns[random.IntN(len(patterns))]))
	}
	return text.String()
}

func TestALongPastedGuideIsPagedAndNotRepeatedInEachLink(t *testing.T) {
	s, _ := newServer(t, reason.BuiltinNone)
	text := longGuide(520)
	if _, body := get(s, link("/procedure", "text", text, "step", "3")); len(body) > 1<<20 || !strings.Contains(body, "1 to 500 of 520") {
		t.Errorf("the page has %d bytes", len(body))
	}
	if p := dataOf[procedurePage](t, s, "/procedure", "text", text, "step", "510"); len(p.Steps) != 20 || p.Steps[9].Number != "510" || strings.Contains(p.Pager.Previous, "step=") {
		t.Errorf("step 510 is on the page %+v", p.Pager)
	}
}

// BenchmarkProcedure times a page of 500 steps: when it is first opened, and when a step is then chosen.
func BenchmarkProcedure(b *testing.B) {
	s, r := newServer(b, reason.BuiltinAll)
	text, path := longGuide(500), b.TempDir()+"/long.md"
	must(b, os.WriteFile(path, []byte(text), 0o600))
	_, err := r.Ingest(b.Context(), path)
	must(b, err)
	for _, source := range [][2]string{{"file", path}, {"text", text}} {
		for _, step := range []string{"", "2"} {
			b.Run(source[0]+map[string]string{"": "/first", "2": "/choose"}[step], func(b *testing.B) {
				for b.Loop() {
					if step == "" {
						s = New(r)
					}
					if status, _ := get(s, link("/procedure", source[0], source[1], "step", step)); status != 200 {
						b.Fatal(status)
					}
				}
			})
		}
	}
}
