//go:build unix

package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// endlessGoal would run for hours, in little memory.
const endlessGoal = "edge(_A, _), edge(_B, _), edge(_C, _), edge(_D, _), _A @< _B, _B @< _C, _C @< _D, _D @< _A"

// workload holds a store and inputs that keep each command busy, and make it print more than a pipe holds.
type workload struct{ store, text, quiz, pairs string }

func newWorkload(t *testing.T, size int) workload {
	dir := t.TempDir()
	w := workload{store: "--store=" + filepath.Join(dir, "store")}
	check(t, copyDefaultStore(folderOf(w.store)))
	runReason(t, "ingest", w.store, writeFile(t, dir, "chain.nt", chain("node", 20_000)))
	var text, quiz, pairs strings.Builder
	pairs.WriteString("first\tsecond\trelation\n")
	for i := range size {
		fmt.Fprintf(&text, "If pipe %d leaks, close the valve to stop the water.\n\n", i)
		fmt.Fprintf(&quiz, "%d. Puddle %[1]d dries in the sun.\na) melting\nb) evaporation\n\n", i+1)
		fmt.Fprintf(&pairs, "If pipe %d leaks,\tclose the valve.\tcriterion:act\n", i)
	}
	w.text, w.quiz, w.pairs = writeFile(t, dir, "text.md", text.String()), writeFile(t, dir, "quiz.txt", quiz.String()), writeFile(t, dir, "pairs.tsv", pairs.String())
	return w
}

// patience is how long a test waits for a state before it takes the program to hang.
const patience = 3 * time.Minute

// running is a command whose input stays open, and whose output nobody reads.
type running struct {
	in  io.WriteCloser
	out io.Reader
}

// padding is more than a pipe holds, so a write of it ends only once the command is reading.
var padding = strings.Repeat(strings.Repeat(" ", 1023)+"\n", 2<<10)

func waitsForInput(r running) error {
	_, err := io.WriteString(r.in, padding)
	return err
}

func hasRead(input string) func(running) error {
	return func(r running) error {
		_, err := io.WriteString(r.in, input)
		return errors.Join(err, waitsForInput(r), r.in.Close())
	}
}

func prints(r running) error {
	_, err := r.out.Read(make([]byte, 1))
	return err
}

func hasMade(path string) func(running) error {
	return func(running) (err error) {
		for start := time.Now(); time.Since(start) < patience; time.Sleep(time.Millisecond) {
			if _, err = os.Stat(path); err == nil {
				break
			}
		}
		return err
	}
}

// endedBy reports whether a process died of a signal.
func endedBy(cmd *exec.Cmd, signal syscall.Signal) bool {
	status := cmd.ProcessState.Sys().(syscall.WaitStatus)
	return status.Signaled() && status.Signal() == signal
}

func TestOneCtrlCEndsEveryCommand(t *testing.T) {
	t.Parallel()
	w := newWorkload(t, 50_000)
	before := runReason(t, "sources", w.store)
	t.Cleanup(func() {
		if after, err := exec.Command("reason", "sources", w.store).Output(); string(after) != before {
			t.Errorf("the store has changed (%v):\n%s", err, after)
		}
	})
	text, textErr := os.ReadFile(w.text)
	pairs, pairsErr := os.ReadFile(w.pairs)
	check(t, errors.Join(textErr, pairsErr))
	fresh := filepath.Join(t.TempDir(), "fresh")
	for name, c := range map[string]struct {
		args  []string
		await func(running) error
	}{
		"first start":      {[]string{"export", "--store", fresh}, hasMade(fresh)},
		"ingest":           {[]string{"ingest", w.store, "-", "--as", "typed.md"}, hasRead(string(text))},
		"ingest of a pipe": {[]string{"ingest", w.store, "-", "--as", "typed.md"}, waitsForInput},
		"answer":           {[]string{"answer", w.store, w.quiz, "--format=tsv"}, prints},
		"answer of a pipe": {[]string{"answer", w.store, "-"}, waitsForInput},
		"label":            {[]string{"label", w.store, "-"}, hasRead(string(text))},
		"parse":            {[]string{"parse", w.text}, prints},
		"query":            {[]string{"query", w.store, endlessGoal, "--rules", "-"}, hasRead("")},
		"learn":            {[]string{"learn", w.store, "edge/2", "--positive", "edge(A, B), " + endlessGoal, "--rules", "/dev/stdin"}, hasRead("")},
		"export":           {[]string{"export", w.store}, prints},
		"repl":             {[]string{"repl", w.store}, waitsForInput},
		"train":            {[]string{"train", "discourse", "-"}, hasRead(string(pairs))},
		"eval":             {[]string{"eval", "discourse", w.store, "-"}, hasRead(string(pairs))},
	} {
		t.Run(name, func(t *testing.T) {
			cmd, messages := exec.CommandContext(t.Context(), "reason", c.args...), new(bytes.Buffer)
			cmd.Stderr = messages
			in, inErr := cmd.StdinPipe()
			out, outErr := cmd.StdoutPipe()
			check(t, errors.Join(inErr, outErr, cmd.Start()))
			defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
			unready := errors.Join(c.await(running{in, out}), cmd.Process.Signal(os.Interrupt))
			err := cmd.Wait()
			said := progressLine.ReplaceAllString(messages.String(), "")
			// A script of the REPL does not listen for the signal, and dies of it.
			if unready != nil || !endedBy(cmd, syscall.SIGINT) && (cmd.ProcessState.ExitCode() != interrupted || said != "interrupted\n") {
				t.Errorf("%v: %s", errors.Join(unready, err), said)
			}
		})
	}
}

