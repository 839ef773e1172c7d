package events

import (
	"slices"
	"strings"

	"procreason/ingest/english/memo"
	"procreason/ingest/knowledge/verbnet"
)

// shape is a VerbNet frame restated as the slots that a dependency parse offers.
type shape struct {
	frame  *verbnet.Frame
	places []place
	// words must depend on the verb: together, there.
	words       []string
	needsAdverb bool
	// moves says that the frame tells of a motion.
	moves bool
}

// place is a role and the slot that it expects.
type place struct {
	role     string
	function function
	// markers are the prepositions allowed; named says that the frame lists them, and not just their kind.
	markers     []string
	named       bool
	plural      bool
	restriction verbnet.Restriction
}

var shapeLists memo.Table[[]shape]

func shapesOf(class *verbnet.Class) []shape {
	return shapeLists.Get(class.ID, func(string) []shape { return restateFrames(class) })
}

func restateFrames(class *verbnet.Class) []shape {
	var shapes []shape
	for _, frame := range class.AllFrames() {
		if s, ok := restate(class, frame); ok {
			shapes = append(shapes, s)
		}
	}
	return shapes
}

// restate fails for a frame with inverted or possessive syntax, whose plain form the class has too.
func restate(class *verbnet.Class, frame *verbnet.Frame) (shape, bool) {
	s := shape{frame: frame}
	s.moves = slices.ContainsFunc(frame.Predicates, func(p verbnet.Predicate) bool { return p.Name == "motion" })
	afterVerb := false
	var next place
	for i, e := range frame.Syntax {
		beforePhrase := i+1 < len(frame.Syntax) && frame.Syntax[i+1].Role != ""
		switch {
		case e.Category == verbnet.Verb:
			afterVerb = true
		case !afterVerb && (e.Category == verbnet.Preposition || len(s.places) > 0):
			return s, false
		case e.Category == verbnet.Preposition || e.Category == verbnet.Literal && afterVerb && beforePhrase:
			next = place{function: oblique, markers: prepositions(e), named: len(e.Words) > 0}
		case e.Category == verbnet.Literal:
			s.words = append(s.words, e.Words...)
		case e.Role == "":
			s.needsAdverb = true
		default:
			isSubject := !afterVerb || len(s.places) == 0 && slices.Contains(s.words, "there")
			p := next.filledBy(e, class, isSubject)
			if p.function == complement && len(s.places) == 1 && s.places[0].role == "agent" {
				p.function = object // what an agent makes is a result too, but describes nothing
			}
			s.places, next = append(s.places, p), place{}
		}
	}
	return s, true
}

func (p place) filledBy(e verbnet.Element, class *verbnet.Class, isSubject bool) place {
	role, _ := class.Role(e.Role)
	form := e.Restriction.String()
	p.role, p.restriction, p.plural = e.Role, role.Restriction, strings.Contains(form, "+plural")
	if (p.role == "topic" || p.role == "predicate") && p.restriction.IsZero() {
		p.restriction = verbnet.Restriction{Type: "abstract"} // or plants would absorb water as pupils do facts
	}
	requires := func(parts ...string) bool {
		return strings.HasPrefix(form, "+") && slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(form, part) })
	}
	switch {
	case isSubject:
		p.function = subject
	case requires("_ing"):
		p.function = gerund
	case requires("_inf", "to_be"):
		p.function = infinitive
	case requires("_comp", "_extract", "quotation", "+sentential"):
		p.function = finite
	case requires("adv_loc"):
		p.function, p.markers = oblique, []string{""}
	case p.function == oblique:
	case p.role == "result" || p.role == "attribute" || requires("small_clause", "np_ppart"):
		p.function = complement
	default:
		p.function = object
	}
	return p
}

const (
	locations = "in,on,at,inside,under,over,near,above,below,behind,beside,between,around,within,outside,among,upon,against,beneath,throughout,into,onto,"
	sources   = "from,out of,off,off of,out,"
	goals     = "to,into,onto,toward,towards,"
	routes    = "through,across,along,around,over,past,up,down,"
)

// prepositionKinds lists the words of each kind that VerbNet names. The last, empty word stands for "here" and "there".
var prepositionKinds = map[string]string{
	"loc": locations, "src": sources + "away from", "dest": goals, "dest_dir": goals + "for,at", "dest_conf": "into,onto",
	"dir": routes + goals, "path": routes + sources + goals, "spatial": locations + routes + sources + goals,
}

// prepositions returns the words that an element allows. A frame that allows none in particular allows any spatial one.
func prepositions(e verbnet.Element) []string {
	if len(e.Words) > 0 {
		return e.Words
	}
	kinds := append([]verbnet.Restriction{e.Restriction}, e.Restriction.Group...)
	var allowed, forbidden []string
	for _, kind := range kinds {
		if words, ok := prepositionKinds[kind.Type]; ok && kind.Forbidden {
			forbidden = append(forbidden, strings.Split(words, ",")...)
		} else if ok {
			allowed = append(allowed, strings.Split(words, ",")...)
		}
	}
	if allowed == nil {
		allowed = strings.Split(prepositionKinds["spatial"], ",")
	}
	return slices.DeleteFunc(allowed, func(word string) bool { return slices.Contains(forbidden, word) })
}
