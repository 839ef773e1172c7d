package reason_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph"
	"procreason/graph/property"
	"procreason/graph/vocab"
	"procreason/query"
	"procreason/reason"
)

func openForSteps(t testing.TB, warn func(string)) *reason.Reasoner {
	r, err := reason.Open(reason.Options{Store: t.TempDir(), Warn: warn})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

// Whatever stands in and between the items of a nested list, each is one step with its number, line and command.
func TestEveryItemIsOneStep(t *testing.T) {
	r, ctx := openForSteps(t, nil), t.Context()
	property.Check(t, func(t *rapid.T) {
		var text strings.Builder
		var want []string
		var list func(above string, depth int)
		list = func(above string, depth int) {
			indent, bullets := strings.Repeat("    ", depth), depth > 0 && rapid.Bool().Draw(t, "bullets")
			for n := range rapid.IntRange(1, 3).Draw(t, "items") {
				number, marker, commands := fmt.Sprint(above, n+1), fmt.Sprint(n+1, ". "), []string(nil)
				if bullets {
					marker = "-  "
				}
				line := strings.Count(text.String(), "\n") + 1
				said := rapid.SampledFrom([]string{"Open the lid.", "If it is hot, wait. Then stir it.", "Run this to test it:"}).Draw(t, "text")
				fmt.Fprintf(&text, "%s%s%s\n\n", indent, marker, said)
				extra := rapid.SampledFrom([]string{"", "```sh\nmake\n```", "> [!TIP]\n> Use a spoon.", "!!! danger\n    Stand back.", "<!-- Cut it. -->"}).Draw(t, "extra")
				for extraLine := range strings.SplitSeq(extra, "\n") {
					fmt.Fprintf(&text, "%s    %s\n", indent, extraLine)
				}
				if text.WriteString("\n"); strings.Contains(extra, "make") {
					commands = []string{"make"}
				}
				if want = append(want, fmt.Sprint(number, line, said, commands)); depth < 2 && !strings.HasPrefix(extra, "!") && rapid.Bool().Draw(t, "nested") {
					list(number+".", depth+1)
				}
			}
		}
		list("", 0)
		p, err := r.StepsOfText(ctx, "a.md", text.String(), reason.StepsOptions{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, s := range p.Steps {
			got = append(got, fmt.Sprint(s.Number, s.Line, s.Text, s.Commands))
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%s\n got %q\nwant %q", &text, got, want)
		}
	})
}

// A long text is read a page at a time, and its numbers and order must run on.
func TestStepsRunOnOverPages(t *testing.T) {
	const sections = 1500
	var text strings.Builder
	text.WriteString("# Overhaul\n\n")
	for n := range sections {
		fmt.Fprintf(&text, "## Step %d: Valve\n\nOpen the first valve of the boiler. It is red.\n\n", n+1)
		text.WriteString("Shut it. It is wet.\n\n")
	}
	p, err := openForSteps(t, nil).StepsOfText(t.Context(), "a.md", text.String(), reason.StepsOptions{})
	if err != nil || len(p.Steps) != 2*sections {
		t.Fatalf("%d steps, %v", len(p.Steps), err)
	}
	for i, s := range p.Steps[1:] {
		if want := fmt.Sprintf("%d.%d", (i+1)/2+1, (i+1)%2+1); s.Number != want || s.Order != i+2 || len(s.After) != 1 || s.After[0] != p.Steps[i] {
			t.Fatalf("step %s is %s, at %d, after %d steps", want, s.Number, s.Order, len(s.After))
		}
	}
}

func TestTextsStoredWithoutStepsAreNamed(t *testing.T) {
	var warnings []string
	r := openForSteps(t, func(message string) { warnings = append(warnings, message) })
	if err := r.Init(t.Context(), reason.BuiltinNone); err != nil {
		t.Fatal(err)
	}
	store, err := graph.Open(r.Dir())
	if err != nil {
		t.Fatal(err)
	}
	old, recent := graph.NewBatch("/old.md"), graph.NewBatch("/recent.md")
	for _, b := range []*graph.Batch{old, recent} {
		b.Add(vocab.UnitSentence, graph.Atom("unit "+b.Source()), graph.Atom(b.Source()))
		b.Add(vocab.File, graph.Atom("unit "+b.Source()), graph.String(b.Source()))
	}
	recent.Add(vocab.StepsRead, graph.String(recent.Source()))
	_, err = store.Update(t.Context(), func(*graph.Snapshot) (graph.Change, error) {
		return graph.Change{Put: []*graph.Batch{old, recent}}, nil
	})
	if store.Close(); err != nil {
		t.Fatal(err)
	}
	for goal, warns := range map[string]bool{"task_step(T, N, S)": true, "step(S, T)": true, "entails(a, b, S)": true, "unit_sentence(U, S)": false} {
		warnings = nil
		err := r.Query(t.Context(), reason.Query{Goal: goal}, func(*query.Run, *query.Goal) error { return nil })
		if err != nil || warns != strings.HasSuffix(strings.Join(warnings, ""), "ingest them again: /old.md") {
			t.Errorf("%s: %q, %v", goal, warnings, err)
		}
	}
}

func BenchmarkSteps(b *testing.B) {
	r := openForSteps(b, nil)
	for _, size := range []int{100, 1000, 10_000} {
		text := strings.Repeat("1. If the filter is dry, open the valve to fill the tank.\n", size)
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				if _, err := r.StepsOfText(b.Context(), "a.md", text, reason.StepsOptions{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func FuzzSteps(f *testing.F) {
	f.Add("# A\n\n## Step 1: B\n\n1. Open it:\n   ```sh\n   $ a \\\n   b\n   ```\n   - If wet (or hot), wait.\n\n=== \"x\"\n    Run `a b`.\n\n> [!TIP] Go\n> Never do it.\n")
	f.Add("**Step 2**\n\n<Tabs>\n<Tab label=\"a\">\n`a b`\n</Tab>\n</Tabs>\n\nTools:\n\n| Step | b |\n|-|-|\n| 1 | Cut it. |\n\na) $1$ %%c%%\nb) Or stop.")
	r := openForSteps(f, nil)
	f.Fuzz(func(t *testing.T, text string) {
		p, err := r.StepsOfText(t.Context(), "a.md", text, reason.StepsOptions{})
		if err != nil {
			return
		}
		for _, s := range p.Steps {
			if s.Text == "" || s.Number == "" || s.Line < 1 {
				t.Errorf("bad step %+v", s)
			}
		}
	})
}
