package document

import (
	"context"
	"slices"
	"strings"

	"procreason/ingest/english/parser"
	"procreason/ingest/format/prose"
	"procreason/ingest/process"
)

// Names is a fixed set of names, for a reader that picks a few sentences from much text and parses only those.
// It is safe for concurrent use.
type Names struct{ *names }

// NewNames takes each name with the process that bears it.
func NewNames(ctx context.Context, known map[string]string) (Names, error) {
	n, err := learnNames(ctx, nil, Options{Known: known})
	return Names{n}, err
}

// Form returns what a word adds to the form of a name. It is the same in the singular and plural.
func Form(word string) string { return formOfWords(word) }

// Starts reports whether some name starts with the words whose forms these are, run together.
func (n Names) Starts(form string) bool { return n.starts[form] }

// ByForm returns the process that has a name of this form, or "".
func (n Names) ByForm(form string) string { return n.byForm[form].process }

// ByVerb returns the process that a verb names, as "evaporate" names evaporation, or "".
func (n Names) ByVerb(lemma string) string { return n.byVerb[process.Key(lemma)].process }

// DefinedBy returns the process whose entry in a glossary a block is, or "".
func (n Names) DefinedBy(block *prose.Block) string {
	if spellings := spellingsOf(leadingTerm(block)); spellings != nil {
		return n.ByForm(formOfName(spellings[0]))
	}
	return ""
}

// Asks reports whether a text is a question or has a gap to fill.
func Asks(text string) bool { return asks(text) }

// Excerpt is a sentence with the little of its paragraph that bears on its meaning.
type Excerpt struct {
	Text string `json:"text"`
	// Before is the sentence that Text points back at, and After the one that names what Text describes.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	// Term is what a glossary defines by the sentence, and Bold is a name that it has in bold type.
	Term string `json:"term,omitempty"`
	Bold string `json:"bold,omitempty"`
}

// Read parses an excerpt as Ingest would. It returns what the sentence says of each process that it bears on,
// with the sentence as the only frame, the other names that it uses, and the structure that it states.
func (n Names) Read(e Excerpt) (said []process.Process) {
	source := prose.Block{Text: e.Text}
	if e.Bold != "" {
		source.Bold = []string{e.Bold}
	}
	// An entry such as "Melting: a solid turns to liquid" holds its term, and is read as it stands.
	if e.Term != "" && n.DefinedBy(&source) != e.Term {
		source.Kind, source.Term = prose.GlossaryEntry, e.Term
	}
	block, own := Block{Block: source}, 0
	for i, text := range []string{e.Before, e.Text, e.After} {
		s := Sentence{Sentence: parser.Tokenize(text)}
		if i == 1 {
			own = len(block.Sentences)
		} else if text == "" {
			continue
		}
		parser.Parse(&s.Sentence)
		block.Sentences = append(block.Sentences, s)
	}
	n.annotate(passage{d: &Document{Document: prose.Document{Blocks: []prose.Block{source}}}}, &block)
	s := &block.Sentences[own]
	for _, later := range block.Sentences[own+1:] {
		for _, r := range later.about {
			if r.before != "" { // the two sentences together are a definition
				s.refer(r.name, process.Definition)
			}
		}
	}
	terms := introduced(&s.Sentence)
	for _, r := range s.about {
		p := *s.entryOf(r.process)
		p.Aliases = append(p.Aliases, r.spelling)
		for _, spellings := range terms {
			if found, _ := n.lookup(spellings[0]); found.process == r.process {
				p.Aliases = append(p.Aliases, spellings[1:]...)
			}
		}
		slices.Sort(p.Aliases)
		p.Aliases = slices.DeleteFunc(slices.Compact(p.Aliases), func(alias string) bool { return alias == r.process || strings.HasPrefix(r.process, alias+" (") })
		p.Frames = []process.Frame{{Text: e.Text, Kind: r.kind, Fillers: r.fillers}}
		said = append(said, p)
	}
	return said
}
