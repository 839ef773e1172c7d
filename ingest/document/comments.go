package document

import (
	"path/filepath"
	"strings"
	"unicode"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/format/prose"
	"procreason/ingest/format/textfile"
)

// LintMark opens a comment for the linter. Plain text has no comments of its own, so there the mark makes one wherever it stands.
const LintMark = "lint-ignore"

// commentsOf completes the comments that a file's reader found.
func commentsOf(file textfile.File, comments []prose.Comment) []prose.Comment {
	marked := strings.EqualFold(filepath.Ext(file.Name), ".txt") && strings.Contains(file.Text, LintMark)
	if len(comments) == 0 && !marked {
		return nil
	}
	lines := strings.Split(file.Text, "\n")
	for i, line := range lines {
		if at := strings.Index(line, LintMark); at >= 0 && marked {
			text, _, _ := strings.Cut(line[at:], "-->")
			comments = append(comments, prose.Comment{Text: textfile.Squeeze(text), Line: i + 1})
		}
	}
	for i, c := range comments {
		if c.Line >= 1 && c.Line <= len(lines) {
			firstWord, _, _ := strings.Cut(c.Text, " ")
			before, _, _ := strings.Cut(lines[c.Line-1], firstWord)
			comments[i].Alone = !strings.ContainsFunc(before, unicode.IsLetter)
		}
	}
	return comments
}

func (w writer) storeComments(comments []prose.Comment) {
	file := graph.String(w.batch.Source())
	for _, c := range comments {
		w.batch.At(c.Line)
		w.batch.Add(vocab.Comment, file, graph.Int(int64(c.Line)), graph.String(c.Text))
		if c.Alone {
			w.batch.Add(vocab.CommentAlone, file, graph.Int(int64(c.Line)))
		}
	}
}
