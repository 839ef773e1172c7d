package events

import (
	"slices"

	"procreason/ingest/english"
	"procreason/ingest/english/words"
	"procreason/ingest/format/propbank"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/verbnet"
)

// Share counts the cases that went right.
type Share struct{ Right, Total int }

func (s *Share) add(right bool) {
	if s.Total++; right {
		s.Right++
	}
}

// Overlap counts what was found, what was wanted, and what was both.
type Overlap struct{ Both, Found, Wanted int }

// F1 returns the harmonic mean of precision and recall.
func (o Overlap) F1() float64 { return 2 * float64(o.Both) / float64(max(1, o.Found+o.Wanted)) }

// Scores measures events against PropBank. A verb that gets no event counts as wrong.
type Scores struct {
	// Class covers the verbs that list a class, "be" included, and LexicalClass leaves the auxiliaries out.
	// The baselines choose the class that was most often right for the same lemma in training.
	Class, Baseline, LexicalClass, LexicalBaseline Share
	// The numbered arguments of those verbs, by head word, by exact span, and by exact span and label.
	Heads, Spans, Labelled Overlap
}

// Scorer gathers Scores.
type Scorer struct {
	Scores
	model *Model
	// classes counts the right classes of each lemma, and labels the PropBank labels of each role, alone and within a class.
	classes, labels counts
}

type counts map[string]map[string]int

func (c counts) add(key, value string) {
	if c[key] == nil {
		c[key] = map[string]int{}
	}
	c[key][value]++
}

// commonest returns the commonest value of the first key that has any.
func (c counts) commonest(keys ...string) string {
	for _, key := range keys {
		if values := c[key]; len(values) > 0 {
			return words.CommonestFirst(values)[0]
		}
	}
	return ""
}

// NewScorer takes the baseline, and the PropBank label that each thematic role stands for, from training examples.
func NewScorer(model *Model, training []Example) *Scorer {
	s := &Scorer{model: model, classes: counts{}, labels: counts{}}
	for _, x := range training {
		for _, e := range model.Events(x.Sentence) {
			p, _ := x.predicateAt(e.Token)
			lemma := x.Sentence.Tokens[e.Token].Lemma
			for _, class := range p.Classes {
				if e.Kind != Nominal {
					s.classes.add(lemma, class)
				}
			}
			for _, a := range e.Arguments {
				if wanted, ok := coreArgumentAt(p, a.Head); ok {
					for _, key := range labelKeys(&e, a) {
						s.labels.add(key, wanted.Label)
					}
				}
			}
		}
	}
	return s
}

func labelKeys(e *Event, a Argument) []string {
	return []string{e.Lemma + " " + e.TopClass + " " + a.Role, e.TopClass + " " + a.Role, a.Role}
}

func coreArgumentAt(p propbank.Predicate, token int) (propbank.Argument, bool) {
	for _, a := range p.Arguments {
		if a.IsCore() && a.Span.From <= token && token < a.Span.To {
			return a, true
		}
	}
	return propbank.Argument{}, false
}

// Add scores the events of a parse. The example's own tags say which predicates are verbs.
func (s *Scorer) Add(x Example, parsed *english.Sentence) {
	events := s.model.Events(parsed)
	for _, p := range x.Predicates {
		token := p.Word - 1
		tag := x.Sentence.Tokens[token].UPOS
		if len(p.Classes) == 0 || tag != "VERB" && tag != "AUX" {
			continue
		}
		var e Event
		if i := slices.IndexFunc(events, func(e Event) bool { return e.Token == token }); i >= 0 {
			e = events[i]
		}
		right, baselineRight := isListed(verbnet.Number(e.Class), p), isListed(s.usualClass(parsed.Tokens[token].Lemma), p)
		s.Class.add(right)
		s.Baseline.add(baselineRight)
		if tag == "VERB" {
			s.LexicalClass.add(right)
			s.LexicalBaseline.add(baselineRight)
		}
		s.addArguments(parsed, &e, p)
	}
}

// usualClass falls back on VerbNet's first class for a verb that training never saw.
func (s *Scorer) usualClass(lemma string) string {
	if classes := lexicon.VerbNet().ClassesOf(lemma); s.classes[lemma] == nil && len(classes) > 0 {
		return verbnet.Number(classes[0].ID)
	}
	return s.classes.commonest(lemma)
}

func (s *Scorer) addArguments(parsed *english.Sentence, e *Event, p propbank.Predicate) {
	wanted := 0
	for _, a := range p.Arguments {
		if a.IsCore() {
			wanted++
		}
	}
	for _, o := range []*Overlap{&s.Heads, &s.Spans, &s.Labelled} {
		o.Found, o.Wanted = o.Found+len(e.Arguments), o.Wanted+wanted
	}
	var met []propbank.Argument
	for _, a := range e.Arguments {
		gold, ok := coreArgumentAt(p, a.Head)
		if !ok || slices.Contains(met, gold) {
			continue
		}
		met = append(met, gold)
		s.Heads.Both++
		if withPreposition(parsed, a) == gold.Span {
			s.Spans.Both++
			if s.labels.commonest(labelKeys(e, a)...) == gold.Label {
				s.Labelled.Both++
			}
		}
	}
}

// withPreposition returns an argument's span as PropBank draws it.
func withPreposition(s *english.Sentence, a Argument) english.Span {
	span := a.Span
	for span.From > 0 {
		if before := s.Tokens[span.From-1]; before.Dep != "fixed" && (before.Dep != "case" || before.Head != a.Head) {
			break
		}
		span.From--
	}
	return span
}

// Cover counts the lexical verbs of a parse, and those among them that get an event with predicates.
func (s *Share) Cover(parsed *english.Sentence, events []Event) {
	for i, token := range parsed.Tokens {
		if token.UPOS == "VERB" {
			s.add(slices.ContainsFunc(events, func(e Event) bool { return e.Token == i && len(e.Predicates) > 0 }))
		}
	}
}
