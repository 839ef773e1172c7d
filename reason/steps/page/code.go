package page

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"procreason/ingest/document"
	"procreason/ingest/english/words"
	"procreason/ingest/format/prose"
)

var codePatterns = sync.OnceValue(func() (p struct{ prompt, call, assignment, hereDocument, printed *regexp.Regexp }) {
	// As shells, databases and interpreters print them: "$ ", "ann@host:~$ ", "[root@host ~]# ", "PS C:\> ", "db=> ", ">>> ".
	p.prompt = regexp.MustCompile(`^\s*(?:\([\w.-]+\) ?)?(?:[$%❯➜λ] |>{1,3} |[\w.-]+@[\w.-]+(?:[: ][^\s$#]*)? ?[$#%>] |\[[^\]]+\] ?[$#] |` +
		`PS[^>]*> ?|[A-Z]:\\[^>]*> ?|[\w-]+(?:=[>#]|[>$#]) |[~/][\w/.-]* ?[$#] )\s*`)
	p.call = regexp.MustCompile(`^(?:\w+=\S* +)*(?:[a-z@~.$/][\w.@/\\~${}+-]*|[A-Z][a-z]+-[A-Z]\w+)(?:$| +[^=:{\s])`)
	p.assignment = regexp.MustCompile(`^[\w.-]+ ?=`)
	p.hereDocument = regexp.MustCompile(`<<-? ?['"]?([A-Za-z_]\w*)`)
	// Without prompts, only its look tells output from a command: "Done.", "Parsing: a", "...".
	p.printed = regexp.MustCompile(`^(?:[A-Z][a-z]+(?:[:.,]| [a-z]+ [a-z])|\.\.\.|[├└│])`)
	return p
})

// asCode takes a paragraph or an item that is nothing but a command in backticks for a block of code.
func asCode(b *document.Block) (*prose.Code, bool) {
	if b.Kind != prose.Paragraph && b.Kind != prose.ListItem || len(b.Spans) == 0 || b.Spans[0] != (prose.Span{Style: prose.Literal, To: len(b.Text)}) {
		return nil, false
	}
	code := &prose.Code{Text: b.Text, Line: b.Line, In: b.In}
	shape, _ := shapeOf(code)
	return code, !b.Continues && strings.Contains(b.Text, " ") && (shape == "call" || shape == "prompt")
}

// shapeOf tells how a block of code starts, and its first word.
func shapeOf(code *prose.Code) (shape, program string) {
	commands, prompted := split(code)
	if len(commands) == 0 {
		return "other", ""
	}
	first, _, _ := strings.Cut(commands[0], "\n")
	program, _, _ = strings.Cut(first, " ")
	switch {
	case prompted:
		shape = "prompt"
	case codePatterns().call.MatchString(first):
		shape = "call"
	case codePatterns().assignment.MatchString(first):
		shape = "assignment"
	default:
		shape = "other"
	}
	return shape, strings.ToLower(program)
}

// Commands cuts a block of code into commands, as a shell would. It leaves out prompts, comments and what the commands printed.
func Commands(code *prose.Code) []string {
	commands, _ := split(code)
	return commands
}

func split(code *prose.Code) (commands []string, prompted bool) {
	lines := strings.Split(code.Text, "\n")
	prompt := promptOf(lines)
	margin := indentOf(lines[0])
	for len(lines) > 0 {
		line := strings.TrimSpace(lines[0])
		if prompt != nil {
			start := prompt(lines[0])
			if line = strings.TrimSpace(lines[0][start:]); start == 0 {
				line = ""
			}
		}
		if line == "" || isComment(line) || prompt == nil && len(commands) > 0 && codePatterns().printed.MatchString(line) {
			lines = lines[1:]
			continue
		}
		n := commandLength(line, lines[1:], margin, prompt != nil)
		commands, lines = append(commands, strings.Join(append([]string{line}, lines[1:1+n]...), "\n")), lines[1+n:]
	}
	return commands, prompt != nil
}

// promptOf returns how to find the end of a line's prompt, or nil if the first line that is no comment has none.
func promptOf(lines []string) func(line string) int {
	first := slices.IndexFunc(lines, func(line string) bool { line = strings.TrimSpace(line); return line != "" && !isComment(line) })
	length := func(line string) int { return len(codePatterns().prompt.FindString(line)) }
	switch {
	case first >= 0 && length(lines[first]) > 0:
		return length
	case first < 0 || isRootCommand(lines[0]) && !codePatterns().call.MatchString(lines[first]) && !codePatterns().assignment.MatchString(lines[first]):
		// With nothing but comments, or above output, "# " is the prompt of the root user.
		return func(line string) int {
			if strings.HasPrefix(strings.TrimSpace(line), "# ") {
				return strings.Index(line, "#") + 1
			}
			return 0
		}
	}
	return nil
}

// isRootCommand tells "# systemctl status" from a comment, which has words such as "the".
func isRootCommand(line string) bool {
	command, ok := strings.CutPrefix(line, "# ")
	fields := strings.Fields(command)
	return ok && len(fields) > 1 && codePatterns().call.MatchString(command) && !slices.ContainsFunc(fields, words.IsFunctionWord)
}

func isComment(line string) bool {
	return line[0] == '#' || strings.HasPrefix(line, "// ") || strings.HasPrefix(line, "-- ") || strings.HasPrefix(line, "REM ") || strings.HasPrefix(line, ":: ")
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// commandLength counts the lines after a command's first that belong to it. After a prompt, other lines are output.
func commandLength(first string, rest []string, margin int, prompted bool) int {
	verb, _, _ := strings.Cut(first, " ")
	isSQL := slices.Contains([]string{"SELECT", "INSERT", "UPDATE", "DELETE", "CREATE", "ALTER", "GRANT", "WITH"}, verb)
	line := first
	for n := 0; n < len(rest); n++ {
		if here := codePatterns().hereDocument.FindStringSubmatch(line); here != nil {
			if end := slices.IndexFunc(rest[n:], func(l string) bool { return strings.TrimSpace(l) == here[1] }); end >= 0 {
				return n + end + 1
			}
		}
		next := strings.TrimSpace(rest[n])
		word, _, _ := strings.Cut(next, " ")
		unfinished := strings.HasSuffix(line, `\`) || strings.HasSuffix(line, "|") || strings.HasSuffix(line, "&&") || strings.HasSuffix(line, " `") ||
			isSQL && !strings.HasSuffix(line, ";")
		nested := next != "" && (indentOf(rest[n]) > margin || strings.ContainsAny(next[:1], `})]'"`) ||
			slices.Contains([]string{"do", "done", "then", "else", "elif", "fi", "esac"}, word))
		if next == "" || !unfinished && (prompted || !nested) {
			return n
		}
		line = next
	}
	return len(rest)
}
