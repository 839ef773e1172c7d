package rich_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"procreason/ingest/format/prose"
	"procreason/ingest/format/questions"
	"procreason/ingest/format/rich"
	"procreason/ingest/format/textfile"
)

func fixture(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// read returns a line for each block that the reader of prose finds in a file, the places at which they start, and the warnings.
func read(t *testing.T, name string, data []byte) (blocks string, places []int, skipped string) {
	t.Helper()
	file, err := rich.Decode(t.Context(), name, data, nil)
	if err != nil {
		t.Fatal(err)
	}
	d, err := prose.Read(file, prose.HTML)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, b := range d.Blocks {
		line := b.Text
		for _, phrase := range b.Bold {
			line = strings.Replace(line, phrase, "*"+phrase+"*", 1)
		}
		switch b.Kind {
		case prose.Heading:
			line = strings.Repeat("#", b.Level) + " " + line
		case prose.ListItem:
			line = fmt.Sprintf("%s[%s] %s", strings.Repeat("  ", b.Level-1), b.In.Label, line)
		case prose.GlossaryEntry:
			line = b.Term + " = " + line
		case prose.Cell:
			line = "| " + line
		}
		for _, code := range b.Code {
			line += " `" + code.Text + "`"
		}
		if last := b.LineAt(len(b.Text) - 1); last != b.Line {
			line += fmt.Sprintf(" (to %d)", last)
		}
		lines, places = append(lines, line), append(places, b.Line)
	}
	return strings.Join(lines, "\n"), places, strings.Join(file.Skipped(), "\n")
}

func same(t *testing.T, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got\n%v\nwant\n%v", got, want)
	}
}

const lesson = `# Weathering
*Frost wedging* is the process by which freezing water splits rock. Water seeps into a crack by day and freezes there at night, and the ice pushes the walls of the crack apart.
A block of 2 m³ can break off in one winter.
## Key terms
| *Term*
| *Definition*
Abrasion = The wearing of rock by sand
Leaching = The washing of minerals out of the soil by rain that sinks through it
## On the slope
Broken rock gathers at the foot of a cliff, where it forms a slope of loose stones. The largest stones roll farthest, so the slope is sorted from fine at the top to coarse at the bottom. Plants take root only where the stones have come to rest, and a bare slope therefore shows that the cliff above it is still breaking up. Walkers should keep away from such a slope in spring, when the ice that held the stones in place begins to melt.
## Test a stone
[1] Soak the stone in water.
[2] Freeze the stone.
  [a] Put it in a bag.
  [b] Leave the bag in the freezer overnight.
[3] Record the mass with this command: ` + "`python3 weigh.py --stone 1`" + `
[4] Thaw the stone.
## Two climates
In the mountains the air cools below freezing on most nights of the year, so ice does most of the work there.
In the desert there is too little water for that, and sand that the wind carries wears the rock down instead.`

func TestLessonReadsAlikeFromWordAndPDF(t *testing.T) {
	blocks, places, skipped := read(t, "f", fixture(t, "lesson.docx"))
	same(t, blocks, lesson)
	same(t, places, []int{1, 2, 3, 4, 5, 6, 8, 10, 11, 12, 13, 14, 15, 16, 17, 18, 20, 21, 22, 23})
	same(t, skipped, "f: page headers and footers")

	blocks, places, skipped = read(t, "f", fixture(t, "lesson.pdf"))
	same(t, blocks, lesson)
	same(t, places, []int{1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3})
	same(t, skipped, `f: running heads and feet, such as "Earth science, autumn term"`)
}

func TestSlides(t *testing.T) {
	blocks, places, skipped := read(t, "f", fixture(t, "slides.pptx"))
	same(t, blocks, `## Saltation
[] Saltation is the process by which wind bounces sand along the ground.
[] Each grain knocks others loose.
Most grains stay below knee height.
## Make a dune
[1] Pour sand into a tray.
[2] Blow across the tray.
## What moves sand in a desert?
[a] ice
[b] wind
Answer: B`)
	same(t, places, []int{1, 1, 1, 1, 3, 3, 3, 4, 4, 4, 4})
	same(t, skipped, "f: hidden slides (slide 2)")
}