func TestCtrlCIsTheNormalEndOfBrowse(t *testing.T) {
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), "reason", "browse", "--port=0", emptyStore(t))
	out, err := cmd.StdoutPipe()
	check(t, errors.Join(err, cmd.Start()))
	_, err = bufio.NewReader(out).ReadString('\n') // the address
	check(t, errors.Join(err, cmd.Process.Signal(os.Interrupt), cmd.Wait()))
}

func TestAClosedPipeEndsEveryCommandQuietly(t *testing.T) {
	t.Parallel()
	w := newWorkload(t, 1500)
	for _, args := range [][]string{
		{"export"}, {"query", "edge(A, B)"}, {"query", "edge(A, B)", "--format=json"}, {"answer", w.quiz, "--explain"},
		{"label", w.pairs}, {"parse", w.text}, {"parse", w.text, "--format=conllu"}, {"repl", "--format=tsv"},
	} {
		var messages bytes.Buffer
		cmd := exec.CommandContext(t.Context(), "reason", append(args, w.store)...)
		cmd.Stdin, cmd.Stderr = strings.NewReader("edge(A, B).\n"), &messages
		out, err := cmd.StdoutPipe()
		check(t, errors.Join(err, cmd.Start()))
		if _, err := bufio.NewReader(out).ReadString('\n'); errors.Is(err, io.EOF) {
			t.Errorf("%s printed no line", args)
		}
		check(t, out.Close())
		err = cmd.Wait()
		if said := progressLine.ReplaceAllString(messages.String(), ""); err != nil && !endedBy(cmd, syscall.SIGPIPE) || said != "" {
			t.Errorf("%s: %v: %s", args, err, said)
		}
	}
}

// A result that did not fit on the disk must not look like a success.
func TestOutputThatCannotBeWrittenIsAnError(t *testing.T) {
	t.Parallel()
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skipf("no device that is always full: %v", err)
	}
	defer full.Close()
	w := newWorkload(t, 2)
	for _, args := range [][]string{
		{"sources"}, {"check"}, {"export"}, {"predicates"}, {"rules", "default"}, {"query", "edge(node1, B)"}, {"query", "edge(node1, B)", "--why"},
		{"answer", w.quiz}, {"answer", w.quiz, "--explain"}, {"label", w.text}, {"label", w.text, "--format=rs3"}, {"parse", w.text},
		{"learn", "../../testdata/learn/garden"}, {"repl"},
	} {
		var messages bytes.Buffer
		cmd := exec.CommandContext(t.Context(), "reason", append(args, w.store)...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader("edge(node1, B).\n"), full, &messages
		if err := cmd.Run(); err == nil || !strings.Contains(messages.String(), "no space left") {
			t.Errorf("%s: %v: %s", args, err, &messages)
		}
	}
}
