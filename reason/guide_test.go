package reason_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"procreason/reason"
	"procreason/reason/lint"
	"procreason/reason/steps"
)

// spelled lists all that a guide says, in a form that does not depend on its nodes.
func spelled(g *reason.Guide) (lines []string) {
	for _, s := range g.Steps {
		line := fmt.Sprintln(s.Order, s.Task, s.Number, s.Line, s.Text, s.Commands, s.Tabs, s.Goal, s.Condition, slices.Sorted(slices.Values(s.Notes)), s.Parent != nil, len(s.After))
		for _, earlier := range s.Needs {
			line += fmt.Sprint(" needs ", earlier.Order, g.Grounds[[2]*steps.Step{s, earlier}])
		}
		for _, w := range s.Warnings {
			line += " warning " + w.Text
		}
		for _, b := range s.Branches {
			line += " branch " + b.Name
		}
		lines = append(lines, line)
	}
	for _, item := range g.Listed {
		lines = append(lines, item.Kind+item.Text)
	}
	var changes []string
	for _, c := range g.Changes {
		changes = append(changes, fmt.Sprintln(c.Step.Order, c.Thing, c.Action, c.Before, c.After, c.State))
	}
	slices.Sort(changes)
	return slices.Concat(lines, changes, messages(g.Findings))
}

func messages(findings []lint.Finding) (lines []string) {
	for _, f := range findings {
		lines = append(lines, f.String())
	}
	return lines
}

func TestAStoredGuideSaysWhatItsTextDoes(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	folder := t.TempDir()
	for name, text := range map[string]string{
		"silenced.md":  "1. Discard the filter.\n\n   <!-- lint-ignore -->\n2. Rinse the filter.\n3. Go to step 9.\n4. Go to step 8. <!-- lint-ignore -->\n",
		"silenced.txt": "1. Open the lid.\n2. Go to step 9. lint-ignore\n3. Go to step 8.\n",
		"in-time.md":   "1. Erase the disk:\n\n   > **Warning:** This erases the disk for good.\n\n   ```sh\n   wipe /dev/sda\n   ```\n2. Go home.\n",
	} {
		check(os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	var files []string
	patterns := []string{folder + "/*", "../testdata/procedures/*.md", "../testdata/manuals/*.md"}
	if data := os.Getenv("REASON_DATA"); data != "" {
		patterns = append(patterns, data+"/procedures/*-01.md")
	}
	for _, pattern := range patterns {
		found, _ := filepath.Glob(pattern)
		files = append(files, found...)
	}
	r := withoutStore(t)
	check(r.Init(t.Context(), reason.BuiltinNone))
	_, err := r.Ingest(t.Context(), files...)
	check(err)
	v, err := r.View(t.Context())
	check(err)
	defer v.Close()
	findings := 0
	for _, source := range v.Sources() {
		text, err := os.ReadFile(source.Name)
		check(err)
		stored, err := reason.StoredGuide(t.Context(), v, source.Name)
		check(err)
		read, err := r.GuideOfText(t.Context(), source.Name, string(text))
		check(err)
		linted, err := r.Lint(t.Context(), []string{source.Name}, reason.LintOptions{})
		check(err)
		if got, want := spelled(stored), spelled(read); !slices.Equal(got, want) || !slices.Equal(messages(stored.Findings), messages(linted)) {
			t.Errorf("%s is stored as\n%s\nand read as\n%s\nwith the findings %v", source.Name, strings.Join(got, "\n"), strings.Join(want, "\n"), linted)
		}
		if want, ok := map[string]int{"silenced.md": 1, "silenced.txt": 1, "in-time.md": 0}[filepath.Base(source.Name)]; ok && len(linted) != want {
			t.Errorf("%s has the findings %v, want %d", source.Name, linted, want)
		}
		findings += len(linted)
	}
	if findings < 8 {
		t.Errorf("only %d findings were compared", findings)
	}
}
