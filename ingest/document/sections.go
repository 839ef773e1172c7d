package document

import (
	"slices"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english/words"
	"procreason/ingest/format/prose"
)

// longestTopic is the number of content words past which a heading names no one topic.
const longestTopic = 4

// section is a heading that is still open. Its node is empty if the heading names no topic.
type section struct {
	level int
	node  graph.Term
}

// sections follows the headings of a document, to store which sentences stand under which topic.
type sections struct{ open []section }

// store takes the document's next block.
func (o *sections) store(b *graph.Batch, block *Block) {
	if block.Kind != prose.Heading {
		for i := range block.Sentences {
			for _, above := range o.open {
				if s := &block.Sentences[i]; above.node != (graph.Term{}) && states(s) {
					b.At(s.Line)
					b.Add(vocab.SectionSentence, above.node, s.Node)
				}
			}
		}
		return
	}
	if block.Level >= prose.BoxTitle || len(block.Sentences) == 0 {
		return
	}
	opened := section{level: block.Level}
	if o.open == nil { // the first heading is the title, whatever the rank of the others
		opened.level = 0
	}
	o.open = slices.DeleteFunc(o.open, func(s section) bool { return s.level >= max(1, block.Level) })
	if topic := words.Content(headingTerm(block.Text)); len(topic) > 0 && len(topic) <= longestTopic {
		opened.node = block.Sentences[0].Node
		b.At(block.Line)
		for _, word := range topic {
			b.Add(vocab.HeadingWord, opened.node, graph.Atom(word))
		}
	}
	o.open = append(o.open, opened)
}
