//go:build unix

package main

import (
	"io"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/creack/pty"
)

// controls would retitle the window, ring, clear the screen (with the one-byte form of ESC [), rub out and reverse the text.
const controls = "\x1b]0;x\x07\u009b2J\x7f\u202e"

func TestControlCharactersNeverReachTheOutput(t *testing.T) {
	t.Parallel()
	store, dir := emptyStore(t), t.TempDir()
	// Each file has the controls in its name, and for each ¤ in its text.
	file := func(ending, text string) string {
		return writeFile(t, dir, "f"+controls+ending, strings.ReplaceAll(text, "¤", controls))
	}
	var (
		rules = file(".dl", "% About ¤.\nodd(X) :- item(X, _), \\+ item(X, 'no¤').\nitem('a¤', \"b¤\").\n'name¤'(c).\nlist(['x¤']).\n")
		notes = file(".md", "# Head¤\n\nGlimming is the process by which wax¤ drips. If it drips¤, wipe the lamp¤.\n")
		roles = file(".csv", "process,input,odd¤,sentence\nfuming¤,wax¤,y¤,The wax¤ rises.\n")
		quiz  = file(".tsv", "id\tquestion\tA\tB\tanswer\nq¤\tWax¤ drips.\tglimming¤\tfuming¤\tA\n")
		pairs = file(".pairs.tsv", "first\tsecond\trelation\n"+strings.Repeat("If it drips¤,\twipe¤ it.\tone¤\nWipe¤ it\tto dry¤ it.\ttwo¤\n", 20))
		words = file(".conllu", "# sent_id = s¤\n1\tWax¤\twax¤\tNOUN\tNN\t_\t0\troot\t_\t_\n\n")
		stem  = strings.TrimSuffix(file(".b", ":- modeh(1, good(+x)).\n:- modeb(1, has(+x, #y)).\nhas(a, 'y¤'). has(b, 'y¤'). has(c, z).\n"), ".b")
	)
	file(".f", "good(a). good(b).")
	file(".n", "good(c).")

	run := func(succeeds bool, args ...string) {
		cmd := exec.CommandContext(t.Context(), "reason", append(args, store)...)
		cmd.Stdin = strings.NewReader("item(A, B).\n:why odd(X).\n:describe odd\n")
		out, err := cmd.CombinedOutput()
		if at := strings.IndexAny(string(out), "\x1b\x07\u009b\x7f\u202e"); at >= 0 {
			t.Errorf("%+q printed %+q", args, out[max(0, at-60):min(len(out), at+30)])
		}
		if succeeds != (err == nil) {
			t.Errorf("%+q: %v: %+q", args, err, out)
		}
	}
	for _, format := range []string{"table", "tsv", "csv", "json"} {
		for _, args := range [][]string{
			{"ingest", rules, notes, roles, file(".nq", "<a\\u001B> <b\\u009B> \"c\\u0007\\u007F\\u202E\" <g\\u001B> .\n")}, {"sources"}, {"predicates"},
			{"query", "item(A, B), list(L)"}, {"query", "text(F, T), file(F, Name)"}, {"query", "--why", "odd(X)"}, {"query", "--why-not", "odd(z)"},
			{"answer", quiz}, {"answer", quiz, "--why"}, {"label", notes, pairs}, {"parse", notes}, {"parse", words}, {"repl"},
		} {
			run(true, append(args, "--format", format)...)
		}
	}
	for _, args := range [][]string{
		{"export"}, {"query", "--plan", "odd(X)"}, {"label", notes, "--format=rs3"}, {"parse", notes, "--format=conllu"}, {"parse", words, "--format=conllu"},
		{"learn", stem}, {"train", "discourse", pairs}, {"answer", quiz, "--save=one"}, {"label", pairs, "--save=two"},
		{"eval", "run", "one", "--cases"}, {"eval", "run", "two", "--cases"}, {"forget", rules},
	} {
		run(true, args...)
	}
	for _, args := range [][]string{
		{"ingest", file(".bad.dl", "a(¤")}, {"ingest", file(".bad.nq", "<a> ¤ .")}, {"ingest", file(".odd", "¤")}, {"forget", controls},
		{"answer", file(".bad.csv", "question,A,B,answer\nWhy¤?,a,b,¤\n")}, {"label", file(".rs3", "<rst>¤")}, {"parse", dir + controls},
		{"query", "x('" + controls + "'"}, {"learn", dir + controls}, {"rules", controls}, {controls},
	} {
		run(false, args...)
	}
}

// colour matches a sequence that sets a colour.
var colour = regexp.MustCompile(`\x1b\[([0-9]+;)*([349][0-8]|10[0-7])(;[0-9]+)*m`)

func TestNoColourOnATerminalThatAsksForNone(t *testing.T) {
	t.Parallel()
	store := "--store=" + t.TempDir()
	for _, args := range [][]string{
		{"init", "--builtin=lexicons"}, {"ingest", "../../testdata/weathering.md"}, {"query", "--why", "definition(P, F)"}, {"query", "broken("},
		{"answer", "--explain", "-q", "Ice widens cracks. (A) saltation (B) frost wedging"}, {"parse", "../../testdata/weathering.md"}, {"--help"},
	} {
		cmd := exec.CommandContext(t.Context(), "reason", append(args, store)...)
		cmd.Env = append(cmd.Environ(), "TERM=xterm-256color", "NO_COLOR=1")
		device, err := pty.Start(cmd)
		if err != nil {
			t.Skipf("no pseudo-terminal: %v", err)
		}
		out, _ := io.ReadAll(device) // the end of a terminal's output is an error
		_, _ = cmd.Wait(), device.Close()
		if len(out) == 0 || colour.Match(out) {
			t.Errorf("%s printed %q", args, out)
		}
	}
	term := openTerminal(t, folderOf(store), "NO_COLOR=1")
	term.enter("sense(puddle,\rS). % on two lines", "puddle.n.01")
	term.press("sense(puddle, 'pool.n.0\t", "pool.n.03")
	term.press("\t", "pool.n.01", "pool.n.03")
	term.enter(")", "false")
	term.press("\x12pud", "search", "pud")
	if colour.MatchString(term.seen) {
		t.Errorf("the REPL printed %q", colour.FindAllString(term.seen, 5))
	}
}
