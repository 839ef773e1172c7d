package document

import (
	"slices"
	"strings"

	"procreason/ingest/english"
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
		return
	}
	var entry name
	if spellings := p.spellings(); spellings != nil {
		entry, _ = n.lookup(spellings[0])
	}
	var topic name
	if p.opens {
		topic, _ = n.lookup(headingTerm(p.heading))
	}
	for i := range block.Sentences {
		s := &block.Sentences[i]
		switch {
		case entry.process != "" && i == 0:
			s.refer(entry, process.Definition)
		case !states(s):
			continue
		case entry.process != "":
			s.refer(entry, entry.shownOrMentioned(s))
		}
		n.referByName(s, block)
		if i > 0 && states(&block.Sentences[i-1]) {
			followPointer(&block.Sentences[i-1], s)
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
	}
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
	if n.hasInstances && root >= 0 && narrates(&s.Sentence, root) {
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
	startsMidway := first.Text == strings.ToLower(first.Text) && isOneOf(first.UPOS, "AUX", "VERB", "ADP", "CCONJ", "SCONJ", "ADV", "PUNCT")
	return block.Kind == prose.Paragraph && (startsMidway || last.Text == "," || isOneOf(last.UPOS, "AUX", "ADP", "CCONJ", "SCONJ", "DET"))
}

func (n *names) referByName(s *Sentence, block *Block) {
	marked := boldSpans(&s.Sentence, block.Bold)
	for _, o := range n.find(&s.Sentence) {
		switch {
		case block.Kind == prose.GlossaryEntry || isCutOff(s, block):
			s.refer(o.name, process.Mention)
		case defines(&s.Sentence, o.span) || slices.Contains(marked, o.span) && explains(&s.Sentence, o.span):
			s.refer(o.name, process.Definition)
		default:
			if verb, ok := showingVerb(&s.Sentence, o); ok {
				s.referIn(verb, o.name, process.Example)
			} else {
				s.refer(o.name, process.Mention)
			}
		}
	}
}

// explains reports whether a term in bold is the subject or predicate of its sentence, or has a gloss beside it.
func explains(s *english.Sentence, span english.Span) bool {
	head := &s.Tokens[span.To-1]
	if isOneOf(head.Relation(), "nsubj", "root", "appos", "xcomp") || isOneOf(word(s, span.To), "(", ":", "—") || word(s, span.From-1) == "or" {
		return hasSubject(s)
	}
	for child := range s.Children(span.To - 1) {
		if isOneOf(s.Tokens[child].Relation(), "appos", "acl") {
			return true
		}
	}
	return false
}

// followPointer joins two sentences where the second starts by pointing at the first.
func followPointer(previous, s *Sentence) {
	at := 0
	if isOneOf(word(&s.Sentence, 0), "in", "during", "through") {
		at++
	}
	first, second := word(&s.Sentence, at), word(&s.Sentence, at+1)
	pointsAtEvent := first == "this" && (happeningNouns.Has(second) || isOneOf(second, "is", "occurs", "happens", "effect"))
	// "Water turns to gas. This is called evaporation."
	if named := slices.IndexFunc(s.about, func(r reference) bool { return r.kind == process.Definition }); named >= 0 {
		if pointsAtEvent && at == 0 && len(s.Tokens) <= 2*maxNameTokens {
			previous.refer(s.about[named].name, s.about[named].shownOrMentioned(previous))
		}
		return
	}
	if !pointsAtEvent && first != "it" && (first != "for" || second != "example") {
		return
	}
	if i := slices.IndexFunc(previous.about, func(r reference) bool { return r.kind == process.Definition || pointsAtEvent && r.isClose() }); i >= 0 {
		s.refer(previous.about[i].name, previous.about[i].shownOrMentioned(s))
	}
}
