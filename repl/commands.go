package repl

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"procreason/query"
	"procreason/repl/output"
)

// command is something that a statement can ask for.
type command struct {
	name string
	// argument names what follows the command; it is in brackets if it may be left out.
	argument string
	help     string
	example  string
	// takesProgram says that the argument is in the language, and so may run over several lines.
	takesProgram bool
	// timed commands obey :timeout and report to :time.
	timed bool
	// run is nil for :add, whose facts are defined together with the rules around them.
	run func(s *Session, ctx context.Context, argument statement) error
}

func (c command) usage() string       { return strings.TrimSpace(":" + c.name + " " + c.argument) }
func (c command) needsArgument() bool { return c.argument != "" && !strings.HasSuffix(c.argument, "]") }

func commands() []command {
	return []command{
		{name: "why", argument: "[not] GOAL", help: "prove a fact, or show where each rule fails", example: "why word_is_a(dog, animal)", takesProgram: true, timed: true, run: (*Session).why},
		{name: "plan", argument: "GOAL", help: "show how a goal would be run", example: ":plan word_is_a(puddle, X)", takesProgram: true, run: (*Session).plan},
		{name: "list", argument: "[TEXT]", help: "list the predicates, or those that mention a text", example: ":list role", run: (*Session).list},
		{name: "describe", argument: "NAME", help: "show a predicate's help, rules and some facts, or a node's edges", example: ":describe hypernym", run: (*Session).describe},
		{name: "add", argument: "FACT", help: "add facts for this session", example: ":add edge(a, b). edge(b, c).", takesProgram: true},
		{name: "rules", argument: "[NAME]", help: "show this session's rules and facts, and its files", example: ":rules path", run: (*Session).showRules},
		{name: "drop", argument: "NAME|NUMBER|FILE|all", help: "drop a predicate's rules, one rule or a file", example: ":drop path/2", run: (*Session).drop},
		{name: "load", argument: "FILE|NAME", help: "load a rule file, or a built-in one", example: ":load family.dl", run: (*Session).load},
		{name: "reload", help: "read the loaded files again", example: ":reload", run: (*Session).reload},
		{name: "answer", argument: "QUESTION", help: "answer a question, and say why", example: ":answer A puddle dries in the sun. (A) melting (B) evaporation", timed: true, run: (*Session).answer},
		{name: "label", argument: "TEXT|FILE", help: "label the goals, steps and conditions of a text", example: ":label To drain the tank, open the valve.", timed: true, run: (*Session).label},
		{name: "steps", argument: "TEXT|FILE", help: "list the steps of a procedure", example: ":steps Open the valve. If it leaks, tighten the nut.", timed: true, run: (*Session).steps},
		{name: "track", argument: "TEXT|FILE", help: "say what each step makes, moves, changes and destroys", example: ":track Pour the milk into the pan. Heat it.", timed: true, run: (*Session).track},
		{name: "lint", argument: "TEXT|FILE", help: "check that a procedure can be followed", example: ":lint Discard the filter. Rinse the filter.", timed: true, run: (*Session).lint},
		{name: "format", argument: "[FORMAT]", help: "print as table, tsv, csv, json or jsonl", example: ":format csv", run: (*Session).setFormat},
		{name: "limit", argument: "[ROWS|off]", help: "show at most so many rows", example: ":limit 200", run: (*Session).setLimit},
		{name: "time", argument: "[on|off]", help: "report how long each goal takes", example: ":time on", run: (*Session).setTiming},
		{name: "timeout", argument: "[TIME|off]", help: "stop a goal that takes longer", example: ":timeout 5s", run: (*Session).setTimeout},
		{name: "memory", argument: "[MB]", help: "stop a goal that needs more memory", example: ":memory 4096", run: (*Session).setMemory},
		{name: "help", argument: "[COMMAND]", help: "show this help, or an example of a command", example: ":help drop", run: (*Session).help},
		{name: "quit", help: "leave; so does Ctrl-D", example: ":quit", run: func(*Session, context.Context, statement) error { return ErrQuit }},
	}
}

