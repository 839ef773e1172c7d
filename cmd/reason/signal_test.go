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

// interruptible starts a command, and gives it time to get to work. Its standard input stays open and silent, and nobody reads its output.
func interruptible(t *testing.T, args ...string) (*exec.Cmd, *bytes.Buffer) {
	cmd, messages := exec.CommandContext(t.Context(), "reason", args...), new(bytes.Buffer)
	cmd.Stderr = messages
	_, inErr := cmd.StdinPipe()
	_, outErr := cmd.StdoutPipe()
	check(t, errors.Join(inErr, outErr, cmd.Start()))
	time.Sleep(300 * time.Millisecond)
	return cmd, messages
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
	for name, args := range map[string][]string{
		"first start":      {"sources", "--store", t.TempDir()},
		"ingest":           {"ingest", w.store, w.text},
		"ingest of a pipe": {"ingest", w.store, "-", "--as", "typed.md"},
		"answer":           {"answer", w.store, w.quiz},
		"answer of a pipe": {"answer", w.store, "-"},
		"label":            {"label", w.store, w.text},
		"parse":            {"parse", w.text},
		"query":            {"query", w.store, endlessGoal},
		"learn":            {"learn", w.store, "edge/2", "--positive", "edge(A, B), " + endlessGoal},
		"export":           {"export", w.store},
		"repl":             {"repl", w.store},
		"train":            {"train", "discourse", w.pairs},
		"eval":             {"eval", "discourse", w.store, w.pairs},
	} {
		t.Run(name, func(t *testing.T) {
			cmd, messages := interruptible(t, args...)
			check(t, cmd.Process.Signal(os.Interrupt))
			defer time.AfterFunc(20*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
			err := cmd.Wait()
			said := progressLine.ReplaceAllString(messages.String(), "")
			// On a busy machine, the signal may come before the program listens for it.
			if !endedBy(cmd, syscall.SIGINT) && (cmd.ProcessState.ExitCode() != interrupted || said != "interrupted\n") {
				t.Errorf("%v: %s", err, said)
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
