package document_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/document"
	"procreason/ingest/format/textfile"
)

// ingest reads files, given as name and text, and returns facts such as "definition thaw a.md:3" and "text ...".
func ingest(ctx context.Context, files ...string) ([]string, error) {
	var documents []*document.Document
	for file := range slices.Chunk(files, 2) {
		d, err := document.FromText(textfile.File{Name: file[0], Text: file[1]}, file[0])
		if err != nil {
			return nil, err
		}
		documents = append(documents, d)
	}
	batches, err := document.Ingest(ctx, documents, document.Options{Known: map[string]string{"thaw": "melting", "melting": "melting"}})
	var facts []string
	for _, b := range batches {
		for _, p := range []*vocab.Predicate{vocab.Frame, vocab.Definition, vocab.Example} {
			for f := range b.FactsOf(graph.KeyOf(p)) {
				facts = append(facts, fmt.Sprintf("%s %s %s:%d", p.Name, f.Args[0].Text, b.Source(), f.Line))
			}
		}
		for f := range b.FactsOf(graph.KeyOf(vocab.Filler)) {
			facts = append(facts, fmt.Sprintf("%s %s :%d", f.Args[1].Text, f.Args[2].Text, f.Line))
		}
		for f := range b.FactsOf(graph.KeyOf(vocab.Text)) {
			facts = append(facts, "text "+f.Args[1].Text)
		}
	}
	return facts, err
}

func TestProcessesAreFoundInAnyLayout(t *testing.T) {
	facts, err := ingest(t.Context(),
		"a.txt", "During frost wedging, ice splits a boulder.\nThe spring thaw turns snow into water.\n\nWinnowing\n\nWind carries the light chaff away.\n\n"+
			"Vocabulary\nLoess: fine soil that the wind has dropped\n",
		"e.txt", "Soil creep is the slow downhill movement of soil.\nGleying, the process in which wet soil turns grey, is common.\n\n"+
			"Key Terms\nAbrasion\nthe grinding of rock by rock\nDeflation\nThe removal of sand by wind.\n",
		"b.md", "Frost wedging is the process by which ice widens cracks.\nThis process breaks cliffs apart.\n\n"+
			"Grains hop along the ground. This is called saltation.\n\n- **Calving**: ice breaks off a glacier\n\nClick **Save** to keep the loess map.\n",
		"c.html", "<p>A <b>moraine</b> is a ridge of rubble.\n<p>Rivers leave silt, a process known as alluviation.",
		"d.conllu", "# text = Wax melts\n1\tWax\twax\tNOUN\tNN\t_\t2\tnsubj\t_\t_\n2\tthaws\tthaw\tVERB\tVBZ\t_\t0\troot\t_\t_\n3\t.\t.\tPUNCT\t.\t_\t2\tpunct\t_\t_\n")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"example frost wedging a.txt:1", "example melting a.txt:2", "example winnowing a.txt:6", "definition loess a.txt:9",
		"definition frost wedging b.md:1", "example frost wedging b.md:2", "definition saltation b.md:4", "example saltation b.md:4",
		"definition soil creep e.txt:1", "definition gleying e.txt:2", "definition abrasion e.txt:6", "definition deflation e.txt:8",
		"definition calving b.md:6", "frame loess b.md:8", "definition moraine c.html:1", "definition alluviation c.html:2", "text Wax thaws .",
	} {
		if !slices.Contains(facts, want) {
			t.Errorf("missing: %s", want)
		}
	}
	if slices.Contains(facts, "frame save b.md:8") || t.Failed() {
		t.Errorf("got:\n%s", strings.Join(facts, "\n"))
	}
}

func TestExamplesShowTheProcessAndTakeRolesFromTheirClause(t *testing.T) {
	facts, err := ingest(t.Context(), "f.md", strings.Join([]string{
		"Melting produces water, and a fire produces ash.",
		"Melting does not change the mass.",
		"We studied the rock during melting.",
		"Melting uses ice and releases cold water into the lake.",
		"A **moraine** is a ridge of rubble.",
	}, "\n\n"))
	if err != nil {
		t.Fatal(err)
	}
	for fact, want := range map[string]bool{
		"result water :1": true, "result ash :1": false, "result cold water :7": true,
		"frame melting f.md:3": true, "example melting f.md:3": false, "example melting f.md:5": false,
	} {
		if slices.Contains(facts, fact) != want {
			t.Errorf("%s: want %v", fact, want)
		}
	}
	if slices.ContainsFunc(facts, func(fact string) bool { return strings.HasSuffix(fact, " :9") }) || t.Failed() {
		t.Errorf("got:\n%s", strings.Join(facts, "\n"))
	}
}