// quiz returns a line for each question of a file, with its place first.
func quiz(t *testing.T, data []byte) (lines []string) {
	t.Helper()
	d, err := rich.Open(t.Context(), "f", data, nil)
	if err != nil {
		t.Fatal(err)
	}
	for q, err := range questions.ParseText(d.Plain(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, fmt.Sprint(q.Line, " ", q.ID, " ", q.Stem, " ", q.Options, " ", q.Key))
	}
	return lines
}

func TestQuizzes(t *testing.T) {
	for name, places := range map[string][]int{"quiz.docx": {2, 6, 10, 14}, "quiz.pdf": {1, 1, 2, 2}} {
		want := []string{
			"1 Mia hangs a wet towel in the sun, and after two hours it is dry. Which process has turned the water into vapor? [{A freezing} {B evaporation} {C melting}] B",
			"2 What forms drops on a cold glass? [{A condensation} {B erosion}] A",
			"3 What turns ice into water? [{A boiling} {B freezing} {C melting}] C",
			"4 What turns water into ice? [{A freezing} {B boiling}] A",
		}
		for i, place := range places {
			want[i] = fmt.Sprint(place, " ", want[i])
		}
		same(t, quiz(t, fixture(t, name)), want)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		name, want string
		data       []byte
		skippable  bool
	}{
		{"a.pdf", "a.pdf: this PDF is a scan", fixture(t, "scan.pdf"), true},
		{"a.pdf", "a.pdf: this PDF is locked with a password", fixture(t, "locked.pdf"), true},
		{"a.pdf", "a.pdf: this PDF is damaged", fixture(t, "quiz.pdf")[:300], false},
		{"a.pdf", "a.pdf: the file is empty", nil, false},
		{"a.docx", "a.docx: the file is damaged", fixture(t, "quiz.docx")[:3000], false},
		{"a.docx", "password-protected Office file", append([]byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), make([]byte, 2000)...), true},
		{"a.docx", "a.docx: the file holds no text", word(t, "<p/>", nil), true},
		{"a.docx", `the file is damaged: "word/document.xml": XML syntax error`, word(t, "<p>", nil), false},
		{"a.docx", "limit of 256 levels", word(t, strings.Repeat("<p>", 300), nil), false},
		{"a.docx", "limit of 128 MB", word(t, strings.Repeat(" ", 129<<20), nil), false},
	} {
		_, err := rich.Decode(t.Context(), c.name, c.data, nil)
		if _, skippable := errors.AsType[*textfile.OtherKind](err); err == nil || !strings.Contains(err.Error(), c.want) || skippable != c.skippable {
			t.Errorf("got %v (skippable: %v), want %s", err, skippable, c.want)
		}
	}
}

func TestReadingStopsOnRequest(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	stopAfterPage := func(_ string, done, _ int64) {
		if done > 0 {
			stop()
		}
	}
	for _, name := range []string{"lesson.pdf", "lesson.docx"} {
		if _, err := rich.Decode(ctx, name, fixture(t, name), stopAfterPage); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// A damaged byte gives an error that names the file, or else text that the reader of prose takes.
func TestDamageNeverPanics(t *testing.T) {
	for name, trials := range map[string]int{"lesson.docx": 100, "slides.pptx": 50, "lesson.pdf": 8} {
		for i := range trials {
			data := slices.Clone(fixture(t, name))
			data[(i*i*7919+100)%len(data)] ^= 0x55
			file, err := rich.Decode(t.Context(), name, data, nil)
			if err == nil {
				_, err = prose.Read(file, prose.HTML)
			}
			if err != nil && !strings.HasPrefix(err.Error(), name+":") {
				t.Errorf("trial %d: %v", i, err)
			}
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for _, name := range []string{"lesson.docx", "slides.pptx", "lesson.pdf"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := rich.Read(b.Context(), "testdata/"+name, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
