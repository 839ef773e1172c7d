// Package passage parses a text for the command parse, and lays out each sentence with its events and roles.
package passage

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strconv"

	"procreason/graph"
	"procreason/ingest/document"
	"procreason/ingest/english/events"
	"procreason/ingest/english/parser"
	"procreason/ingest/english/roles"
	"procreason/ingest/format/conllu"
	"procreason/ingest/format/prose"
	"procreason/ingest/format/rich"
	"procreason/ingest/parallel"
)

// Analysis is a sentence with its parse, events and process roles. Its ID is its number in the text, unless a treebank names it.
type Analysis struct {
	conllu.Sentence
	Events []events.Event
	Roles  []roles.Filler
}

// Passage is a text that has been read, ready for analysis. It has paragraphs, or else the sentences of a CoNLL-U file.
type Passage struct {
	// Skipped names the parts of the file that were not read.
	Skipped    []string
	paragraphs []string
	given      []conllu.Sentence
}

// Read reads a document; "-" is standard input. The trees of a CoNLL-U file are kept.
func Read(ctx context.Context, path string, progress graph.Progress) (Passage, error) {
	file, err := rich.Read(ctx, path, progress)
	if err != nil {
		return Passage{}, err
	}
	if document.HoldsCoNLLU(file) {
		sentences, err := conllu.Read(file.Name, file.Text)
		return Passage{given: sentences}, err
	}
	format, err := prose.Guess(file)
	if err != nil {
		return Passage{}, err
	}
	text, err := prose.Read(file, format)
	p := Passage{Skipped: file.Skipped()}
	for _, block := range text.Blocks {
		p.paragraphs = append(p.paragraphs, block.Term, block.Text)
	}
	return p, err
}

// New returns the passage of a plain text.
func New(text string) Passage { return Passage{paragraphs: []string{text}} }

// sentences yields the sentences, and reports how far it has come.
func (p Passage) sentences(progress graph.Progress) iter.Seq[conllu.Sentence] {
	return func(yield func(conllu.Sentence) bool) {
		for i, s := range p.given {
			s.Tokens = slices.Clone(s.Tokens)
			if progress.Report("parsing", int64(i+1), int64(len(p.given))); !yield(s) {
				return
			}
		}
		var done, total int64
		for _, paragraph := range p.paragraphs {
			total += int64(len(paragraph))
		}
		for _, paragraph := range p.paragraphs {
			first := true
			for s := range parser.Sentences(paragraph) {
				if progress.Report("parsing", done+int64(s.Start+len(s.Text)), total); !yield(conllu.Sentence{Sentence: s, NewParagraph: first}) {
					return
				}
				first = false
			}
			done += int64(len(paragraph))
		}
	}
}

// Analyse yields the analysis of each sentence in order, using every core. Process names what the text is about, or is "".
func (p Passage) Analyse(ctx context.Context, process string, progress graph.Progress) iter.Seq2[*Analysis, error] {
	numbered := func(yield func(*Analysis, error) bool) {
		n := 0
		for s := range p.sentences(progress) {
			n++
			if s.ID = cmp.Or(s.ID, strconv.Itoa(n)); !yield(&Analysis{Sentence: s}, nil) {
				return
			}
		}
	}
	return parallel.Map(ctx, numbered, func(a *Analysis) (*Analysis, error) {
		s := &a.Sentence.Sentence
		if !a.Parsed {
			parser.Parse(s)
		}
		a.Events = events.Of(s)
		a.Roles = roles.Label(s, a.Events, process)
		return a, nil
	})
}

// WordNote is what an analysis says of a word beyond its syntax. Either field may be empty.
type WordNote struct {
	// Role is the process role that the word helps to fill, and Class the VerbNet class of the event that it names.
	Role, Class string
}

// Notes returns a note for each token.
func (a *Analysis) Notes() []WordNote {
	notes := make([]WordNote, len(a.Tokens))
	for _, f := range a.Roles {
		for i := f.Span.From; i < f.Span.To; i++ {
			notes[i].Role = f.Role
		}
	}
	for _, e := range a.Events {
		notes[e.Token].Class = e.TopClass
	}
	return notes
}

// CoNLLU returns the analysis as CoNLL-U, with Role and VerbNet in the MISC column.
func (a *Analysis) CoNLLU() string {
	misc := make([][]string, len(a.Tokens))
	for i, note := range a.Notes() {
		if note.Role != "" {
			misc[i] = append(misc[i], "Role="+note.Role)
		}
		if note.Class != "" {
			misc[i] = append(misc[i], "VerbNet="+note.Class)
		}
	}
	return conllu.Format(&a.Sentence, misc)
}
