package mine

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph/property"
	"procreason/ingest/corpus"
	"procreason/ingest/knowledge/library"
	"procreason/ingest/process"
)

var testNames = Names{
	"evaporation": "evaporation", "vaporization": "evaporation", "erosion": "erosion", "water cycle": "water cycle",
	"freezing": "freezing", "run-off": "run-off", "mitosis": "mitosis",
}

// workshop mines and merges files in a folder of its own.
type workshop struct {
	*testing.T
	dir   string
	files int
}

func newWorkshop(t *testing.T) *workshop { return &workshop{T: t, dir: t.TempDir()} }

func (w *workshop) file(content string) string {
	w.files++
	path := filepath.Join(w.dir, fmt.Sprint(w.files))
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		w.Fatal(err)
	}
	return path
}

func (w *workshop) search(best int, content string) []Row {
	files := corpus.Files{Paths: []string{w.file(content)}, Bad: func(fault error) error { return fault }}
	rows, err := Search(w.Context(), corpus.Corpus{Files: files}, testNames, best)
	if err != nil {
		w.Fatal(err)
	}
	return rows
}

func (w *workshop) merge(best int, parts ...[]Row) []Row {
	var files corpus.Files
	for _, rows := range parts {
		files.Paths = append(files.Paths, w.file(asLines(rows)))
	}
	rows, err := Merge(w.Context(), files, best)
	if err != nil {
		w.Fatal(err)
	}
	return rows
}

func asLines(rows []Row) string {
	var lines bytes.Buffer
	_ = WriteRows(&lines, rows)
	return lines.String()
}

func asFile(rows []Row) string {
	var file bytes.Buffer
	_ = WriteProcesses(&file, rows)
	return file.String()
}

// records draws JSON lines with so few words that ties, copies and near copies are common.
var records = rapid.SliceOfN(rapid.Custom(func(t *rapid.T) string {
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "word") }
	sentence := func() string {
		return strings.NewReplacer("NAME", pick("evaporation", "vaporization", "erosion"), "THING", pick("water", "Water", "sand", "a [wet] rock", "5% of it", "9% of it")).
			Replace(pick("The NAME is the process by which THING moves.", "During NAME, THING moves far.", "We saw THING and NAME.", "Heat evaporates THING.",
				"This process makes THING.", "This is called NAME.", "So **NAME** hits THING."))
	}
	line, _ := json.Marshal(map[string]any{"text": sentence() + " " + sentence(), "file": pick("a", "b"), "line": rapid.IntRange(1, 3).Draw(t, "line")})
	return string(line) + "\n"
}), 1, 14)

func TestAnySplitOrderOrStagingGivesTheSameBytes(t *testing.T) {
	w := newWorkshop(t)
	property.Check(t, func(t *rapid.T) {
		lines, best := records.Draw(t, "records"), rapid.IntRange(3, 7).Draw(t, "best")
		whole := w.search(best, strings.Join(lines, ""))
		// Some records come twice, as when a task is run again.
		lines = rapid.Permutation(append(lines, lines[:len(lines)/3]...)).Draw(t, "order")
		var parts [][]Row
		for part := range slices.Chunk(lines, rapid.IntRange(len(lines)/4+1, len(lines)).Draw(t, "size")) {
			parts = append(parts, w.search(best, strings.Join(part, "")))
		}
		for merges := 0; merges == 0 || len(parts) > 1; merges++ {
			n := rapid.IntRange(min(2, len(parts)), len(parts)).Draw(t, "merged")
			parts = rapid.Permutation(append(parts[n:], w.merge(best, parts[:n]...))).Draw(t, "parts")
		}
		if got, want := asLines(parts[0])+asFile(parts[0]), asLines(whole)+asFile(whole); got != want {
			t.Fatalf("in parts:\n%s\nat once:\n%s", got, want)
		}
	})
}

// With room for everything nothing is pruned, so the best of that are what pruning must leave.
func TestPruningLosesNoSentenceThatBelongsToTheBest(t *testing.T) {
	w, pruned := newWorkshop(t), 0
	property.Check(t, func(t *rapid.T) {
		text := strings.Join(records.Draw(t, "records"), "")
		all := w.search(mostBest, text)
		var want []Row
		for i, row := range all { // at three, each of the three groups has one place, and its rows are in order
			if i == 0 || row.Process != all[i-1].Process || row.Group != all[i-1].Group {
				want = append(want, row)
			}
		}
		if got := asLines(w.search(3, text)); got != asLines(want) {
			t.Fatalf("got:\n%s\nwant:\n%s", got, asLines(want))
		}
		pruned += len(all) - len(want)
	})
	if pruned == 0 {
		t.Error("nothing was pruned")
	}
}

