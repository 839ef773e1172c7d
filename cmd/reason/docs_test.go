package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// anyLines, as a line of an example's output, stands for any number of lines.
const anyLines = "..."

// example is a "$" line of a console block, with the output that the page shows.
type example struct {
	line    int
	command string
	output  []string
}

func examplesOf(page string) (examples []example) {
	inside := false
	for i, line := range strings.Split(page, "\n") {
		last := len(examples) - 1
		switch command, isCommand := strings.CutPrefix(line, "$ "); {
		case strings.HasPrefix(line, "```"):
			inside = line == "```console"
		case !inside:
		case isCommand:
			examples = append(examples, example{line: i + 1, command: command})
		case last < 0:
		case strings.HasSuffix(examples[last].command, `\`):
			examples[last].command += "\n" + line
		default:
			examples[last].output = append(examples[last].output, line)
		}
	}
	return examples
}

// shows compares line by line, but for spaces at the ends of lines and empty lines at the end.
func (e example) shows(printed string) bool {
	var pattern strings.Builder
	for line := range strings.Lines(trimmed(strings.Join(e.output, "\n"))) {
		if line == anyLines+"\n" {
			pattern.WriteString(`(.*\n)*`)
		} else {
			pattern.WriteString(regexp.QuoteMeta(line))
		}
	}
	return regexp.MustCompile(`\A` + pattern.String() + `\z`).MatchString(trimmed(printed))
}

func trimmed(text string) string {
	var lines strings.Builder
	for line := range strings.Lines(strings.TrimRight(text, " \n")) {
		lines.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return lines.String()
}

// TestDocs runs each page's examples in order, with a default store and a copy of testdata of its own.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need sh")
	}
	pages, err := filepath.Glob("../../docs/*.md")
	check(t, err)
	top, err := filepath.Glob("../../*.md")
	check(t, err)
	found := 0
	for _, path := range append(top, pages...) {
		page, err := os.ReadFile(path)
		check(t, err)
		if examples := examplesOf(string(page)); len(examples) > 0 {
			found++
			t.Run(filepath.Base(path), func(t *testing.T) { runExamples(t, path, examples) })
		}
	}
	if found == 0 {
		t.Error("no page has a console block")
	}
}

func runExamples(t *testing.T, page string, examples []example) {
	t.Parallel()
	root, store := t.TempDir(), t.TempDir()
	check(t, os.CopyFS(filepath.Join(root, "testdata"), os.DirFS("../../testdata")))
	check(t, copyDefaultStore(store))
	for _, e := range examples {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", e.command)
		cmd.Dir = root
		cmd.Env = append(cmd.Environ(), "REASON_STORE="+store)
		out, err := cmd.CombinedOutput()
		printed := progressLine.ReplaceAllString(string(out), "")
		// A command may fail only where the page shows its whole message.
		if !e.shows(printed) || err != nil && (len(e.output) == 0 || slices.Contains(e.output, anyLines)) {
			t.Errorf("%s:%d: %s\nprinted (%s):\n%s\nbut the page shows:\n%s", page, e.line, e.command, cmd.ProcessState, printed, strings.Join(e.output, "\n"))
		}
	}
}

func TestExamplesAreComparedStrictly(t *testing.T) {
	e := examplesOf("```sh\n$ no\n```\n```console\n$ yes\na.\n...\nz\n```\ntext")[0]
	for printed, want := range map[string]bool{"a.\nz\n": true, "a. \nb\nc\nz": true, "ab\nz\n": false, "a.\nz\nmore\n": false, "a.\nxz\n": false, "": false} {
		if e.command != "yes" || e.shows(printed) != want {
			t.Errorf("%+v against %q: want %v", e, printed, want)
		}
	}
}

// TestHelp checks that each command has an example of itself, whose flags exist.
func TestHelp(t *testing.T) {
	longFlag := regexp.MustCompile(` --([a-z-]+)`)
	for commands := []*cobra.Command{newApp().root()}; len(commands) > 0; commands = commands[1:] {
		cmd := commands[0]
		commands = append(commands, cmd.Commands()...)
		if cmd.Short == "" || !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("the help of %s needs a summary and an example", cmd.CommandPath())
		}
		for line := range strings.Lines(cmd.Example) {
			_, call, _ := strings.Cut(line, "reason ")
			called, _, err := cmd.Root().Find(strings.Fields(call))
			check(t, err)
			for _, flag := range longFlag.FindAllStringSubmatch(call, -1) {
				if called.Flag(flag[1]) == nil {
					t.Errorf("the help of %s shows --%s, which %s does not have", cmd.CommandPath(), flag[1], called.CommandPath())
				}
			}
		}
	}
}
