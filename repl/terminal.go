package repl

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/reeflective/readline"

	"procreason/reason"
	"procreason/repl/output"
)

const (
	prompt = "reason> "
	// terminalLimit is the number of rows that a person is shown at first.
	terminalLimit = 40
)

// Serve runs standard input: as a conversation if it is a terminal, and otherwise as a script.
func (s *Session) Serve(ctx context.Context) error {
	if err := interruptible(ctx, func(ctx context.Context) error { return s.Load(ctx, s.startRules...) }); err != nil {
		return err
	}
	if output.IsTerminal(os.Stdin) {
		return s.interact(ctx)
	}
	return s.Script(ctx, os.Stdin)
}

// interact runs what a person types until they quit. Ctrl-C stops only the running input.
func (s *Session) interact(ctx context.Context) error {
	// With a listener in place, a Ctrl-C that falls between two inputs does not end the program.
	between := make(chan os.Signal, 1)
	signal.Notify(between, os.Interrupt)
	defer signal.Stop(between)

	s.interactive, s.limit = true, terminalLimit
	if err := interruptible(ctx, s.greet); err != nil {
		return err
	}
	read := s.plainReader()
	if output.IsTerminal(os.Stdout) && os.Getenv("TERM") != "dumb" {
		read = s.lineEditor(ctx)
	}
	for ctx.Err() == nil {
		input, err := read()
		switch {
		case errors.Is(err, readline.ErrInterrupt):
			continue
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		s.width = output.Columns(s.out)
		err = interruptible(ctx, func(ctx context.Context) error { return s.Run(ctx, input) })
		switch {
		case errors.Is(err, ErrQuit):
			return nil
		case errors.Is(err, context.Canceled):
			s.say("\ninterrupted") // below the terminal's own ^C
		case err != nil:
			s.say("%v", err)
		}
	}
	return ctx.Err()
}

func interruptible(ctx context.Context, run func(context.Context) error) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	return run(ctx)
}

func (s *Session) greet(ctx context.Context) error {
	v, err := s.reasoner.View(ctx)
	if err != nil {
		return err
	}
	facts := 0
	for _, p := range v.Predicates() {
		facts += p.Facts
	}
	s.say("reason %s: %s in %s\nType a goal such as word_is_a(puddle, X), or :help. Tab completes, Ctrl-D leaves.",
		reason.Version, plural(facts, "fact"), s.reasoner.Dir())
	return v.Close()
}

// readyToRun says whether Enter runs the input or starts another line. An empty line always runs it.
func readyToRun(input string) bool {
	_, finished := split(input)
	return finished || strings.HasSuffix(strings.TrimRight(input, " \t"), "\n")
}

// plainReader reads inputs where the line editor cannot draw.
func (s *Session) plainReader() func() (string, error) {
	lines := bufio.NewReader(os.Stdin)
	return func() (input string, _ error) {
		fmt.Fprint(s.messages, prompt)
		for {
			line, err := lines.ReadString('\n')
			if input += strings.TrimRight(line, "\r\n"); err != nil || readyToRun(input) {
				return input, err
			}
			input += "\n"
		}
	}
}
