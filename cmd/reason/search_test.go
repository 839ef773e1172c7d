//go:build unix

package main

import "testing"

func TestHistoryIsSearchedForTheVeryCharactersTyped(t *testing.T) {
	t.Parallel()
	const search, rubOut, rubOutWord = "\x12", "\x7f", "\x17"
	term := openTerminal(t, folderOf(emptyStore(t)))
	term.enter(":add path(a, kept).", "1 clause")
	term.enter("path(a, X)", "kept")
	term.enter(`X is 2*(3+4), \+ member(X, [1])`, "14")
	term.enter("X = 'a.c', Y = dotted", "dotted")
	term.enter("X = abc, Y = 'été(s)'", "abc")
	for _, c := range []struct{ keys, reply string }{
		{"path(", "kept"}, {"2*(3+", "14"}, {`\+`, "14"}, {"[1", "14"}, {"a.c", "dotted"}, {"été(", "abc"},
		{"path((" + rubOut, "kept"}, {"path(a, (" + rubOutWord, "kept"}, {"\x1b[200~path(a\x1b[201~", "kept"},
	} {
		term.enter("X = newest", "newest")
		term.enter(search+c.keys, c.reply)
	}
	// A search that finds nothing selects nothing, so Enter does not run the newest line.
	term.enter(":drop all")
	term.enter(":add path(a, still).", "1 clause")
	term.enter(search + "drop (")
	term.enter("path(a, X)", "still")
	term.leave()
}
