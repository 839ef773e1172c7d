package document

import (
	"cmp"
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/parser"
	"procreason/ingest/english/roles"
	"procreason/ingest/process"
)

// labelRoles puts the closest reference first, and finds the fillers of the examples and of the definitions of processes.
func (s *Sentence) labelRoles() {
	slices.SortStableFunc(s.about, func(a, b reference) int { return cmp.Compare(a.kind, b.kind) })
	for i, r := range s.about {
		if r.kind == process.Example || r.kind == process.Definition && (r.hasInstances || describesHappening(&s.Sentence)) {
			s.about[i].fillers = s.fillersFor(r)
		}
	}
}

// describesHappening tells the definition of a process from that of a thing, which has no input or result.
func describesHappening(s *english.Sentence) bool {
	return slices.ContainsFunc(s.Tokens, func(t english.Token) bool {
		return happeningNouns.Has(t.Lemma) || isOneOf(t.Lemma, "when", "occur", "happen", "force", "ability", "tendency")
	})
}

// fillersFor labels the clause that shows a process on its own, so that the rest of the sentence lends it no fillers.
func (s *Sentence) fillersFor(r reference) []process.Filler {
	clause, found, start := &s.Sentence, s.Events, 0
	placeOnly := false
	if r.verb != english.Root {
		span := clauseOf(clause, r.verb)
		placeOnly = onlyOccurs(clause, r.verb) && !slices.ContainsFunc(s.Tokens[r.verb:span.To], func(t english.Token) bool { return t.Dep == "advcl" })
		if !placeOnly && (span.From > 0 || span.To < len(s.Tokens)-1) {
			part := parser.Tokenize(s.Phrase(span) + ".")
			parser.Parse(&part)
			clause, found, start = &part, events.Of(&part), s.Tokens[span.From].Start
		}
	}
	if found == nil && clause == &s.Sentence { // an excerpt has no other use for its events
		found = events.Of(clause)
	}
	names := slices.Compact([]string{r.process, r.spelling})
	labelled := roles.Label(clause, found, strings.Join(names, "|"))
	for i, f := range labelled {
		if f.Role == "input" && isProduct(clause, found, f.Span) {
			labelled[i].Role = "result"
		}
	}
	var kept []process.Filler
	for _, f := range roles.ForFrame(clause, labelled) {
		if open := strings.LastIndex(f.Text, " ("); open > 0 && !strings.Contains(f.Text[open:], ")") {
			f.Text = f.Text[:open]
		}
		if placeOnly && isOneOf(f.Role, "place", "medium") || !placeOnly && (f.Role == "trigger" || !slices.Contains(names, process.Plain(f.Text))) {
			f.Start += start
			kept = append(kept, f)
		}
	}
	return kept
}

// isProduct reports whether a span is what a verb of making makes: "releases X", "the release of X".
// The labeller learned from short sentences, and in long ones takes the object of a second verb for an input.
func isProduct(s *english.Sentence, found []events.Event, span english.Span) bool {
	return slices.ContainsFunc(found, func(e events.Event) bool {
		return roles.Makes(e.Lemma) && e.Lemma != "make" && slices.ContainsFunc(s.Tokens[span.From:span.To], func(t english.Token) bool {
			return t.Head == e.Token && (t.Dep == "obj" || t.Dep == "nmod" && span.From == e.Token+2 && word(s, e.Token+1) == "of")
		})
	})
}
