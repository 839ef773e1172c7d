// Package datalog reads a rule file into a batch: its facts as facts, and its rules as text that later queries compile.
package datalog

import (
	"cmp"
	"context"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/query/logic"
	"procreason/query/syntax"
)

// Read returns the batch for a file's text. The batch is named source, and messages call the file name.
// It checks only the syntax: query.Check tells whether the rules fit those in a store.
func Read(ctx context.Context, source, name, text string) (*graph.Batch, error) {
	batch, file := graph.NewBatch(source), syntax.NewSource(name, text)
	for c, err := range syntax.Clauses(file) {
		if err == nil && c.Head != nil {
			err = logic.CheckHead(file, c.Head)
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		batch.At(c.Line)
		if args, ok := c.Fact(); ok {
			batch.AddFact(c.Head.Key(), args...)
			continue
		}
		firstLine := c.Line - strings.Count(text[c.CommentStart:c.Start], "\n")
		batch.Add(vocab.StoredRule, graph.Atom(source), graph.Int(int64(firstLine)), graph.String(text[c.CommentStart:c.End]))
	}
	return batch, nil
}
