package document

import (
	"cmp"
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/english/structure"
	"procreason/ingest/format/prose"
	"procreason/ingest/process"
)

// reference is how a sentence bears on a process. Only definitions and examples have fillers.
type reference struct {
	name
	kind    process.Kind
	fillers []process.Filler
	// verb heads the clause that shows the process. If it is english.Root, the whole sentence does.
	verb int
	// before is the sentence before, where this one only gives a name to what that tells.
	before string
}

// refer records that a sentence bears on a process, keeping the closer kind if it did already.
func (s *Sentence) refer(n name, kind process.Kind) {
	s.referIn(english.Root, n, kind)
}

// referIn is refer for the clause of one verb.
func (s *Sentence) referIn(verb int, n name, kind process.Kind) {
	added := reference{name: n, kind: kind, verb: verb}
	if i := slices.IndexFunc(s.about, func(r reference) bool { return r.process == n.process }); i < 0 {
		s.about = append(s.about, added)
	} else if kind < s.about[i].kind {
		s.about[i].kind, s.about[i].verb = kind, verb
	}
}

// annotate finds the processes that each sentence of a block defines, shows or mentions, and labels their roles.
func (n *names) annotate(p passage, block *Block) {
	if block.Kind == prose.Heading {
		if len(block.Sentences) > 0 {
			n.stagesUnder(p, &block.Sentences[0])
		}
		return
	}
	var entry name
	if spellings := p.spellings(); spellings != nil {
		entry, _ = n.lookup(spellings[0])
	}
	var topic name
	if p.opens {
		topic, _ = n.lookup(cmp.Or(stagesOfHeading(p.heading), headingTerm(p.heading)))
	}
	for i := range block.Sentences {
		s := &block.Sentences[i]
		switch {
		case entry.process != "" && i == 0 && word(&s.Sentence, 0) == "see": // a glossary points to another entry
			s.refer(entry, process.Mention)
		case entry.process != "" && i == 0:
			s.refer(entry, process.Definition)
			if s.subject = entry; entry.hasInstances {
				n.state(s, entry, structure.OfMeaning(&s.Sentence, meaningStart(s, block)))
			}
		case block.Kind == prose.ListItem && topic.process != "" && !asks(s.Text): // a point on a slide needs no verb
			if topic.hasInstances {
				n.readPoint(s, topic, i == 0 && p.d.Blocks[p.block-1].Kind == prose.Heading && stagesOfHeading(p.heading) == "")
			}
		case !states(s):
			continue
		case entry.process != "":
			s.refer(entry, entry.shownOrMentioned(s))
		}
		n.referByName(s, block)
		if i > 0 && states(&block.Sentences[i-1]) {
			n.followPointer(&block.Sentences[i-1], s)
		} else if i == 0 && topic.hasInstances && p.d.Blocks[p.block-1].Kind == prose.Heading {
			n.followPointer(&Sentence{subject: topic}, s)
		}
		if topic.process != "" {
			// A short section describes its topic without naming it, where a long one opens with background.
			kind := process.Mention
			if p.isWholeSection() && !isCutOff(s, block) && !slices.ContainsFunc(s.about, reference.isClose) {
				kind = topic.shownOrMentioned(s)
			}
			s.refer(topic, kind)
		}
	}
	for i := range block.Sentences {
		block.Sentences[i].labelRoles()
		block.Sentences[i].stateLaws()
	}
	findStages(p, block, topic)
}

// readPoint reads a point in a list under the heading of a process. The first often says what the process is.
func (n *names) readPoint(s *Sentence, topic name, first bool) {
	const fewestTokens = 4
	switch opening := word(&s.Sentence, 0); {
	case first && isOneOf(opening, "a", "an", "the", "when", "how") && len(s.Tokens) >= fewestTokens && !strings.Contains(strings.ToLower(s.Text), topic.spelling):
		s.refer(topic, process.Definition)
		n.state(s, topic, structure.OfMeaning(&s.Sentence, 0))
	case isOneOf(opening, "example", "examples", "e.g.") && len(s.Tokens) >= fewestTokens:
		s.refer(topic, process.Example)
	default:
		n.state(s, topic, structure.OfPoint(&s.Sentence))
	}
}

// meaningStart returns the token at which an entry's meaning starts. A glossary has set the term aside already.
func meaningStart(s *Sentence, block *Block) int {
	if block.Kind == prose.GlossaryEntry {
		return 0
	}
	return 1 + slices.IndexFunc(s.Tokens, func(t english.Token) bool { return isOneOf(t.Text, ":", "–", "—", "-") })
}

// spellings returns the names of the term that the passage defines, if it starts a glossary's entry or reads like one.
func (p passage) spellings() []string {
	if p.from > 0 {
		return nil
	}
	return spellingsOf(leadingTerm(&p.d.Blocks[p.block]))
}

