package repl

import (
	"strings"
	"unicode"

	"procreason/query/syntax"
)

// statement is one command, goal or rule of the input.
type statement struct {
	text string
	line int
}

// command splits a statement such as ":load my.dl". It also accepts the few commands that need no colon.
func (st statement) command() (name, argument string, ok bool) {
	text := strings.TrimSpace(st.text)
	rest, colon := strings.CutPrefix(text, ":")
	if strings.HasPrefix(rest, "-") {
		return "", "", false
	}
	if end := strings.IndexFunc(rest, unicode.IsSpace); end >= 0 {
		name, argument = rest[:end], strings.TrimSpace(rest[end:])
	} else {
		name = strings.TrimSuffix(rest, ".")
	}
	switch {
	case colon, name == "why":
	case name == "help" && !strings.HasPrefix(argument, ":-"):
	case argument == "" && (name == "quit" || name == "exit" || name == "halt"):
	default:
		return "", "", false
	}
	return name, argument, true
}

// definition returns the clauses of a statement that defines some: a rule, a directive, or facts after :add.
// A fact on its own is a question, as in Prolog.
func (st statement) definition() (statement, bool) {
	if name, facts, ok := st.command(); ok {
		if !syntax.Complete(facts) {
			facts += "."
		}
		return statement{facts, st.line}, name == "add" && facts != ""
	}
	t, err := syntax.ParseTerm(st.source())
	return st, err == nil && isRule(t)
}

func (st statement) source() *syntax.Source {
	return &syntax.Source{Name: inputName, Text: st.text, FirstLine: st.line}
}

func isRule(t *syntax.Term) bool { return t.Is(":-", 2) || t.Is(":-", 1) }

// splitter cuts lines of input into statements.
type splitter struct {
	pending string // whole lines that do not make a statement yet
	line    int    // the number of the line on which pending starts, less one
}

// add takes one line and returns the statements that it ends.
func (sp *splitter) add(line string) (done []statement) {
	searched := len(sp.pending)
	sp.pending += line + "\n"
	for sp.pending != "" {
		end := statementEnd(sp.pending, searched)
		if end == 0 {
			break
		}
		done, searched = append(done, sp.take(end)...), 0
	}
	return done
}

// flush returns what is left at the end of the input.
func (sp *splitter) flush() []statement { return sp.take(len(sp.pending)) }

func (sp *splitter) take(end int) []statement {
	st := statement{strings.TrimRight(sp.pending[:end], "\n"), sp.line + 1}
	sp.pending, sp.line = sp.pending[end:], sp.line+strings.Count(sp.pending[:end], "\n")
	if isBlank(st.text) {
		return nil
	}
	return []statement{st}
}

// isBlank reports whether a text holds nothing but space and comments.
func isBlank(text string) bool {
	for range syntax.Clauses(syntax.NewSource("", text)) {
		return false
	}
	return true
}

// statementEnd returns the length of the first statement in some whole lines, or 0 if it needs more of them.
// An earlier call has found no end in the first searched bytes, so they are not looked at again.
func statementEnd(text string, searched int) int {
	program := text
	if name, argument, ok := (statement{text: text}).command(); ok {
		if c := findCommand(name); c == nil || !c.takesProgram || argument == "" {
			return len(text)
		}
		// The rest of the line belongs to the command, however many full stops it has.
		if program = strings.TrimPrefix(argument, "not "); syntax.Complete(program) || isWholeGoal(program) {
			return len(text)
		}
		return 0
	}
	for i := searched; i < len(text)-1; i++ {
		if text[i] == '.' && (text[i+1] == ' ' || text[i+1] == '\t') && syntax.Complete(text[:i+1]) && !syntax.Complete(text[:i]) {
			return i + 1
		}
	}
	if syntax.Complete(program) || isWholeGoal(program) {
		return len(text)
	}
	return 0
}

// isWholeGoal reports whether a text needs nothing more to be run. Only a rule must have its full stop.
func isWholeGoal(text string) bool {
	t, err := syntax.ParseTerm(syntax.NewSource("", text))
	return err == nil && !isRule(t)
}

// split returns the statements of a whole input, and whether the last one was finished.
func split(input string) (statements []statement, finished bool) {
	var sp splitter
	for line := range strings.SplitSeq(input, "\n") {
		statements = append(statements, sp.add(line)...)
	}
	rest := sp.flush()
	return append(statements, rest...), len(rest) == 0
}
