package things

import (
	"cmp"
	"slices"
	"strings"

	"procreason/ingest/english/events"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// reader goes through a sentence from left to right, and gives each phrase to the nearest verb.
// In instructions that is right more often than the parser's tree, which hangs from the mistaken tags.
type reader struct {
	Reading
	words  sentence
	events []events.Event
	clause
	// outer holds the clause that a bracket interrupts.
	outer []clause
}

// clause is the state of the reader within one clause.
type clause struct {
	// action is the latest verb, and role what the next phrase is to it.
	action int
	role   string
	// waiting holds the mentions that stand before their verb, and adverbs the like.
	waiting []int
	adverbs []string
	// mood is that of the next verb, if a word such as "until" or "not" has set it.
	mood Mood
	// subject is the latest subject's word, and advised says that a word such as "should" follows it.
	subject string
	advised bool
}

func read(words sentence, found []events.Event) Reading {
	r := reader{words: words, events: found, clause: clause{action: NoAction, role: Subject}}
	for i := 0; i < len(words); {
		if end := r.readReference(i); end > i {
			i = end
		} else if end := words.phraseEnd(i); end > i {
			r.readPhrase(i, end)
			i = end
		} else {
			r.readWord(i)
			i++
		}
	}
	return r.Reading
}

func (r *reader) readWord(i int) {
	switch w := &r.words[i]; w.class {
	case verb, participle:
		r.readVerb(i)
	case auxiliary:
		r.advised = r.advised || w.tag == "MD" && w.lower != "will" && w.lower != "would"
		if w.lemma == "be" && !r.words.at(r.words.skipAdverbs(i+1)).is(participle, verb) {
			r.readVerb(i)
		}
	case adverb, particle:
		r.readAdverb(i)
	case preposition:
		r.readPreposition(i)
	case subordinator:
		r.mood, r.role, r.subject = Condition, Subject, ""
	case stop:
		r.clause = clause{action: r.action, role: Subject}
	case joiner:
		if w.lower == "," && r.mood == Condition {
			r.mood = "" // "If necessary, ..." has no verb of its own
		}
	case opening:
		r.outer = append(r.outer, r.clause)
		r.clause = clause{action: r.action, role: "aside", mood: Statement}
	case closing:
		if n := len(r.outer) - 1; n >= 0 {
			r.clause, r.outer = r.outer[n], r.outer[:n]
		}
	}
}

func (s sentence) skipAdverbs(i int) int {
	for s.at(i).class == adverb {
		i++
	}
	return i
}

func (r *reader) readPreposition(i int) {
	w := &r.words[i]
	next := r.words.at(i + 1)
	stranded := next == &noWord || next.is(stop, joiner, preposition, adverb, subordinator)
	if (stranded || r.words.at(i-1).class == verb) && r.joinParticle(w.lower, stranded) {
		return
	}
	r.role = w.lower
	if next.class == pronoun && r.words.at(i+2).class == verb {
		switch w.lower {
		case "before":
			r.mood, r.role = Later, Subject
		case "after":
			r.mood, r.role = Condition, Subject
		}
	}
}

func (r *reader) readAdverb(i int) {
	w := &r.words[i]
	switch {
	case w.oneOf("not", "n't", "never"):
		r.mood = Denied
	case w.lower == "once" && r.words.at(i+1).is(determiner, pronoun, participle):
		r.mood, r.role = Condition, Subject
	case r.joinParticle(w.lower, true):
	case r.action == NoAction || r.role == Subject || r.words.at(r.words.skipAdverbs(i)).class == verb:
		r.adverbs = append(r.adverbs, w.lower)
	default:
		r.Actions[r.action].Adverbs = append(r.Actions[r.action].Adverbs, w.lower)
	}
}

// joinParticle makes one verb of "turn off", if the word is a particle. "In" and "on" often open a phrase instead:
// "stir in the flour" is known by WordNet or by its "the", and "bake in a tin" by neither.
func (r *reader) joinParticle(word string, alone bool) bool {
	if r.action == NoAction || r.role == Subject || strings.Contains(r.Actions[r.action].Verb, " ") {
		return false
	}
	a := &r.Actions[r.action]
	switch word {
	case "off", "out", "up", "down", "away", "aside", "back":
	case "in", "on":
		if !alone && !slices.Contains([]string{"turn", "switch", "power", "plug", "log", "screw"}, a.Verb) {
			return false
		}
	default:
		return false
	}
	a.Verb += " " + word
	return true
}

func (r *reader) readVerb(i int) {
	w := &r.words[i]
	a := Action{Token: w.From, Verb: w.lemma, Mood: r.moodOf(i), Adverbs: r.adverbs}
	if w.class == participle {
		a.Verb = cmp.Or(lookUp(w.lower).verb, w.lower)
	}
	// An idiom such as "take place" is one verb in the events.
	for j := range r.events {
		if e := &r.events[j]; e.Token == w.From && e.Lemma == a.Verb+" "+r.words.at(i+1).lower && r.words[i+1].class == noun &&
			lexicon.WordNet().Has(e.Lemma, wordnet.Verb) {
			a.Verb, r.words[i+1].class = e.Lemma, other
		}
	}
	passive := w.tag == "VBN" && r.words.at(r.words.skipAdverbsBack(i-1)).lemma == "be"
	for _, m := range r.waiting {
		if r.Mentions[m].Action = len(r.Actions); passive && r.Mentions[m].Role == Subject {
			r.Mentions[m].Role = Object
		}
	}
	r.clause = clause{action: len(r.Actions), role: Object}
	r.Actions = append(r.Actions, a)
}

func (r *reader) moodOf(i int) Mood {
	w, before := &r.words[i], r.words.at(r.words.skipAdverbsBack(i-1))
	previous := Action{Mood: Command}
	if r.action != NoAction {
		previous = r.Actions[r.action]
	}
	switch {
	case r.mood != "":
		return r.mood
	case before.lower == "without", previous.Verb == "avoid" && w.tag == "VBG":
		return Denied
	case before.lower == "before":
		return Later
	case before.lower == "after":
		return Condition
	case before.lower == "to" && r.words.at(i-2).oneOf("need", "have", "sure", "want", "remember", "going", "time"):
		return Command
	case before.lower == "to":
		return Purpose
	case w.tag == "VBG" && before.class != auxiliary:
		return Manner
	case before.oneOf("or", "nor") && previous.Mood == Denied:
		return Denied
	case r.subject == "you" || r.subject == "we", r.subject == "" && w.tag == "VB", r.advised && w.tag == "VBN":
		return Command
	}
	return Statement
}

// readPhrase adds the mention that some words make, if they name a thing.
func (r *reader) readPhrase(from, to int) {
	m := r.words.mention(from, to)
	if next := r.words.at(r.words.skipAdverbs(to)); next.isFinite() || r.role == Subject {
		if next.isFinite() && r.role != "of" && (r.action != NoAction || r.role == Subject || r.words.at(from-1).class != preposition) {
			r.role = Subject
		}
		r.subject = cmp.Or(r.subject, m.Word)
	}
	if m.Word == "" || m.Form == Pronoun && !isThingPronoun(m.Word) {
		return
	}
	m.Action, m.Role = r.action, r.role
	if last := len(r.Mentions) - 1; r.role == "of" && last >= 0 && r.Mentions[last].Span.To == r.words.at(from-1).From {
		// What is done to the bottom of the dish is done to the dish.
		r.Mentions[last].Whole = len(r.Mentions)
		m.Role, r.role = r.Mentions[last].Role, r.Mentions[last].Role
	}
	if r.action == NoAction || m.Role == Subject {
		r.waiting = append(r.waiting, len(r.Mentions))
	}
	r.Mentions = append(r.Mentions, m)
}

func isThingPronoun(word string) bool {
	return slices.Contains([]string{"it", "they", "them", "this", "these", "that", "those", "everything", "all", "both", "each"}, word)
}
