// Package english holds the analysis of English text that its subpackages produce and share.
package english

// Root is the Head of the token that no other token governs.
const Root = -1

// Token is a word or punctuation mark with its Universal Dependencies analysis.
type Token struct {
	Text  string
	Lemma string
	// Start and End are byte offsets into the sentence's Text.
	Start, End int
	// UPOS is the universal tag (VERB) and XPOS the Penn Treebank tag (VBN).
	UPOS, XPOS string
	// Head is the index of the governing token, or Root, and Dep the relation to it (nsubj:pass).
	Head int
	Dep  string
}

// Sentence is one sentence of a text.
type Sentence struct {
	Text string
	// Start is the byte offset of Text in the text that it was cut from.
	Start  int
	Tokens []Token
}

// Span is a run of tokens, from From up to but not including To.
type Span struct{ From, To int }

// Phrase returns the text that a span covers.
func (s *Sentence) Phrase(span Span) string {
	if span.From >= span.To {
		return ""
	}
	return s.Text[s.Tokens[span.From].Start:s.Tokens[span.To-1].End]
}
