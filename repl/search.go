package repl

import (
	"regexp"
	"strings"

	"github.com/reeflective/readline"
)

// searchLiterally makes Ctrl-R look for the very characters that are typed. The editor takes them as a regular
// expression, and one that is unfinished, such as "path(", matches every line. So the search text is kept escaped,
// and is unescaped only while a key edits it.
func searchLiterally(editor *readline.Shell) {
	escape := regexp.MustCompile(`\\(.)`)
	// A terminal puts escape sequences around pasted text. During a search, the editor would type their last characters.
	pasteMarks := strings.NewReplacer("200~", "", "201~", "")
	rewrite := func(change func(string) string) {
		if editor.Keymap.Local() == "isearch" {
			line := editor.Line()
			line.Set([]rune(change(string(*line)))...)
			editor.Cursor().Set(line.Len())
		}
	}
	commands := editor.Keymap.Commands()
	for _, name := range []string{
		"self-insert", "magic-space", "yank", "backward-delete-char", "backward-kill-word", "backward-kill-line",
		"unix-line-discard", "unix-word-rubout", "vi-unix-word-rubout",
	} {
		if edit := commands[name]; edit != nil {
			editor.Keymap.Register(map[string]func(){name: func() {
				rewrite(func(text string) string { return escape.ReplaceAllString(text, "$1") })
				edit()
				rewrite(func(text string) string { return regexp.QuoteMeta(pasteMarks.Replace(text)) })
			}})
		}
	}
}
