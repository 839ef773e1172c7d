// Package repl is the terminal front end: goals, rules and commands, typed or piped in.
//
// A Session runs one input at a time and knows nothing of terminals; Serve feeds it from standard input.
package repl

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"procreason/query/diag"
	"procreason/reason"
	"procreason/repl/output"
)

// inputName stands for the session's input in errors and proofs.
const inputName = "input"

// ErrQuit is returned by Run for the command that ends the session.
var ErrQuit = errors.New("quit")

// Options say where a session prints, and how at first.
type Options struct {
	// Out gets results, and Messages everything else.
	Out      io.Writer
	Messages *output.Meter
	Format   output.Format
	// Rules are loaded when Serve starts.
	Rules []string
	// Timeout, if set, stops any one input that takes longer.
	Timeout time.Duration
}

// Session holds the rules and settings that a user has entered. Each input sees the store as it is then.
type Session struct {
	reasoner *reason.Reasoner
	out      io.Writer
	messages *output.Meter

	interactive bool
	width       int // of the terminal that shows the results, or 0
	format      output.Format
	limit       int // on rows shown; 0 is none
	timing      bool
	timeout     time.Duration
	memory      int // in bytes; 0 is the default

	startRules []string
	rules      ruleSet
	// waiting holds rules in a row, which are checked together so that one may name the next.
	waiting []statement
}

// New returns a session with no rules of its own.
func New(r *reason.Reasoner, o Options) *Session {
	return &Session{reasoner: r, out: o.Out, messages: o.Messages, format: o.Format, timeout: o.Timeout, startRules: o.Rules}
}

// Run runs one input, which may hold several statements, and stops at the first that fails.
func (s *Session) Run(ctx context.Context, input string) error {
	statements, _ := split(input)
	if isPastedQuestion(input) {
		statements = []statement{{input, 1}}
	}
	return s.finish(ctx, statements)
}

// Script runs statements as they arrive, and stops at the first that fails.
func (s *Session) Script(ctx context.Context, in io.Reader) error {
	var sp splitter
	lines := bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop))) // textfile would wait for more input than a line
	for {
		line, readErr := lines.ReadString('\n')
		for readErr == nil && optionFollows(line, lines) {
			var option string
			option, readErr = lines.ReadString('\n')
			line += option
		}
		statements := sp.add(strings.TrimRight(line, "\r\n"))
		var err error
		switch {
		case readErr == nil:
			err = s.feed(ctx, statements)
		case errors.Is(readErr, io.EOF):
			err = s.finish(ctx, append(statements, sp.flush()...))
		default:
			return readErr
		}
		if errors.Is(err, ErrQuit) {
			return nil
		} else if err != nil || readErr != nil {
			return err
		}
	}
}

func (s *Session) finish(ctx context.Context, statements []statement) error {
	if err := s.feed(ctx, statements); err != nil {
		return err
	}
	return s.defineWaiting(ctx)
}

func (s *Session) feed(ctx context.Context, statements []statement) error {
	for _, st := range statements {
		if rule, ok := st.definition(); ok {
			s.waiting = append(s.waiting, rule)
			continue
		}
		if err := s.defineWaiting(ctx); err != nil {
			return err
		}
		if err := s.execute(ctx, st); err != nil {
			return s.locate(err, st)
		}
	}
	return nil
}

func (s *Session) execute(ctx context.Context, st statement) error {
	c, argument := command{timed: true, run: (*Session).ask}, st.text
	if name, rest, ok := st.command(); ok {
		found := findCommand(name)
		if found == nil {
			return unknownCommand(name)
		}
		if c, argument = *found, rest; c.needsArgument() && argument == "" || c.argument == "" && argument != "" {
			return fmt.Errorf("usage: %s\n  for example: %s", c.usage(), c.example)
		}
	}
	if s.timeout > 0 && c.timed {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.timeout)
		defer cancel()
	}
	start := time.Now()
	err := c.run(s, ctx, statement{argument, st.line})
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("stopped after %v; :timeout sets that limit", s.timeout)
	} else if err == nil && s.timing && c.timed {
		s.say("time: %.1f ms", time.Since(start).Seconds()*1000)
	}
	return err
}

// locate gives an error in a script the line of its statement.
func (s *Session) locate(err error, st statement) error {
	if _, positioned := errors.AsType[*diag.Error](err); positioned || s.interactive || errors.Is(err, context.Canceled) {
		return err
	}
	return fmt.Errorf("%s:%d: %w", inputName, st.line, err)
}

// say prints a message that is no result.
func (s *Session) say(format string, args ...any) { fmt.Fprintf(s.messages, format+"\n", args...) }

// confirm tells a person, but not a script, that something was done.
func (s *Session) confirm(format string, args ...any) {
	if s.interactive {
		s.say(format, args...)
	}
}

// print prints text as a result.
func (s *Session) print(text string) error {
	s.messages.Clear()
	_, err := fmt.Fprintln(s.out, output.Safe(strings.TrimRight(text, "\n")))
	return err
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
