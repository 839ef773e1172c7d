package repl

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	pretty "github.com/jedib0t/go-pretty/v6/text"
	"github.com/reeflective/readline"
	"golang.org/x/term"

	"procreason/repl/output"
)

const historyName = "repl-history"

func (s *Session) lineEditor(ctx context.Context) *readline.Shell {
	editor := readline.NewShell()
	for option, on := range map[string]bool{
		"enable-bracketed-paste":       true,
		"menu-complete-display-prefix": true,  // Tab lists the candidates before it picks one
		"cursor-position-probe":        false, // a terminal that does not answer the probe would hang the editor
		"convert-meta":                 false, // these three let accented letters through
		"input-meta":                   true,
		"output-meta":                  true,
	} {
		_ = editor.Config.Set(option, on) // it stores the value and cannot fail
	}
	if os.Getenv("NO_COLOR") != "" {
		_ = editor.Config.Set("completion-selection-style", "\x1b[0;7m") // undo the editor's background, and use reverse video
	}
	editor.Prompt.Primary(func() string { return prompt })
	editor.SyntaxHighlighter = func(input []rune) string {
		makeRoom(string(input))
		return string(input)
	}
	editor.AcceptMultiline = func(input []rune) bool { return readyToRun(string(input)) }
	editor.PasteTransformer = func(text string) string { return output.Safe(strings.TrimRight(text, "\n")) }
	editor.History.AddFromFile("history", filepath.Join(s.reasoner.Dir(), historyName))
	editor.Completer = func([]rune, int) readline.Completions { return s.completions(ctx, editor) }
	return editor
}

// makeRoom scrolls the screen until the input fits above its last line. Without the cursor probe, the editor cannot tell
// that it is at the bottom and would draw over earlier results.
func makeRoom(input string) {
	width, height, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil || width == 0 || height < 2 {
		return
	}
	rows := 0
	for line := range strings.SplitSeq(input, "\n") {
		rows += 1 + (len(prompt)+pretty.StringWidth(line))/width
	}
	const down, up = "\x1bD", "\x1bM" // both keep the column, and the first scrolls
	rows = min(rows, height-1)
	fmt.Print(strings.Repeat(down, rows) + strings.Repeat(up, rows))
}

func (s *Session) completions(ctx context.Context, editor *readline.Shell) readline.Completions {
	line, cursor := editor.Line(), editor.Cursor()
	word, candidates := s.Complete(ctx, string((*line)[:cursor.Pos()]))
	// The editor only extends what was typed, so a name that needs quotes gets its opening one here.
	if len(candidates) > 0 && !strings.HasPrefix(candidates[0].Text, word) {
		line.Insert(cursor.Pos()-utf8.RuneCountInString(word), '\'')
		cursor.Inc()
		word = "'" + word
	}
	// It also takes the word's length in bytes for its width, so it is given only what follows the last accent.
	tail := word[len(strings.TrimRightFunc(word, func(r rune) bool { return r < utf8.RuneSelf })):]
	values := make([]readline.Completion, len(candidates))
	for i, c := range candidates {
		values[i] = readline.Completion{Value: c.Text[len(word)-len(tail):], Display: c.Text, Description: output.Line(c.Help)}
	}
	completions := readline.CompleteRaw(values)
	completions.PREFIX = tail
	return completions
}
