package reason

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph/property"
	"procreason/ingest/format/rst"
	"procreason/ingest/format/textfile"
	"procreason/reason/discourse"
	"procreason/reason/programs"
	"procreason/reason/rules"
)

func labelled(t testing.TB, name, text string) *discourse.Document {
	t.Helper()
	r, err := Open(Options{Store: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	d, err := r.LabelText(t.Context(), name, text, LabelOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// readings spells each link from its head.
func readings(d *discourse.Document) (lines []string) {
	for _, l := range d.Links {
		head, tail := d.Units[l.First].Text, d.Units[l.Second].Text
		if l.Head == discourse.Second {
			head, tail = tail, head
		}
		lines = append(lines, fmt.Sprintf("%s | %s | %s", l.Relation, head, tail))
	}
	return lines
}

// The files of links hold the instructional links that a reader expects of each manual.
func TestManualsReadAsAReaderWould(t *testing.T) {
	for _, name := range []string{"flatbread", "tap"} {
		text, err := os.ReadFile("../testdata/manuals/" + name + ".md")
		links, err2 := os.ReadFile("../testdata/manuals/" + name + ".links")
		if err := errors.Join(err, err2); err != nil {
			t.Fatal(err)
		}
		got := slices.DeleteFunc(readings(labelled(t, name+".md", string(text))), func(line string) bool {
			relation, _, _ := strings.Cut(line, " ")
			return !strings.Contains(relation, ":")
		})
		want := strings.Split(strings.TrimSpace(string(links)), "\n")
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("%s has the links\n%s\nwant\n%s", name, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

func TestLayoutShapesTheSteps(t *testing.T) {
	for _, c := range []struct{ name, text, steps string }{
		{"remark between commands", "Remove the lid. It is hot. Stir the soup.", "Remove the lid.>Stir the soup."},
		{"warning between commands", "Remove the lid. Do not touch the rim. Stir the soup.", "Remove the lid.>Stir the soup."},
		{"warning after a statement", "Descaling is the process by which acid dissolves scale. Don't use bleach.", ""},
		{"cross-references", "Open the cover (see Fig. 3). (See page 4.) Lift the tray.", "Open the cover>Lift the tray."},
		{"optional step", "Open the cover. (Optional) Lift the tray.", "Open the cover.>Lift the tray."},
		{"numbers of steps", "1. Oil the chain\n2. Repeat steps 1–2 until it cracks", "Oil the chain>Repeat steps 1–2"},
		{"menu path", "1. Click Settings > Network > Wi-Fi.\n2. 🔑 Type the key. 👍", "Click Settings > Network > Wi-Fi.>🔑 Type the key. 👍"},
		{"announced list", "Follow these steps:\n\n1. Open the door.\n2. Remove the tray.", "Open the door.>Remove the tray."},
		{"nested list", "1. Gather the tools.\n   - a saw\n   - a file\n2. Cut the pipe.", "Gather the tools.>Cut the pipe."},
		{"item that starts with a remark", "1. Open the door.\n2. The tray is heavy. Lift it slowly.", "Open the door.>Lift it slowly."},
		{"bulleted tips", "- Keep the blade dry.\n- Store the saw indoors.", ""},
		{"bulleted method", "## Method\n\n- Peel the pears.\n- Slice them.", "Peel the pears.>Slice them."},
		{"two sections", "# One\n\nOpen the door.\n\n# Two\n\nRemove the tray.", ""},
		{"numbered headings", "# Step 1\n\nOpen the door.\n\n# Step 2\n\nRemove the tray.", "Open the door.>Remove the tray."},
		{"two goals", "To open it:\n\n1. Turn the key.\n\nTo close it:\n\n1. Push the lid.", ""},
	} {
		var steps []string
		for _, line := range readings(labelled(t, "text.md", c.text)) {
			if rest, ok := strings.CutPrefix(line, "step1:step2 | "); ok {
				steps = append(steps, strings.ReplaceAll(rest, " | ", ">"))
			}
		}
		if got := strings.Join(steps, " "); got != c.steps {
			t.Errorf("%s: got the steps %q, want %q", c.name, got, c.steps)
		}
	}
}

func TestAnyLayoutGivesATreeInTheOrderOfTheText(t *testing.T) {
	starts := []string{"", "", "# ", "## ", "### ", "1. ", "- ", "   - ", "   1. ", "   "}
	texts := []string{"Open the door.", "It is heavy.", "To clean it:", "Do this:", "Tools", "If it sticks, push it and wait. Then close it.", "It is old. You need:"}
	file, _ := programs.LabelRules("default")
	labeller, err := newLabeller(t.Context(), nil, file, nil)
	if err != nil {
		t.Fatal(err)
	}
	r := &Reasoner{warn: func(string) {}}
	property.Check(t, func(rt *rapid.T) {
		var text strings.Builder
		for range rapid.IntRange(1, 12).Draw(rt, "blocks") {
			fmt.Fprintf(&text, "%s%s\n\n", rapid.SampledFrom(starts).Draw(rt, "start"), rapid.SampledFrom(texts).Draw(rt, "text"))
		}
		d, err := r.label(t.Context(), labeller, "text.md", []byte(text.String()+"The end.\n"))
		if err != nil {
			rt.Fatal(err)
		}
		if len(d.Links) != len(d.Units)-1 {
			rt.Fatalf("%d links join %d units of\n%s", len(d.Links), len(d.Units), &text)
		}
		for _, a := range d.Links {
			for _, b := range d.Links {
				if a.First < b.First && b.First < a.Second && a.Second < b.Second {
					rt.Fatalf("links %d-%d and %d-%d cross in\n%s", a.First, a.Second, b.First, b.Second, &text)
				}
			}
		}
		var tree bytes.Buffer
		if err := d.WriteRS3(&tree); err != nil {
			rt.Fatal(err)
		}
		read, err := rst.Parse(textfile.File{Name: "tree.rs3", Text: tree.String()})
		if err != nil || len(read[0].Units) != len(d.Units) || len(read[0].Links) != len(d.Links) {
			rt.Fatalf("the tree does not read back: %v\n%s", err, &tree)
		}
	})
}

func TestShippedRulesStartWithTheirTemplates(t *testing.T) {
	for name, template := range map[string]string{"default": "votes", "semantic": "semantic"} {
		text, _ := rules.Text(discourse.Prefix + name)
		want, err := os.ReadFile("discourse/training/templates/" + template + ".dl")
		if err != nil || !strings.HasPrefix(text, string(want)) {
			t.Errorf("%s is older than its template; run reason train discourse (%v)", name, err)
		}
	}
}

func TestLabellingStopsWhenCancelled(t *testing.T) {
	r, err := Open(Options{Store: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.LabelText(ctx, "text.txt", "Stir it until it boils.", LabelOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkLabel(b *testing.B) {
	recipe, err := os.ReadFile("../testdata/manuals/flatbread.md")
	if err != nil {
		b.Fatal(err)
	}
	text := strings.Repeat(string(recipe)+"\n", 200)
	for b.Loop() {
		labelled(b, "recipes.md", text)
	}
	b.ReportMetric(float64(b.N*len(strings.Fields(text)))/b.Elapsed().Seconds(), "words/s")
}