func TestExercisesAreNoKnowledge(t *testing.T) {
	const kept = "Melting turns ice into water."
	for name, text := range map[string]string{
		"section.md":  "## Review Questions\n\nMelting makes WRONG.\n\n### More\n\nWRONG melts.\n\n## Ice\n\n" + kept,
		"options.md":  "1. What does melting make?\n   - It makes WRONG.\n   - It makes water.\n\n" + kept,
		"lines.md":    "What does melting make?\na) It makes WRONG.\nb) It makes water.\n\n" + kept,
		"stem.txt":    "3. Melting is the WRONG process that\nA. makes WRONG.\nB. makes water.\nAnswer: B\n\n" + kept,
		"doubtful.md": "# Test your memory\n\nMelting makes WRONG. Is that so?\n\n# Ice\n\n" + kept,
		"verbs.txt":   "1. Water in the sun will\na) turn WRONG\nb) boil away\n\n" + kept,
		"blank.txt":   "Melting makes WRONG ____. Does melting make WRONG? " + kept,
		"marked.html": "<div class='exercise'><p>Melting makes WRONG.</div><pre>WRONG melts.</pre><p>" + kept,
		"steps.md":    "## How do I melt ice?\n\n1. Warm it.\n2. " + kept,
	} {
		facts, err := ingest(t.Context(), name, text)
		if all := strings.Join(facts, "\n"); err != nil || strings.Contains(all, "WRONG") || !strings.Contains(all, kept) {
			t.Errorf("%s: %v\n%s", name, err, all)
		}
	}
}

func TestManualsAreNotTakenForExercises(t *testing.T) {
	for _, text := range []string{
		"# Table of contents\n\n- Install\n\n## Install\n\nLift the KEPT cover.",
		"# Connection problems\n\nIs it on? Restart the KEPT router.",
		"# Test your brakes\n\nSqueeze the KEPT lever.",
		"1. Remove the cover\n   a. Loosen the screws\n   b. Lift the KEPT cover off",
		"Which cable do I need?\n\n- Use the KEPT cable for the modem.\n- Use the grey one for the phone.",
		"1. Does the lamp light up?\n   - If yes, close the KEPT lid.\n   - If no, replace the fuse.",
		"1. Connect the wires: A. red to plus, B. black to minus, C. KEPT to earth.",
		"Key: A flat KEPT tool opens the lock.",
	} {
		if facts, err := ingest(t.Context(), "manual.md", text); err != nil || !strings.Contains(strings.Join(facts, " "), "KEPT") {
			t.Errorf("%q: %v\n%q", text, err, facts)
		}
	}
}

func TestALongParagraphKeepsEverySentence(t *testing.T) {
	const lines = 1000
	d, err := document.FromText(textfile.File{Text: strings.Repeat("Dr. Lee melts the ice.\n", lines)}, "long.txt")
	if err != nil {
		t.Fatal(err)
	}
	line := 0
	err = document.Parse(t.Context(), d, nil, func(blocks []document.Block) error {
		for _, block := range blocks {
			for _, s := range block.Sentences {
				if line++; s.Line != line || s.Text != "Dr. Lee melts the ice." || len(s.Events) == 0 {
					return fmt.Errorf("sentence %d is %q on line %d", line, s.Text, s.Line)
				}
			}
		}
		return nil
	})
	if err != nil || line != lines {
		t.Errorf("%d sentences, %v", line, err)
	}
}

func TestLimitAndCancellation(t *testing.T) {
	if _, err := ingest(t.Context(), "f.txt", "Fine.\n\n"+strings.Repeat("word", 100_000)); err == nil || !strings.HasPrefix(err.Error(), "f.txt:3: the sentence is longer") {
		t.Errorf("long sentence: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ingest(ctx, "f.txt", "Ice melts."); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestTheTextOfOneIngestIsLimited(t *testing.T) {
	for _, half := range []string{strings.Repeat("x", document.MaxText/2), strings.Repeat("<p>", document.MaxLines/2)} {
		var tally document.Tally
		if err := errors.Join(tally.Add(textfile.File{Text: half}), tally.Add(textfile.File{Text: half})); err != nil {
			t.Errorf("at the limit: %v", err)
		}
		if err := tally.Add(textfile.File{Name: "last.md", Text: "\n"}); err == nil || !strings.HasPrefix(err.Error(), "last.md: this brings the text") {
			t.Errorf("past the limit: %v", err)
		}
	}
}

func FuzzIngest(f *testing.F) {
	f.Add("f.md", "# Thaw\n\n**Thaw** (melting), or run-off, is the process called \"x\".\n\nWhy?\n\na) b\n\n## Glossary\n\n- a (B): c d e")
	f.Add("f.txt", "Melting: ice turns to water\n1. Which?\nA. it\nAnswer: A")
	f.Fuzz(func(t *testing.T, name, data string) {
		if file, err := textfile.Decode(name, []byte(data)); err == nil {
			if facts, _ := ingest(t.Context(), name, file.Text); slices.Contains(facts, "text ") {
				t.Error("stored an empty sentence")
			}
		}
	})
}
