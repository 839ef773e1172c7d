package structure

import (
	"slices"
	"strings"

	"procreason/ingest/process"
)

// pastOtherName skips "(or boiling)" and ", also called boiling,".
func (r reader) pastOtherName(i int) int {
	if r.is(i, ",") && r.is(i+1, "or", "also") {
		if n := slices.Index(r.words[i+1:], ","); n > 0 && n <= longestThing {
			return i + n + 2
		}
	}
	return r.pastAside(i)
}

// asVerb reads "Water vapor condenses into droplets", where the verb is the name.
func (r reader) asVerb(verb int) {
	start := verb
	for start > 0 && !r.startsClause(start) && !r.is(start-1, ",") {
		start--
	}
	if subjects, end := r.upTo(verb).things(start); end == verb && r.is(verb+1, "into") && !r.is(0, "if") {
		r.ends(process.Changes, subjects, verb+1)
	}
}

// asSubject reads what follows the name at the start of a clause.
func (r reader) asSubject(i int) {
	if r.is(i, "can", "ca", "does", "will") && r.is(i+1, "not", "n't", "n’t") && r.is(r.past("occurs", i+2), "without") {
		things, _ := r.objects(r.past("occurs", i+2) + 1)
		r.state(process.Needs, 1, things...)
	}
	i = r.pastFillers(i)
	after := r.pastFillers(r.past("occurs", i))
	switch {
	case r.pace(i) || r.pace(after):
	case r.has("kind-of", i):
		general, end := r.thing(r.past("kind-of", i))
		if general != "" {
			r.found.KindOf = append(r.found.KindOf, general)
		}
		if r.has("wherein", end) {
			r.clause(r.past("wherein", end))
		}
	case r.has("occurs", i) && r.is(after, "when", "whenever", "as"):
		r.clause(after + 1)
	case r.has("occurs", i) && r.is(after, "a", "an", "the"):
		r.meaning(after)
		// "Melting is a physical change."
		if _, end := r.thing(after); r.is(i, "is") && r.is(end-1, "change", "reaction") && r.tagged(end-2, "ADJ") && (r.endsClause(end) || r.has("wherein", end) || r.is(end, "that")) {
			r.found.KindOf = append(r.found.KindOf, r.phrase(end-2, end))
		}
	case r.opensPredicate(i):
		r.predicates(i, nil)
	}
}

// pace reads "faster at high temperatures" or "is slowed by salt", and reports whether that starts at the token.
func (r reader) pace(i int) bool {
	for _, way := range []struct {
		list string
		sign int
	}{{"faster", 1}, {"slower", -1}} {
		if end := r.past(way.list, i); end > i && r.has("factor", end) {
			r.factors(end+1, way.sign)
			return true
		}
	}
	return false
}

// factors states what speeds or slows the process. What is slower with less heat is faster with heat.
func (r reader) factors(i, sign int) {
	things, _ := r.objects(r.pastAmount(i, &sign))
	r.state(process.Rate, sign, things...)
}

func (r reader) pastAmount(i int, sign *int) int {
	if r.is(i, "a") && (r.has("less", i+1) || r.has("more", i+1)) && !r.has("less", i) {
		i++
	}
	if r.has("less", i) {
		*sign = -*sign
		return r.past("less", i)
	}
	return r.past("more", i)
}

// afterOf reads "the products of ... are" and "the rate of ... increases with".
func (r reader) afterOf(of, i int) {
	if r.is(of-1, "rate", "speed") && r.is(of-2, "the") && r.startsClause(of-2) {
		_ = r.pace(i) || r.pace(r.past("occurs", i))
	}
	if !r.is(i, "is", "are", "include") {
		return
	}
	things, _ := r.objects(i + 1)
	if r.before("products", of) < of {
		r.state(process.Makes, 1, things...)
	} else if r.before("inputs", of) < of {
		r.state(process.Needs, 1, things...)
	}
}

// contrast reads the second half of "Wind speeds up evaporation, while humid air slows it down".
func (r reader) contrast(i int) {
	if len(r.found.Statements) == 0 || r.found.Statements[0].Aspect != process.Rate || !r.is(i, ",") {
		return
	}
	sign := 1
	from := r.pastAmount(i+2, &sign)
	if it := slices.Index(r.words[i:], "it") + i; it > from {
		things, end := r.upTo(it - 1).things(from)
		if end == it-1 && r.has("slows", end) {
			r.state(process.Rate, -sign, things...)
		} else if end == it-1 && r.has("speeds", end) {
			r.state(process.Rate, sign, things...)
		}
	}
}

// asObject reads what stands before a name that ends its clause.
func (r reader) asObject(name int) {
	start := name
	for start > 0 && !r.startsClause(start) {
		start--
	}
	if start == name || slices.ContainsFunc(r.words[start:name], func(w string) bool { return wordings()[opening{"doubt", w}] != nil }) {
		return
	}
	for _, tie := range []struct {
		list   string
		aspect process.Aspect
		sign   int
	}{
		{"needed-for", process.Needs, 1}, {"brings-about", process.Law, 1}, {"made-by", process.Makes, 1}, {"effect-of", process.Causes, 1}, {"prevented-by", process.Causes, -1},
		{"speeds", process.Rate, 1}, {"slows", process.Rate, -1},
	} {
		verb, sign, from := r.before(tie.list, name), tie.sign, start
		if tie.aspect == process.Rate {
			from = r.pastAmount(start, &sign)
		}
		if things, end := r.upTo(verb).things(from); verb < name && things != nil && r.pastFillers(end) == verb {
			r.state(tie.aspect, sign, things...)
			return
		}
	}
	// "Yeast turns sugar into alcohol by fermentation." In "erosion in winter" and "stored in solution", "in" opens no process.
	byProcess := r.is(name-1, "in") && strings.Contains(r.s.Text, "process") || r.is(name-1, ",") && r.has("own-setting", name)
	if (r.has("setting", name-1) && !r.is(name-1, "in") || byProcess) && !slices.ContainsFunc(r.words[start+1:name], func(w string) bool { return wordings()[opening{"boundary", w}] != nil }) {
		r.upTo(name - 1).clause(start)
	}
}
