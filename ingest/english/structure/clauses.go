package structure

import (
	"slices"
	"strings"

	"procreason/ingest/process"
)

// verbAt returns the list of the longest verb that starts at a token, and the token after it.
func (r reader) verbAt(i int) (list string, end int) {
	end = i
	for _, name := range []string{"needs", "makes", "causes", "prevents", "changes", "becomes", "moves", "caused-by", "idiom"} {
		if past := r.past(name, i); past > end {
			list, end = name, past
		}
	}
	return list, end
}

// clause reads what happens in the process: "a leaf takes in carbon dioxide and releases oxygen".
func (r reader) clause(i int) {
	if r.is(i, "when", "as") {
		if comma := slices.Index(r.words[i:], ","); comma > 0 && !r.is(i+comma+1, "it", "they") {
			r.clause(i + comma + 1)
		}
		i++
	}
	subjects, end := r.things(i)
	if end == i {
		return
	}
	if r.is(end, "in", "on", "from", "inside") { // "water in a lake turns to vapor"
		if _, past := r.thing(end + 1); past > end+1 {
			end = past
		}
	}
	if end = r.pastFillers(end); r.opensPredicate(end) || r.isMistaggedVerb(end) {
		r.predicates(end, subjects)
	}
}

// predicates reads a verb with what follows it, and then the further verbs of the same subjects. Without subjects, the process itself is the subject.
func (r reader) predicates(i int, subjects []string) {
	for ok := true; ok; i, ok = r.nextVerb(i) {
		if i = r.pastFillers(i); r.has("doubt", i) || r.tagged(i, "AUX") && r.has("doubt", i+1) {
			return
		}
		i = max(i+1, r.predicate(i, subjects))
	}
}

// nextVerb finds the verb in "... and releases", "..., it turns", "... to make" or "..., releasing".
func (r reader) nextVerb(i int) (int, bool) {
	for ; r.word(i) != "" && !r.has("boundary", i) && !r.has("doubt", i) && !r.isFinite(i); i = r.pastAside(i + 1) {
		next := r.pastFillers(r.pastJoint(i))
		switch {
		case r.is(i, "to") && r.tagged(i+1, "VERB"):
			list, _ := r.verbAt(i + 1)
			return i + 1, list == "makes" || list == "changes"
		case !r.is(i, ",", "and"):
		case r.is(next, "it", "they"):
			return next + 1, true
		case r.opensPredicate(next):
			return next, true
		}
	}
	return i, false
}

// predicate reads one verb, and returns the token after its objects.
func (r reader) predicate(i int, subjects []string) int {
	list, end := r.verbAt(i)
	if verb := r.pastFillers(i + 1); list == "" && r.word(i) != "" && r.bases[i] == "be" && r.tagged(verb, "VBN") {
		return r.passive(verb, subjects)
	}
	if list == "" || list == "idiom" {
		return end
	}
	objects, past := r.objects(end)
	// In "causes the ice to melt" and "makes the air cool", the object is not what comes of it.
	takesClause := r.is(past, "to") && r.tagged(past+1, "VERB", "AUX") || r.tagged(past, "VB", "VBP", "VBG", "ADJ", "JJR", "RBR") || r.is(past, "from") && r.tagged(past+1, "VBG")
	switch own := subjects == nil; {
	case list == "needs":
		r.state(process.Needs, 1, objects...)
	case list == "caused-by" && own && !takesClause: // one of several causes is not needed, but more of it gives more of the process
		r.state(process.Law, 1, objects...)
	case list == "makes" && objects == nil && r.bases[i] == "form":
		r.state(process.Makes, 1, subjects...)
	case list == "makes" && (!takesClause && !r.is(end, "the") || r.bases[i] != "make") && !r.is(past, "into"):
		r.state(process.Makes, 1, objects...)
	case list == "causes" && own && !takesClause && !r.hasInfinitive(past):
		r.state(process.Causes, 1, objects...)
	case list == "prevents" && own && !takesClause && !r.is(end, "the", "a"):
		r.state(process.Causes, -1, objects...)
	case list == "becomes":
		r.shift(process.Changes, subjects, "", objects)
	case list == "changes" || list == "moves":
		if objects == nil || r.is(end, "state", "phase", "form") {
			objects = subjects
		}
		return r.ends(aspectOf(list), objects, past)
	}
	return past
}

