package reason

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strconv"

	"procreason/graph"
	"procreason/ingest/conllu"
	"procreason/ingest/document"
	"procreason/ingest/english/events"
	"procreason/ingest/english/roles"
	"procreason/ingest/english/syntax"
	"procreason/ingest/parallel"
	"procreason/ingest/prose"
	"procreason/ingest/textfile"
)

// Analysis is a sentence with its parse, events and process roles. Its ID is its number in the text, unless a treebank names it.
type Analysis struct {
	conllu.Sentence
	Events []events.Event
	Roles  []roles.Filler
}

// Passage is a text that has been cut into sentences, ready for analysis.
type Passage struct{ sentences []conllu.Sentence }

// ReadPassage reads plain text, Markdown, HTML or CoNLL-U; "-" is standard input. The trees of a CoNLL-U file are kept.
func ReadPassage(path string) (Passage, error) {
	file, err := textfile.Read(path)
	if err != nil {
		return Passage{}, err
	}
	if document.HoldsCoNLLU(file) {
		sentences, err := conllu.Read(file.Name, file.Text)
		return Passage{sentences}, err
	}
	text, err := prose.Read(file, prose.Guess(file))
	var p Passage
	for _, block := range text.Blocks {
		p.add(block.Term)
		p.add(block.Text)
	}
	return p, err
}

// NewPassage cuts a text into sentences.
func NewPassage(text string) Passage {
	var p Passage
	p.add(text)
	return p
}

func (p *Passage) add(paragraph string) {
	for i, s := range syntax.Split(paragraph) {
		p.sentences = append(p.sentences, conllu.Sentence{Sentence: s, NewParagraph: i == 0})
	}
}

// Analyse yields the analysis of each sentence in order, using every core. Process names what the text is about, or is "".
func (p Passage) Analyse(ctx context.Context, process string, progress graph.Progress) iter.Seq2[*Analysis, error] {
	numbers := func(yield func(int, error) bool) {
		for i := 0; i < len(p.sentences) && yield(i, nil); i++ {
			progress.Report("parsing", int64(i+1), int64(len(p.sentences)))
		}
	}
	return parallel.Map(ctx, numbers, func(i int) (*Analysis, error) {
		a := &Analysis{Sentence: p.sentences[i]}
		a.ID = cmp.Or(a.ID, strconv.Itoa(i+1))
		s := &a.Sentence.Sentence
		if !a.Parsed {
			s.Tokens = slices.Clone(s.Tokens)
			syntax.Parse(s)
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