func TestNamesAreFoundInAllTheirForms(t *testing.T) {
	w := newWorkshop(t)
	for text, want := range map[string]string{
		"Puddles evaporate in the sun.":            "evaporation",
		"The lake evaporated last year.":           "evaporation",
		"VAPORIZATION needs much heat.":            "evaporation",
		"Both water cycles need the sun.":          "water cycle",
		"The water\ncycle needs the sun.":          "water cycle",
		"Heavy runoff carries soil away.":          "run-off",
		"Heat speeds up evaporation":               "evaporation",
		"The pond froze in the night.":             "freezing",
		"Mitosis's end gives two cells.":           "mitosis",
		"The water is cold in the cycle shed.":     "",
		"Does erosion move the sand on the beach?": "",
	} {
		got := ""
		for _, row := range w.search(DefaultBest, text) {
			got += row.Process
		}
		if got != want {
			t.Errorf("%q: found %q, want %q", text, got, want)
		}
	}
}

func TestSentencesEndWhereAReaderEndsThem(t *testing.T) {
	want := []string{"Dr. Lee saw erosion, e.g. Sand on Mt. Hood.", "Wind erosion pushed with 5 N.", `They call the damage "erosion."`, "Erosion cuts cliffs.[12]", "Erosion by J. Smith ends here.",
		"erosion, rain etc. and ice wear hills.", "rivers cause erosion too."}
	var got []string
	for _, row := range newWorkshop(t).search(DefaultBest, strings.Join(want, " ")) {
		got = append(got, row.Text)
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestNearCopiesTakeOnePlace(t *testing.T) {
	const copied, different = "During erosion, fast rivers carry loose sand and fine mud down steep valleys to the sea.", "During erosion, wind scours it."
	text := different + "\n\n" + strings.ToUpper(copied) + "\n\n" + strings.Replace(copied, "loose", "dry", 1)
	for i := range 200 {
		text += fmt.Sprintf("\n\n%s (page %d, print%c).", strings.TrimSuffix(copied, "."), i, 'a'+i%26) + "\n\n" + copied
	}
	read, err := library.Read("mined.txt", asFile(newWorkshop(t).search(DefaultBest, text)))
	if err != nil || len(read) != 1 || len(read[0].Frames) != 2 || read[0].Frames[1].Text != different {
		t.Fatalf("got %+v, %v", read, err)
	}
}

func TestListedNamesReadBackTheSame(t *testing.T) {
	builtin, read := Names{}, Names{}
	if err := builtin.AddBuiltin(); err != nil {
		t.Fatal(err)
	}
	if err := read.AddFiles(newWorkshop(t).file(builtin.String())); err != nil || len(read) != len(builtin) || read.String() != builtin.String() {
		t.Errorf("%d names came back as %d: %v", len(builtin), len(read), err)
	}
}

func TestAProcessFileKeepsStructureAndWhatNeighboursSay(t *testing.T) {
	const text = "Mitosis has four phases: prophase, metaphase, anaphase and telophase. Mitosis has two stages: one and two.\n\n" +
		"Erosion is the movement of soil. It needs wind.\n\nA liquid turns into a solid. This is called freezing.\n\nHeat speeds up vaporization."
	read, err := library.Read("mined.txt", asFile(newWorkshop(t).search(DefaultBest, text)))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, p := range read {
		got = append(got, p.Name+": "+strings.Join(slices.Concat(p.Aliases, library.Structure(p)), "; "))
	}
	want := []string{"erosion: needs: wind", "evaporation: vaporization; faster with: heat", "freezing: changes: liquid to solid; makes: solid",
		"mitosis: stages: prophase, metaphase, anaphase, telophase"}
	if !slices.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
	if named := read[2].Frames; len(named) != 1 || named[0].Text != "A liquid turns into a solid. This is called freezing." || named[0].Kind != process.Definition {
		t.Errorf("got %+v", named)
	}
}

func TestAnyTextGivesRowsThatMergeAndAFileThatReads(t *testing.T) {
	w, found := newWorkshop(t), 0
	scraps := []string{"Erosion", "erosion", "freezes", "is called", "This", "It", "needs", "has three stages:", "the", "**", "[", "]", "(", `\`, "%", ":", ",", ".", ".", "-", "\n", "\n\n", "\x1b", "é", "or"}
	property.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(scraps), rapid.SampledFrom(scraps), rapid.StringN(0, 3, -1)), 20, 120).Draw(t, "text")
		record, _ := json.Marshal(map[string]string{"text": strings.Join(parts, " "), "url": "page " + parts[0]})
		rows := w.search(DefaultBest, string(record))
		if merged := w.merge(DefaultBest, rows); asLines(merged) != asLines(rows) {
			t.Fatalf("%s\nmerged into\n%s", asLines(rows), asLines(merged))
		}
		read, err := library.Read("mined.txt", asFile(rows))
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range read {
			for _, frame := range p.Frames {
				if found++; !slices.ContainsFunc(rows, func(r Row) bool { return r.frame().Text == frame.Text && r.frame().Origin == frame.Origin }) {
					t.Fatalf("%+v is in no row", frame)
				}
			}
		}
	})
	if found == 0 {
		t.Error("no sentence was found")
	}
}
