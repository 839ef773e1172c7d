package verbnet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

type xmlPredicate struct {
	Name string    `xml:"value,attr"`
	Bool string    `xml:"bool,attr"`
	Args []xmlNode `xml:"ARGS>ARG"`
}

// statement is a predicate with its event arguments as written: end(E) in 3.3, e2 or ë3 in 3.4.
type statement struct {
	Predicate
	events []string
}

// meaning gives the predicates of both versions one form: a name, a phase and the arguments that are not events.
func meaning(written []xmlPredicate, syntax []Element) []Predicate {
	statements := make([]statement, len(written))
	for i, p := range written {
		s := &statements[i]
		s.Name, s.Negated = identifier(p.Name), p.Bool == "!"
		for _, arg := range p.Args {
			if arg.Type == "Event" {
				s.events = append(s.events, strings.TrimSpace(arg.Value))
			} else {
				s.Args = append(s.Args, identifier(arg.Value))
			}
		}
	}
	timeline, same := timelineOf(statements), equalRoles(statements, syntax)
	var predicates []Predicate
	for _, s := range statements {
		p := s.Predicate
		p.Phase = timeline.phase(s.events)
		switch {
		case p.Name == "path_rel":
			p = pathState(p)
		case p.Name == "cause" && len(p.Args) == 0 && len(s.events) > 0:
			p.Args = doer(statements, s.events[0])
		}
		if p.Name == "equals" && len(p.Args) == 2 && (same[p.Args[0]] != "" || same[p.Args[1]] != "") {
			continue // said by the renaming below
		}
		if len(p.Args) == 0 && len(s.events) > 1 {
			continue // only orders subevents, which the phases do
		}
		p.Args = slices.Clone(p.Args)
		for i, arg := range p.Args {
			p.Args[i] = cmp.Or(same[arg], arg)
		}
		if !slices.ContainsFunc(predicates, func(q Predicate) bool { return q.String() == p.String() }) {
			predicates = append(predicates, p)
		}
	}
	return predicates
}

// equalRoles maps each role that no phrase fills to the role that VerbNet says it equals. For "give", the source is the
// agent.
func equalRoles(statements []statement, syntax []Element) map[string]string {
	spoken := func(role string) bool {
		return slices.ContainsFunc(syntax, func(e Element) bool { return e.Role == role })
	}
	same := map[string]string{}
	for _, s := range statements {
		if s.Name != "equals" || s.Negated || len(s.Args) != 2 {
			continue
		}
		if a, b := s.Args[0], s.Args[1]; spoken(a) && !spoken(b) {
			same[b] = a
		} else if spoken(b) && !spoken(a) {
			same[a] = b
		}
	}
	return same
}

// doer returns who acts in a subevent, so that 3.4's cause(e2, e3) reads as 3.3's cause(Agent).
func doer(statements []statement, event string) []string {
	for _, s := range statements {
		if len(s.Args) > 0 && slices.Equal(s.events, []string{event}) {
			return s.Args[:1]
		}
	}
	return nil
}

// pathStates names, as 3.4 does, the state that each kind of path_rel in 3.3 describes.
var pathStates = map[string]struct {
	name        string
	holderFirst bool
}{
	"ch_of_loc": {"has_location", false}, "ch_of_state": {"has_state", false}, "ch_on_scale": {"has_value", false},
	"ch_of_poss": {"has_possession", true}, "tr_of_info": {"has_information", true},
}

// travellers are the roles that move along a path, likeliest first. path_rel has its two roles in either order.
var travellers = []string{"topic", "theme", "patient", "co_theme", "asset", "material", "experiencer", "attribute", "instrument", "agent"}

func pathState(p Predicate) Predicate {
	rank := func(role string) int {
		whole, _ := SplitPart(role)
		if i := slices.Index(travellers, whole); i >= 0 {
			return i
		}
		return len(travellers)
	}
	for i, arg := range p.Args {
		if state, ok := pathStates[arg]; ok && i >= 2 {
			p.Name, p.Args = state.name, slices.Clone(p.Args[:i])
			if travellerFirst := rank(p.Args[0]) < rank(p.Args[1]); travellerFirst == state.holderFirst {
				p.Args[0], p.Args[1] = p.Args[1], p.Args[0]
			}
			break
		}
	}
	return p
}

// SplitPart splits patient_i and patient_j into the role and the part's number, 1 or 2. A whole role has part 0.
func SplitPart(role string) (whole string, part int) {
	if whole, ok := strings.CutSuffix(role, "_i"); ok {
		return whole, 1
	}
	if whole, ok := strings.CutSuffix(role, "_j"); ok {
		return whole, 2
	}
	return role, 0
}

// timeline holds the numbers of the first and last subevents in which something happens.
// The states before them are the start, and those after them the end.
type timeline struct{ first, last int }

var actions = []string{"do", "motion", "transfer", "transfer_info"}

func timelineOf(statements []statement) timeline {
	var all, active []int
	for _, s := range statements {
		for i, event := range s.events {
			number, ok := subevent(event)
			if !ok {
				continue
			}
			all = append(all, number)
			if strings.HasPrefix(event, "ë") || i == 0 && s.Name == "cause" || slices.Contains(actions, s.Name) && !s.Negated {
				active = append(active, number)
			}
		}
	}
	switch {
	case len(all) == 0:
		return timeline{}
	case len(active) > 0:
		return timeline{slices.Min(active), slices.Max(active)}
	case slices.Min(all) == slices.Max(all):
		return timeline{all[0], all[0]}
	}
	return timeline{slices.Min(all) + 1, slices.Max(all) - 1}
}

// subevent returns the number of one of 3.4's subevents. The E0 and E1 of 3.3 are not steps in time, and have none.
func subevent(event string) (int, bool) {
	number, err := strconv.Atoi(strings.TrimLeft(event, "eë"))
	return number, err == nil
}

func (t timeline) phase(events []string) Phase {
	for _, event := range events {
		if name, _, ok := strings.Cut(strings.ToLower(event), "("); ok && slices.Contains([]Phase{Start, During, End, Result}, Phase(name)) {
			return Phase(name)
		}
	}
	if len(events) == 1 {
		if number, ok := subevent(events[0]); ok && number < t.first {
			return Start
		} else if ok && number > t.last {
			return End
		}
	}
	return During
}