func findCommand(name string) *command {
	switch name {
	case "q", "exit", "halt":
		name = "quit"
	case "h", "?":
		name = "help"
	}
	all := commands()
	if i := slices.IndexFunc(all, func(c command) bool { return c.name == name }); i >= 0 {
		return &all[i]
	}
	return nil
}

func unknownCommand(name string) error {
	return fmt.Errorf("unknown command :%s\n  :help lists the commands", name)
}

const languageHelp = `Ask a goal. Names that start with a capital are variables.
  word_is_a(puddle, X)
  hypernym(A, B), \+ hypernym(B, _)
Define a rule. It ends with a full stop, and may run over several lines.
  grandparent(A, C) :- hypernym(A, B), hypernym(B, C).
  kinds(B, count(A)) :- hypernym(A, B).
Ask for a proof, or for the reason that there is none.
  why word_is_a(dog, animal)
  why not word_is_a(puddle, animal)
`

func (s *Session) help(ctx context.Context, topic statement) error {
	if c := findCommand(strings.TrimPrefix(strings.TrimSuffix(topic.text, "."), ":")); c != nil {
		return s.print(fmt.Sprintf("%s\n  %s\n  for example: %s", c.usage(), c.help, c.example))
	} else if topic.text != "" {
		return s.describe(ctx, topic)
	}
	var text strings.Builder
	for _, c := range commands() {
		fmt.Fprintf(&text, "%-27s %s\n", c.usage(), c.help)
	}
	return s.print(languageHelp + "\n" + text.String() + "\nTab completes, Up and Ctrl-R recall, and Ctrl-C stops a goal.")
}

func (s *Session) setFormat(_ context.Context, name statement) error {
	if name.text == "" {
		return s.print(string(s.format))
	}
	format, err := output.ParseFormat(name.text)
	if err == nil {
		s.format = format
	}
	return err
}

func (s *Session) setLimit(_ context.Context, rows statement) error {
	switch n, err := strconv.Atoi(rows.text); {
	case rows.text == "":
		return s.print(orOff(s.limit))
	case rows.text != "off" && (err != nil || n < 0):
		return fmt.Errorf("the limit is a number of rows or off, not %q", rows.text)
	default:
		s.limit = n
		return nil
	}
}

func (s *Session) setTimeout(_ context.Context, span statement) error {
	switch d, err := time.ParseDuration(span.text); {
	case span.text == "":
		return s.print(orOff(s.timeout))
	case span.text != "off" && (err != nil || d < 0):
		return fmt.Errorf("the timeout is a time such as 5s or 2m, or off, not %q", span.text)
	default:
		s.timeout = d
		return nil
	}
}

func (s *Session) setMemory(_ context.Context, size statement) error {
	switch megabytes, err := strconv.Atoi(size.text); {
	case size.text == "":
		return s.print(strconv.Itoa(cmp.Or(s.memory, query.DefaultMemory) >> 20))
	case err != nil || megabytes < 1 || megabytes > query.MaxMemory>>20:
		return fmt.Errorf("the memory is a number of MB from 1 to %d, not %q", query.MaxMemory>>20, size.text)
	default:
		s.memory = megabytes << 20
		return nil
	}
}

func (s *Session) setTiming(_ context.Context, state statement) error {
	switch state.text {
	case "":
		s.timing = !s.timing
	case "on", "off":
		s.timing = state.text == "on"
	default:
		return fmt.Errorf("timing is on or off, not %q", state.text)
	}
	if s.timing {
		s.confirm("timing is on")
	} else {
		s.confirm("timing is off")
	}
	return nil
}

func orOff[T int | time.Duration](value T) string {
	if value == 0 {
		return "off"
	}
	return fmt.Sprint(value)
}