// hasInfinitive finds the "to" in "causes storms in the north to turn".
func (r reader) hasInfinitive(i int) bool {
	for ; !r.is(i, "", ",", ";"); i++ {
		if r.is(i, "to") && !r.tagged(i+1, "DET") {
			return true
		}
	}
	return false
}

func aspectOf(list string) process.Aspect {
	if list == "moves" {
		return process.Moves
	}
	return process.Changes
}

// passive reads "is released" or "is turned into sugar".
func (r reader) passive(verb int, subjects []string) int {
	list, end := r.verbAt(verb)
	switch list {
	case "needs":
		r.state(process.Needs, 1, subjects...)
	case "makes":
		if !r.is(end, "of", "into") {
			r.state(process.Makes, 1, subjects...)
		}
	case "becomes":
		return r.ends(process.Changes, subjects, verb+1)
	case "changes", "moves":
		return r.ends(aspectOf(list), subjects, end)
	}
	return max(end, verb+1)
}

// ends reads "from ... to ..." after things that change or move, and returns the token after them.
func (r reader) ends(aspect process.Aspect, things []string, i int) int {
	var from string
	for {
		for r.is(i, "back", "down", "up", "away", "straight", "directly") {
			i++
		}
		switch text, end := r.thing(i + 1); {
		case end == i+1 && !r.is(i+1, "of"):
		case r.is(i, "from"):
			from, i = text, end
			continue
		case r.is(i, "out") && r.is(i+1, "of"):
			from, i = r.thing(i + 2)
			continue
		case r.is(i, "through", "across") && aspect == process.Moves:
			i = end
			continue
		case r.is(i, "to", "into", "onto", "toward", "towards") && (!r.tagged(i+1, "VERB") || r.isMistaggedNoun(i+1, i+1) && from != ""):
			goals, end := r.objects(i + 1)
			r.shift(aspect, things, from, goals)
			return end
		}
		break
	}
	if aspect == process.Moves && from != "" {
		r.shift(aspect, things, from, []string{""})
	}
	return i
}

// shift states a change or a move. What a thing is turned into is also made.
func (r reader) shift(aspect process.Aspect, things []string, from string, goals []string) {
	to := strings.Join(goals, " and ")
	for _, goal := range goals {
		if goal == "" && from == "" || goal == "" && len(goals) > 1 {
			return
		}
	}
	if goals == nil || from == to {
		return
	}
	if things == nil || len(things) == 1 && things[0] == "" { // "a change from solid to liquid" names only the ends
		if aspect == process.Moves || from == "" {
			return
		}
		things, from = []string{from}, ""
	}
	for _, thing := range things {
		r.add(process.Statement{Aspect: aspect, Thing: thing, From: from, To: to, Sign: 1})
	}
	if aspect == process.Changes {
		r.state(process.Makes, 1, goals...)
	}
}

// meaning reads what a process is said to be: "the process by which ...", "the conversion of ...", "when ...".
func (r reader) meaning(i int) {
	const mostAdjectives = 3
	if r.is(i, "when") {
		r.clause(i)
		return
	}
	i = r.past("amount", i)
	for at := i; at <= i+mostAdjectives && r.tagged(at, "ADJ", "NOUN", "VERB", "HYPH"); at++ {
		if r.nominal(at) {
			return
		}
		if !r.is(at, "process", "reaction", "reactions", "change", "method", "cycle", "mechanism", "way") {
			continue
		}
		switch next := at + 1; {
		case r.has("wherein", next):
			r.clause(r.past("wherein", next))
		case r.is(next, "that", "which") && (r.opensPredicate(r.pastFillers(next+1)) || r.has("changes", next+1)), r.is(next, "of") && r.tagged(next+1, "VBG"):
			r.predicates(next+1, nil)
		case r.is(next, "that", "of"):
			r.clause(next + 1)
		}
		return
	}
}

// nominal reads "movement of water from ... to ..." and its like, and reports whether one starts at the token.
func (r reader) nominal(i int) bool {
	switch {
	case r.is(r.past("change-from", i), "from") && r.has("change-from", i):
		r.ends(process.Changes, nil, r.past("change-from", i))
	case r.has("change-of", i):
		things, end := r.things(r.past("change-of", i))
		r.ends(process.Changes, things, end)
	case r.has("motion-of", i):
		things, end := r.things(r.past("motion-of", i))
		r.ends(process.Moves, things, end)
	case r.has("making-of", i):
		things, _ := r.objects(r.past("making-of", i))
		r.state(process.Makes, 1, things...)
	default:
		return false
	}
	return true
}
