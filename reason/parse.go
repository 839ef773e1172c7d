package reason

import "procreason/reason/passage"

type (
	// Passage is a text that has been read. Its method Analyse does what the command parse does, and needs no store.
	Passage = passage.Passage
	// Analysis is a sentence with its parse, events and process roles.
	Analysis = passage.Analysis
)

// ReadPassage reads plain text, Markdown, HTML or CoNLL-U; "-" is standard input. The trees of a CoNLL-U file are kept.
func ReadPassage(path string) (Passage, error) { return passage.Read(path) }

// NewPassage returns the passage of a plain text.
func NewPassage(text string) Passage { return passage.New(text) }