// isWholeSection reports whether the passage is one short paragraph with nothing but a list before the next heading.
func (p passage) isWholeSection() bool {
	const short = 500
	blocks := p.d.Blocks
	return p.block > 0 && blocks[p.block-1].Kind == prose.Heading && len(blocks[p.block].Text) <= short &&
		(p.block+1 == len(blocks) || blocks[p.block+1].Kind != prose.Paragraph)
}

func (r reference) isClose() bool { return r.kind != process.Mention }

// shownOrMentioned returns how a sentence bears on a process that it speaks of without naming it.
func (n name) shownOrMentioned(s *Sentence) process.Kind {
	root := slices.IndexFunc(s.Tokens, func(t english.Token) bool { return t.Head == english.Root })
	if n.hasInstances && root >= 0 && isPlainTelling(&s.Sentence) && narrates(&s.Sentence, root) {
		return process.Example
	}
	return process.Mention
}

// states reports whether a sentence says something: it is no question, and no scrap that a formula left.
func states(s *Sentence) bool {
	const fewestTokens = 3
	return !asks(s.Text) && len(s.Tokens) >= fewestTokens &&
		slices.ContainsFunc(s.Tokens, func(t english.Token) bool {
			return t.UPOS == "VERB" || t.UPOS == "AUX" || t.XPOS == "NNS" && len(s.Tokens) > 4
		})
}

// isCutOff reports whether a sentence is only the part before or after a formula.
func isCutOff(s *Sentence, block *Block) bool {
	first, last := &s.Tokens[0], &s.Tokens[len(s.Tokens)-1]
	startsMidway := first.Text == strings.ToLower(first.Text) && (len(s.Tokens) > 2*maxNameTokens || isOneOf(first.UPOS, "AUX", "VERB", "ADP", "CCONJ", "SCONJ", "ADV", "PUNCT"))
	return block.Kind == prose.Paragraph && (startsMidway || last.Text == "," || isOneOf(last.UPOS, "AUX", "ADP", "CCONJ", "SCONJ", "DET"))
}

func (n *names) referByName(s *Sentence, block *Block) {
	marked := boldSpans(&s.Sentence, block.Bold)
	for _, o := range n.find(&s.Sentence) {
		if slices.ContainsFunc(s.about, func(r reference) bool { return r.process == o.process && r.spelling != o.spelling }) {
			s.entryOf(o.process).Aliases = append(s.entryOf(o.process).Aliases, o.spelling)
		}
		if block.Kind == prose.GlossaryEntry || isCutOff(s, block) {
			s.refer(o.name, process.Mention)
			continue
		}
		if defines(&s.Sentence, o.span) || slices.Contains(marked, o.span) && explains(&s.Sentence, o.span) {
			s.refer(o.name, process.Definition)
		} else if verb, ok := showingVerb(&s.Sentence, o); ok {
			s.referIn(verb, o.name, process.Example)
		} else {
			s.refer(o.name, process.Mention)
		}
		if opensSentence(&s.Sentence, o.span) {
			s.subject = o.name
		}
		if o.hasInstances {
			n.state(s, o.name, structure.Of(&s.Sentence, o.span))
		} else if tellsStages(s.Text) {
			found := structure.Of(&s.Sentence, o.span)
			n.state(s, o.name, structure.Structure{Stages: found.Stages, Announced: found.Announced})
		}
	}
}

// opensSentence reports whether a name is the subject or the setting with which a sentence starts.
func opensSentence(s *english.Sentence, span english.Span) bool {
	opening := strings.ToLower(s.Phrase(english.Span{To: span.From}))
	return isOneOf(opening, "", "the", "a", "an", "the process of", "in", "during", "during the") && !isOneOf(word(s, span.To), "and", "of", "-") &&
		(span.To == len(s.Tokens) || endsPhrase(s, span) || structure.IsVerb(s, span.To))
}

// explains reports whether a term in bold has a gloss beside it, or is what its sentence says something is.
func explains(s *english.Sentence, span english.Span) bool {
	head := &s.Tokens[span.To-1]
	glossed := word(s, span.To) == "(" && isOneOf(word(s, span.To+1), "a", "an", "the") || isOneOf(word(s, span.To), ":", "—") ||
		word(s, span.To) == "," && isOneOf(word(s, span.To+1), "a", "an", "the", "which", "or") || word(s, span.From-1) == "or" && word(s, span.From-2) == ","
	isPredicate := head.Head == english.Root && head.UPOS != "VERB" && !strings.Contains(s.Text, "example") && span.From > maxNameTokens && isOneOf(word(s, span.To), ".", "")
	return (glossed || isPredicate) && hasSubject(s)
}
