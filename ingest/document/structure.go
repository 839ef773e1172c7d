package document

import (
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english"
	"procreason/ingest/english/direction"
	"procreason/ingest/english/structure"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
	"procreason/ingest/process"
)

// entryOf returns the structure that the sentence states of a process, to add to.
func (s *Sentence) entryOf(name string) *process.Process {
	i := slices.IndexFunc(s.stated, func(p process.Process) bool { return p.Name == name })
	if i < 0 {
		i, s.stated = len(s.stated), append(s.stated, process.Process{Name: name, Line: s.Line})
	}
	return &s.stated[i]
}

// state records what a sentence says outright of a process.
func (n *names) state(s *Sentence, of name, found structure.Structure) {
	for _, statement := range found.Statements {
		if statement.Aspect == process.Law {
			statement.To = of.spelling
		}
		if statement.Line = s.Line; formOfName(statement.Thing) != formOfName(of.spelling) && !slices.Contains(s.entryOf(of.process).Statements, statement) {
			s.entryOf(of.process).Statements = append(s.entryOf(of.process).Statements, statement)
		}
	}
	for _, general := range found.KindOf {
		n.stateKind(s, of.process, general)
	}
	for _, kind := range found.Kinds {
		if kind = strings.ToLower(kind); lexicon.WordNet().Has(kind, wordnet.Adjective) && !hasProcessEnding(kind) { // "physical and chemical"
			kind += " " + of.spelling
		}
		n.stateKind(s, kind, of.process)
	}
	s.stateStages(of, found.Stages)
	if found.Announced != 0 {
		s.announces = announcement{of, found.Announced}
	}
}

// stateKind records that one process is a kind of another. Things have their kinds stored as words.
func (n *names) stateKind(s *Sentence, kind, general string) {
	pair := [2]string{kind, general}
	for i, term := range pair {
		known, ok := n.lookup(term)
		if pair[i] = process.Plain(term); ok {
			pair[i] = known.process
		}
		if !known.hasInstances && (!isTerm(term) || !hasInstances(pair[i])) {
			return
		}
	}
	if p := s.entryOf(pair[0]); pair[0] != pair[1] && !slices.Contains(p.KindOf, pair[1]) {
		p.KindOf = append(p.KindOf, pair[1])
	}
}

// stateLaws records "The warmer the dough, the faster it rises" where the sentence is about a process.
// The rules read the links of other sentences when a question needs them.
func (s *Sentence) stateLaws() {
	i := slices.IndexFunc(s.about, func(r reference) bool { return r.hasInstances })
	if i < 0 || !mayStateLaw(&s.Sentence) {
		return
	}
	if link, ok := direction.Law(s.Text); ok {
		p := s.entryOf(s.about[i].process)
		p.Statements = append(p.Statements, process.Statement{Aspect: process.Law, Thing: link.Cause, To: link.Effect, Sign: link.Sign, Line: s.Line})
	}
}

// mayStateLaw picks the short sentences that open with a comparative, or have one thing rise or fall "as" another does.
func mayStateLaw(s *english.Sentence) bool {
	const longest = 20
	if len(s.Tokens) > longest {
		return false
	}
	compared, moved, joined := 0, 0, false
	for i, t := range s.Tokens {
		if isOneOf(t.XPOS, "JJR", "RBR") && (compared > 0 || i == 0 || i == 1 && word(s, 0) == "the") {
			compared++
		}
		if isOneOf(t.Text, "increases", "decreases", "rises", "falls", "drops") {
			moved++
		}
		if t.UPOS == "VERB" && compared == 1 && isOneOf(word(s, 0), "the") { // in "the faster a rocket burns fuel", the rocket is not what there is more of
			return false
		}
		joined = joined || isOneOf(word(s, i), "as", "when")
	}
	return compared == 2 && !joined || moved == 2 && joined && !strings.Contains(s.Text, "because")
}

// storeStructure adds what a sentence states outright. A summary often lists the stages again in other words, so a text's first list stands.
func (w writer) storeStructure(s *Sentence) {
	for i := range s.stated {
		p := &s.stated[i]
		if w.staged[p.Name] {
			p.Stages = nil
		}
		w.staged[p.Name] = w.staged[p.Name] || p.Stages != nil
		for n, names := range p.Stages { // rules tell one text's stages from another's by their file
			w.batch.Add(vocab.File, process.StageNode(p.Name, n+1, names[0]), graph.String(w.batch.Source()))
		}
	}
	process.Store(w.batch, w.batch.Source(), s.stated)
}
