//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// terminal is `reason repl` on a pseudo-terminal.
type terminal struct {
	*testing.T
	cmd    *exec.Cmd
	device *os.File
	output chan string
	// seen is all the output so far, and unread its part after the last expected text.
	seen, unread string
	// edits says that the line editor reads the keys.
	edits bool
}

// The line editor turns bracketed paste on once it has the terminal, and off before it lets go.
// Its prompt is no such sign, as it draws that again after every key.
const editorStarts, editorEnds = "\x1b[?2004h", "\x1b[?2004l"

func openTerminal(t *testing.T, store string, env ...string) *terminal {
	cmd := exec.CommandContext(t.Context(), "reason", "repl", "--store", store)
	cmd.Env = append(append(os.Environ(), "TERM=xterm", "INPUTRC="+os.DevNull), env...)
	device, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 30, Cols: 100})
	if err != nil {
		t.Skipf("no pseudo-terminal: %v", err)
	}
	t.Cleanup(func() { device.Close() })
	term := &terminal{T: t, cmd: cmd, device: device, output: make(chan string, 1<<12), edits: !slices.Contains(env, "TERM=dumb")}
	go func() {
		defer close(term.output)
		for buffer := make([]byte, 4096); ; {
			n, err := device.Read(buffer)
			if term.output <- string(buffer[:n]); err != nil {
				return
			}
		}
	}()
	term.awaitPrompt()
	return term
}

// awaitPrompt waits until a new input can be typed. Before that, the terminal itself would take keys such as Ctrl-R.
func (t *terminal) awaitPrompt() {
	t.Helper()
	if t.edits {
		t.expect(editorStarts)
	}
	t.expect("reason> ")
}

// expect waits for each text in turn.
func (t *terminal) expect(texts ...string) {
	t.Helper()
	for _, text := range texts {
		for deadline := time.After(patience); !strings.Contains(t.unread, text); {
			select {
			case more, open := <-t.output:
				t.seen += more
				if t.unread += more; !open {
					t.Fatalf("ended without %q:\n%q", text, t.unread)
				}
			case <-deadline:
				t.Fatalf("no %q in:\n%q", text, t.unread)
			}
		}
		_, t.unread, _ = strings.Cut(t.unread, text)
	}
}

func (t *terminal) press(keys string, replies ...string) {
	t.Helper()
	if _, err := t.device.WriteString(keys); err != nil {
		t.Fatal(err)
	}
	t.expect(replies...)
}

// enter types an input, and waits for its replies and the next prompt.
func (t *terminal) enter(keys string, replies ...string) {
	t.Helper()
	if t.press(keys + "\r"); t.edits {
		t.expect(editorEnds) // so that no reply is found in the echo
	}
	t.expect(replies...)
	t.awaitPrompt()
}

func (t *terminal) leave() {
	t.Helper()
	t.press("\x04")
	if err := t.cmd.Wait(); err != nil {
		t.Fatal(err)
	}
}

func TestREPLInATerminal(t *testing.T) {
	const up, ctrlC = "\x1b[A", "\x03"
	store, triples := t.TempDir(), filepath.Join(t.TempDir(), "likes.nt")
	runReason(t, "init", "--builtin", "none", "--store", store)
	term := openTerminal(t, store)
	term.enter("likes(X, Y)", "unknown predicate likes/2")

	// An idle REPL lets another process write, and sees the result.
	if err := os.WriteFile(triples, []byte("<zoë> <likes> <crème.n.01> .\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	runReason(t, "ingest", triples, "--store", store)
	term.enter(up, "crème.n.01", "1 row")
	term.enter("lik\tzoë, crèm\t)", "true")
	term.enter("likes(zoë, crè\t)", "true")

	term.enter("n(Y) :- n(X),\rX < 99, Y is X + 1. :add n(0).", "n/1 has 2 clauses")
	term.enter("n(X)", "the first 40 of 100 rows")
	term.enter("\x1b[200~a(1) :- b(1).\nb(X) :- n(X).\n\x1b[201~", "b/1 has 1 clause")

	// The first goal's reply shows that the second, which would run for hours, has begun.
	term.press("n(7). n(_A), n(_B), n(_C), n(_D), n(_E), n(_F), _A+_B+_C+_D+_E+_F < 0.\r", editorEnds, "true")
	term.press(ctrlC, "interrupted")
	term.awaitPrompt()
	term.press("half typed"+ctrlC, "^C")
	term.awaitPrompt()
	term.enter("X is 6 * 7, n(X)", "42", "1 row")
	term.leave()

	term = openTerminal(t, store)
	term.enter(up, "unknown predicate n/1")
	term.leave()

	term = openTerminal(t, store, "TERM=dumb")
	term.enter("X is 6 *\r7", "42")
	term.leave()
}
