package browser

import (
	"cmp"

	"procreason/graph"
	"procreason/graph/neighbours"
	"procreason/graph/vocab"
	"procreason/query/diag"
	"procreason/reason/stored"
	"procreason/repl/output"
)

// around returns a node's facts by predicate. If only names a predicate, the others' facts are counted but not read.
func (rq *request) around(node graph.Term, only string, limit int) []neighbours.Group {
	groups, err := neighbours.Around(rq.ctx, rq.quads, node, func(key graph.Key) int {
		if only != "" && key.Name != only {
			return 0
		}
		return limit
	})
	rq.walkErr = cmp.Or(rq.walkErr, err)
	return groups
}

// column returns one argument, as text, of each fact of a predicate that has a node in another.
func (rq *request) column(p *vocab.Predicate, given int, node graph.Term, wanted int) (texts []string) {
	for fact := range stored.Match(rq.store.Snapshot, p, given, node) {
		texts = append(texts, fact[wanted].Text)
	}
	return texts
}

// value returns what a binary predicate says of a node, or the zero Term.
func (rq *request) value(p *vocab.Predicate, node graph.Term) graph.Term {
	return stored.Value(rq.store.Snapshot, p, node)
}

// has reports whether a predicate says anything of a node.
func (rq *request) has(p *vocab.Predicate, node graph.Term) bool {
	return len(stored.Tuples(rq.store.Snapshot, p, 0, node)) > 0
}

func (rq *request) isProcess(node graph.Term) bool { return rq.has(vocab.Alias, node) }

// wording returns the words that a node stands for, if its name is only an ID.
func (rq *request) wording(node graph.Term) string {
	if node.Kind != graph.KindAtom {
		return ""
	}
	for _, p := range []*vocab.Predicate{vocab.Text, vocab.CaseText} {
		if text := rq.value(p, node).Text; text != "" {
			return output.Clip(longestTerm, text)
		}
	}
	// A word or two would not tell a mention or an event from others, so its sentence follows.
	for _, p := range []*vocab.Predicate{vocab.Mention, vocab.Action, vocab.Event} {
		for fact := range stored.Match(rq.store.Snapshot, p, 1, node) {
			words := cmp.Or(rq.value(vocab.MentionPhrase, node).Text, rq.value(vocab.EventVerb, node).Text, fact[len(fact)-1].Text)
			return output.Clip(longestTerm, words+", in “"+rq.value(vocab.Text, fact[0]).Text+"”")
		}
	}
	return ""
}

// kindOf says what sort of thing a node is, by the first predicate that speaks of it.
func (rq *request) kindOf(node graph.Term) string {
	if node.Kind == graph.KindString || node.Kind == graph.KindLiteral {
		return "text"
	}
	kinds := []struct {
		predicate *vocab.Predicate
		name      string
	}{
		{vocab.Alias, "process"}, {vocab.SynsetPOS, "WordNet synset"}, {vocab.Sense, "word"}, {vocab.ClassRole, "VerbNet class"},
		{vocab.StepOrder, "step"}, {vocab.Unit, "discourse unit"}, {vocab.MentionPhrase, "mention"}, {vocab.EventVerb, "event"},
		{vocab.Text, "sentence"}, {vocab.Run, "run"}, {vocab.CaseText, "case"},
	}
	for _, kind := range kinds {
		if rq.has(kind.predicate, node) {
			return kind.name
		}
	}
	return "node"
}

// origin returns the file and line that first stated a fact. It asks the snapshot, because a quad has no line.
func (rq *request) origin(key graph.Key, args []graph.Term) string {
	row := make([]graph.ID, len(args))
	for i, arg := range args {
		row[i], _ = rq.store.Lookup(arg)
	}
	for _, origin := range rq.store.Relation(key).Origins(row) {
		return diag.Position{File: origin.Source, Line: origin.Line}.String()
	}
	return ""
}
