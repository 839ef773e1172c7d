package reason

import (
	"context"

	"procreason/graph"
	"procreason/reason/passage"
)

type (
	// Passage is a text that has been read. Its method Analyse does what the command parse does, and needs no store.
	Passage = passage.Passage
	// Analysis is a sentence with its parse, events and process roles.
	Analysis = passage.Analysis
)

// ReadPassage reads a document; "-" is standard input. The trees of a CoNLL-U file are kept.
func ReadPassage(path string) (Passage, error) { return passage.Read(context.Background(), path, nil) }

// ReadPassageContext is ReadPassage that reports its progress and can be stopped, as a long PDF calls for.
func ReadPassageContext(ctx context.Context, path string, progress graph.Progress) (Passage, error) {
	return passage.Read(ctx, path, progress)
}

// NewPassage returns the passage of a plain text.
func NewPassage(text string) Passage { return passage.New(text) }
