package happenings

import (
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/words"
)

func (s *sentence) headsClause(i int) bool {
	t := &s.Tokens[i]
	_, hasCopula := s.child(i, "cop")
	marker, hasMarker := s.child(i, "case")
	return t.Head == english.Root || hasCopula || s.followsOpening(i) || hasMarker && s.word(marker) == "by" && s.isMeans(i) || hasMarker && is("timing", s.word(marker)) && len(words.Sequence(t.Text)) > 0 ||
		t.UPOS == "VERB" && !slices.Contains([]string{"amod", "compound", "case"}, t.Relation())
}

// isMeans reports whether a noun after "by" says how a thing is done, and not who does it: "it spreads by diffusion".
func (s *sentence) isMeans(noun int) bool {
	return !s.isPassive(s.Tokens[noun].Head) && slices.ContainsFunc(s.events, func(e events.Event) bool { return e.Token == noun })
}

func (s *sentence) clauseOf(token int) int {
	for i := range s.Upwards(token) {
		if s.headsClause(i) {
			return i
		}
	}
	return token
}

// clause describes the clause of a head. A sentence's main clause hangs from that of the sentence before only if a word says so.
func (s *sentence) clause(head, lastRoot int) Clause {
	c := Clause{Head: s.first + head, First: s.first + head, Last: s.first + head, Connective: s.connective(head)}
	for i := range s.Tokens {
		if s.clauseOf(i) == head {
			c.First, c.Last = min(c.First, s.first+i), max(c.Last, s.first+i)
			c.Denied = c.Denied || s.denies(i)
		}
	}
	c.Denied = c.Denied || slices.ContainsFunc(s.events, func(e events.Event) bool { return e.Token == head && e.Negated })
	c.Supposed = strings.HasSuffix(s.Text, "?")
	if above := s.Tokens[head].Head; above != english.Root {
		c.Governor = s.first + s.clauseOf(above)
		governing := s.Tokens[above].Lemma
		c.Denied = c.Denied || is("hindering", governing) && (c.Connective == "from" || governing == "fail" || s.word(head-1) == "from") ||
			c.Connective == "xcomp" && s.clause(s.clauseOf(above), 0).Denied
		c.Supposed = c.Supposed || is("supposing", c.Connective) || is("supposing", governing) && s.Tokens[head].Relation() == "ccomp"
	} else if c.Connective = s.tie(head); c.Connective != "" {
		c.Governor = lastRoot
	}
	if comma := s.openingEnd(); s.followsOpening(head) {
		c.Governor = 0
	} else if head < comma && c.First == s.first {
		for verb := comma; verb < len(s.Tokens); verb++ {
			if s.headsClause(verb) {
				c.Governor, c.Connective = s.first+verb, s.word(0)
				break
			}
		}
	}
	return c
}

// openingEnd returns the comma after an opening such as "To make it," or "Before it melts,", or -1.
// Such a clause hangs from what follows, whatever the parser made of it.
func (s *sentence) openingEnd() int {
	if s.word(0) != "before" && (s.word(0) != "to" || len(s.Tokens) < 2 || s.Tokens[1].UPOS != "VERB") {
		return -1
	}
	return slices.IndexFunc(s.Tokens, func(t english.Token) bool { return t.Text == "," })
}

// followsOpening reports whether the parser hung a word of the main clause from such an opening.
func (s *sentence) followsOpening(i int) bool {
	comma := s.openingEnd()
	return comma >= 0 && i > comma && s.Tokens[i].Head != english.Root && s.Tokens[i].Head < comma && s.Tokens[i].UPOS != "PUNCT"
}

func (s *sentence) denies(i int) bool {
	return is("denying", s.word(i)) && s.word(i+1) != "only" && s.word(i+1) != "matter"
}

// connective returns the word that opens a clause or, if there is none, its relation to the one above.
func (s *sentence) connective(head int) string {
	relation := s.Tokens[head].Relation()
	if relation == "acl" || relation == "xcomp" || relation == "ccomp" {
		return relation
	}
	for i := range s.Children(head) {
		word := s.word(i)
		switch s.Tokens[i].Relation() {
		case "mark", "case":
			if word == "in" && s.word(i+1) == "order" {
				return "to"
			}
			return word
		case "advmod":
			if i < head && (is("sooner", word) || is("later", word) || is("together", word)) {
				return word
			}
		}
	}
	return relation
}

// tie returns the word by which a main clause is dated against the sentence before: "Meanwhile", "Before that".
func (s *sentence) tie(root int) string {
	opening := strings.ToLower(s.Text)
	switch {
	case strings.HasPrefix(opening, "at the same time"):
		return "simultaneously"
	case strings.HasPrefix(opening, "before that,"), strings.HasPrefix(opening, "before this,"), strings.HasPrefix(opening, "but first"):
		return "earlier"
	}
	for i := range s.Children(root) {
		if is("tying", s.word(i)) {
			return s.word(i)
		}
	}
	return ""
}
