package query_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"procreason/query"
)

// TestLanguage replays the cases in testdata under each setting, and again with their facts in Cayley.
// A case is a program and then its questions:
// "?- Goal" is followed by its rows, and "why Goal" by its explanation. A line "! text" asks for an error or a warning
// that holds the text. Sections named *.lib are built-in rule files, of which "prelude" is seen by all.
func TestLanguage(t *testing.T) {
	for _, path := range must(filepath.Glob("testdata/*.txtar")) {
		files, texts := must(txtar.ParseFile(path)).Files, map[string]string{}
		library := query.Library{Prelude: []string{"prelude"}, Text: func(name string) (string, bool) {
			text, ok := texts[name+".lib"]
			return text, ok || name == "prelude"
		}}
		for _, file := range files {
			if texts[file.Name] = string(file.Data); !strings.HasSuffix(file.Name, ".lib") {
				t.Run(file.Name, func(t *testing.T) { replay(t, string(file.Data), library) })
			}
		}
	}
}

func replay(t *testing.T, text string, library query.Library) {
	parts := strings.Split(strings.ReplaceAll("\n"+text, "\nwhy ", "\n?- why "), "\n?- ")
	if len(parts) == 1 {
		t.Fatal("the case asks nothing")
	}
	program, options := strings.TrimPrefix(parts[0], "\n"), query.Options{Library: library, Memory: 4 << 20}
	t.Run("facts in the text", func(t *testing.T) { askAll(t, program, parts[1:], options) })
	rules, store, moved := moveFactsToCayley(t, program)
	if options.Store = store; moved > 0 {
		t.Run("facts in Cayley", func(t *testing.T) { askAll(t, rules, parts[1:], options) })
	}
}

func askAll(t *testing.T, program string, questions []string, options query.Options) {
	for _, disabled := range settings {
		options.Disable = disabled
		for _, part := range questions {
			goal, rest, _ := strings.Cut(part, "\n")
			got, messages := ask(t, program, goal, options)
			want, expectsMessage := "", false
			for line := range strings.Lines(rest) {
				if message, ok := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "! "); !ok {
					want += line
				} else if expectsMessage = true; !strings.Contains(messages, message) {
					t.Fatalf("%s (without %b): no message holds %q:\n%s", goal, disabled, message, messages)
				}
			}
			if strings.TrimSpace(got) != strings.TrimSpace(want) || messages != "" && !expectsMessage {
				t.Fatalf("%s (without %b) gives\n%s\n%s\nwant\n%s", goal, disabled, got, messages, want)
			}
		}
	}
}

func ask(t *testing.T, text, question string, options query.Options) (output, messages string) {
	program, err := compile(text, options)
	if err != nil {
		return "", err.Error()
	}
	question, why := strings.CutPrefix(question, "why ")
	goal, err := program.Prepare(question)
	if err != nil {
		return "", err.Error()
	}
	run := must(program.Start(t.Context()))
	defer run.Close()
	rows, err := run.Query(goal)
	switch {
	case err != nil:
		return "", err.Error()
	case why:
		output = must(run.Why(goal)).Proofs[0].String()
	case len(goal.Columns) == 0 && rows.Len() == 1:
		output = "true"
	default:
		output = strings.Join(spell(rows, goal), "\n")
	}
	for _, warning := range run.Warnings() {
		messages += warning.Error()
	}
	return output, messages
}
