package things

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"procreason/ingest/english"
)

// shellToken matches a quoted text, a mark that joins commands, a redirection or a word.
var shellToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\\\n|"[^"\n]*"|'[^'\n]*'|[|&;\n]+|>+|[^\s|&;]+`)
})

// OfCommands reads the commands of a step as a sentence, which it returns too. A program or its subcommand is the verb,
// and the files and other names after it are the objects: "systemctl stop nginx" stops nginx, using systemctl.
func OfCommands(commands []string) (*english.Sentence, Reading) {
	s := &english.Sentence{Text: strings.Join(commands, "\n")}
	for _, at := range shellToken().FindAllStringIndex(s.Text, -1) {
		if text := s.Text[at[0]:at[1]]; text != "\\\n" {
			s.Tokens = append(s.Tokens, english.Token{Text: text, Start: at[0], End: at[1]})
		}
	}
	var r Reading
	for from := 0; from < len(s.Tokens); {
		to := from
		for to < len(s.Tokens) && !strings.ContainsAny(s.Tokens[to].Text[:1], "|&;\n") {
			to++
		}
		r.readCall(s.Tokens, from, to)
		from = to + 1
	}
	return s, r
}

// readCall reads one program and its arguments.
func (r *Reading) readCall(tokens []english.Token, from, to int) {
	for from < to && (tokens[from].Text == "sudo" || tokens[from].Text == "$") {
		from++
	}
	if from == to || literalName(tokens[from].Text) == "" {
		return
	}
	verbAt := from
	for i := from + 1; i < min(to, from+4) && verbAt == from && !takesOnlyFiles(tokens[from].Text); i++ {
		if word := tokens[i].Text; word == "rm" || lookUp(word).verb == word && lookUp(word).oftenVerb || slices.Contains([]string{"clone", "cordon", "uncordon", "mount", "mask", "unmask"}, word) {
			verbAt = i
		}
	}
	r.Actions = append(r.Actions, Action{Token: verbAt, Verb: literalName(tokens[verbAt].Text), Mood: Command})
	for i := from; i < to && !strings.HasPrefix(tokens[i].Text, "#"); i++ {
		role := Object
		switch {
		case i == from:
			role = "using"
		case i <= verbAt:
			continue
		case slices.Contains([]string{">", "-o", "-O", "-out", "--output"}, tokens[i-1].Text), i == to-1 && (tokens[from].Text == "cp" || tokens[from].Text == "mv"):
			role = "into"
		}
		if name := literalName(tokens[i].Text); name != "" {
			r.Mentions = append(r.Mentions, Mention{
				Span: english.Span{From: i, To: i + 1}, Word: name, Form: Literal, Kind: Unknown, Action: len(r.Actions) - 1, Role: role,
			})
		}
	}
}

// takesOnlyFiles knows the programs whose first argument is no subcommand, even in "cd build".
func takesOnlyFiles(program string) bool {
	return slices.Contains([]string{"cd", "mkdir", "rmdir", "rm", "cp", "mv", "touch", "cat", "ls", "echo", "chmod", "chown", "ln", "tar", "make"}, program)
}

// literalName returns the name by which later steps may know an argument: the end of a path, or a variable.
// A flag, a number or a quoted sentence has none.
func literalName(argument string) string {
	name := strings.Trim(argument, `"'<>(){}$,`+"`")
	name, _, _ = strings.Cut(name, "=")
	if strings.HasPrefix(name, "-") || strings.Contains(name, " ") {
		return ""
	}
	name = strings.ToLower(strings.TrimSuffix(path.Base(name), ".git"))
	if len(name) < 2 || !startsWithLetter(strings.TrimPrefix(name, ".")) {
		return ""
	}
	return name
}
