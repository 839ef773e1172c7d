package document

import (
	"cmp"
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/english/roles"
	"procreason/ingest/lexicon"
	"procreason/ingest/process"
	"procreason/ingest/prose"
	"procreason/ingest/wordnet"
)

// reference is how a sentence bears on a process. Only definitions and examples have fillers.
type reference struct {
	name
	kind    process.Kind
	fillers []process.Filler
}

// refer records that a sentence bears on a process, keeping the closer kind if it did already.
func (s *Sentence) refer(n name, kind process.Kind) {
	if i := slices.IndexFunc(s.about, func(r reference) bool { return r.process == n.process }); i >= 0 {
		s.about[i].kind = min(s.about[i].kind, kind)
	} else {
		s.about = append(s.about, reference{name: n, kind: kind})
	}
}

// annotate finds the processes that each sentence of a block defines, shows or mentions, and labels their roles.
func (n *names) annotate(p passage, block *Block) {
	if block.Kind == prose.Heading {
		return
	}
	var entry name
	if spellings := spellingsOf(leadingTerm(&block.Block)); spellings != nil {
		entry, _ = n.lookup(spellings[0])
	}
	topic, hasTopic := n.lookup(headingTerm(p.heading))
	for i := range block.Sentences {
		s := &block.Sentences[i]
		switch {
		case entry.process != "" && i == 0:
			s.refer(entry, process.Definition)
		case !states(s):
			continue
		case entry.process != "":
			s.refer(entry, entry.shownOrMentioned())
		}
		n.referByName(s, block)
		if i > 0 && states(&block.Sentences[i-1]) {
			followPointer(&block.Sentences[i-1], s)
		}
		if hasTopic && p.opens {
			// A short section describes its topic without naming it, where a long one opens with background.
			kind := process.Mention
			if p.isWholeSection() && !isCutOff(s, block) && !slices.ContainsFunc(s.about, reference.isClose) {
				kind = topic.shownOrMentioned()
			}
			s.refer(topic, kind)
		}
	}
	for i := range block.Sentences {
		block.Sentences[i].labelRoles()
	}
}

// isWholeSection reports whether the passage is one short paragraph with nothing but a list before the next heading.
func (p passage) isWholeSection() bool {
	const short = 500
	blocks := p.d.Blocks
	return p.block > 0 && blocks[p.block-1].Kind == prose.Heading && len(blocks[p.block].Text) <= short &&
		(p.block+1 == len(blocks) || blocks[p.block+1].Kind != prose.Paragraph)
}

func (r reference) isClose() bool { return r.kind != process.Mention }

func (n name) shownOrMentioned() process.Kind {
	if n.happens {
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
		case o.happens && shows(&s.Sentence, o.span):
			s.refer(o.name, process.Example)
		default:
			s.refer(o.name, process.Mention)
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

// isLight reports whether a verb tells nothing of what happens, as in "photosynthesis plays a role".
func isLight(verb *english.Token) bool {
	return verb.UPOS != "VERB" || isOneOf(verb.Lemma, "be", "have", "seem", "differ", "play", "remain", "evolve", "exist", "aid", "function", "participate")
}

// shows reports whether a sentence tells what happens in the process at a span. The name must be
// a subject, a setting ("during X", "by X") or the verb itself.
func shows(s *english.Sentence, span english.Span) bool {
	const mostSenses = 3
	head := span.To - 1
	token := &s.Tokens[head]
	if !endsPhrase(s, span) {
		return false
	}
	if token.UPOS == "VERB" && !isOneOf(token.Relation(), "nsubj", "csubj") {
		// A verb of many senses, such as "conduct", is seldom the process, and a participle in passing tells little of it.
		tells := isOneOf(token.XPOS, "VBZ", "VBP", "VBD") || isOneOf(token.Relation(), "root", "conj")
		return span.To-span.From == 1 && tells && len(lexicon.WordNet().Senses(token.Lemma, wordnet.Verb)) <= mostSenses
	}
	before := span.From - 1
	for before >= 0 && isOneOf(s.Tokens[before].UPOS, "ADJ", "DET") {
		before--
	}
	if word(s, before) == "of" && isOneOf(word(s, before-1), "process", "reactions", "means") && token.Head != english.Root {
		token, before = &s.Tokens[token.Head], before-2
		if word(s, before) == "the" {
			before--
		}
	}
	preposition := word(s, before)
	switch {
	case token.Head == english.Root:
		return false
	case isOneOf(preposition, "during", "through", "via") && s.Tokens[token.Head].UPOS == "NOUN":
		return word(s, span.To) != "of"
	case isOneOf(preposition, "during", "through", "via", "in", "by"):
		return token.Relation() == "obl" && !isLight(&s.Tokens[token.Head])
	}
	return isOneOf(token.Dep, "nsubj", "csubj") && !isLight(&s.Tokens[token.Head])
}

// followPointer joins two sentences where the second starts by pointing at the first.
func followPointer(previous, s *Sentence) {
	at := 0
	if isOneOf(word(&s.Sentence, 0), "in", "during", "through") {
		at++
	}
	first, second := word(&s.Sentence, at), word(&s.Sentence, at+1)
	pointsAtEvent := first == "this" && (slices.Contains(happeningNouns, second) || isOneOf(second, "is", "occurs", "happens", "effect"))
	// "Water turns to gas. This is called evaporation."
	if named := slices.IndexFunc(s.about, func(r reference) bool { return r.kind == process.Definition }); named >= 0 {
		if pointsAtEvent && at == 0 && len(s.Tokens) <= 2*maxNameTokens {
			previous.refer(s.about[named].name, s.about[named].shownOrMentioned())
		}
		return
	}
	if !pointsAtEvent && first != "it" && (first != "for" || second != "example") {
		return
	}
	if i := slices.IndexFunc(previous.about, func(r reference) bool { return r.kind == process.Definition || pointsAtEvent && r.isClose() }); i >= 0 {
		s.refer(previous.about[i].name, previous.about[i].shownOrMentioned())
	}
}

func (s *Sentence) labelRoles() {
	slices.SortStableFunc(s.about, func(a, b reference) int { return cmp.Compare(a.kind, b.kind) })
	for i, r := range s.about {
		if r.isClose() {
			names := strings.Join(slices.Compact([]string{r.process, r.spelling}), "|")
			s.about[i].fillers = roles.ForFrame(&s.Sentence, roles.Label(&s.Sentence, s.Events, names))
		}
	}
}
