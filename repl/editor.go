package repl

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/reeflective/readline"
	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"procreason/repl/output"
)

const historyName = "repl-history"

// lineEditor returns a function that reads one input.
func (s *Session) lineEditor(ctx context.Context) func() (string, error) {
	editor, screen := readline.NewShell(), int(os.Stdout.Fd())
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
	searchLiterally(editor)
	editor.Prompt.Primary(func() string { return prompt })
	editor.SyntaxHighlighter = func(input []rune) string {
		makeRoom(screen, string(input))
		return string(input)
	}
	editor.AcceptMultiline = func(input []rune) bool { return readyToRun(string(input)) }
	editor.PasteTransformer = func(text string) string { return output.Safe(strings.TrimRight(text, "\n")) }
	editor.History.AddFromFile("history", filepath.Join(s.reasoner.Dir(), historyName))
	editor.Completer = func([]rune, int) readline.Completions { return s.completions(ctx, editor) }
	if os.Getenv("NO_COLOR") == "" {
		return editor.Readline
	}
	_ = editor.Config.Set("completion-selection-style", "\x1b[7m") // reverse video
	return withoutColour(editor.Readline)
}

// makeRoom scrolls the screen until the input fits above its last line. Without the cursor probe, the editor cannot tell
// that it is at the bottom and would draw over earlier results.
func makeRoom(screen int, input string) {
	width, height, err := term.GetSize(screen)
	if err != nil || width == 0 || height < 2 {
		return
	}
	rows := 0
	for line := range strings.SplitSeq(input, "\n") {
		rows += 1 + (len(prompt)+uniseg.StringWidth(line))/width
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
	// The editor miscounts letters of several bytes, such as é, so it is given only what follows the last of those.
	tail := word[len(strings.TrimRightFunc(word, func(r rune) bool { return r < utf8.RuneSelf })):]
	if tail == "" && word != "" { // with no tail it would look for a word of its own
		return completeAfterAccent(editor, word, candidates)
	}
	values := make([]readline.Completion, len(candidates))
	for i, c := range candidates {
		values[i] = readline.Completion{Value: c.Text[len(word)-len(tail):], Display: c.Text, Description: output.Line(c.Help)}
	}
	completions := readline.CompleteRaw(values)
	completions.PREFIX = tail
	return completions
}

// completeAfterAccent types what all the candidates go on with, and lists them if there is a choice.
func completeAfterAccent(editor *readline.Shell, word string, candidates []Candidate) readline.Completions {
	if len(candidates) == 0 {
		return readline.Completions{}
	}
	var names []string
	shared := []rune(candidates[0].Text[len(word):])
	for _, c := range candidates {
		for names = append(names, c.Text); !strings.HasPrefix(c.Text[len(word):], string(shared)); {
			shared = shared[:len(shared)-1]
		}
	}
	editor.Cursor().InsertAt(shared...)
	if len(names) == 1 {
		return readline.Completions{}
	}
	return readline.CompleteMessage("%s", strings.Join(names, "  "))
}
