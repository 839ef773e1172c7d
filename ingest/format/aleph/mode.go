// Package aleph reads learning problems in the file formats of Aleph and Progol: modes, settings and background
// in STEM.b, positive examples in STEM.f, and negative ones in STEM.n.
package aleph

import (
	"slices"

	"procreason/graph"
	"procreason/query/diag"
	"procreason/query/syntax"
)

// Role says what may stand at one argument of a mode.
type Role uint8

// The roles of an argument.
const (
	Input    Role = iota // +type: a variable that is already bound
	Output               // -type: any variable
	Constant             // #type: a constant
	Fixed                // the constant that the mode itself holds
)

var roleSigns = map[string]Role{"+": Input, "-": Output, "#": Constant}

// Argument is one argument of a mode.
type Argument struct {
	Role Role
	Type string
	// Value is the constant of a Fixed argument.
	Value graph.Term
}

// IsVariable reports whether a rule has a variable at this argument.
func (a Argument) IsVariable() bool { return a.Role == Input || a.Role == Output }

// AllAnswers is the recall that a mode spells *.
const AllAnswers = 0

// mostArguments is the most that a mode may have.
const mostArguments = 32

// Mode says how a predicate may be used in a rule.
type Mode struct {
	Name string
	Args []Argument
	// Recall is the most answers that one call adds to a bottom clause.
	Recall int
	// Sign is set if the predicate is a comparison, to the language's sign for it.
	Sign string
	diag.Position
}

// Key returns the mode's predicate.
func (m Mode) Key() graph.Key { return graph.Key{Name: m.Name, Arity: len(m.Args)} }

// Bias says which rules may be learned.
type Bias struct {
	// File is the name of the file that declares it.
	File        string
	Heads, Body []Mode
	// Determinations lists, for a head's predicate, those that its rules may use.
	Determinations map[graph.Key][]graph.Key
}

// BodyFor returns the body modes for a head: those that its determinations name, or all if it has none.
func (b Bias) BodyFor(head graph.Key) []Mode {
	allowed := b.Determinations[head]
	return slices.DeleteFunc(slices.Clone(b.Body), func(m Mode) bool { return allowed != nil && !slices.Contains(allowed, m.Key()) })
}

// HeadFor returns the head mode that all the examples fit. An example with no name is taken to be of the first.
func (b Bias) HeadFor(examples []Example) (Mode, error) {
	if len(b.Heads) == 0 {
		return Mode{}, diag.At(b.File, 0, "there is no modeh declaration").WithHint("say what to learn, as in :- modeh(1, grandparent(+person, -person)).")
	}
	head := b.Heads[0]
	for i, e := range examples {
		fits := slices.IndexFunc(b.Heads, e.fits)
		switch {
		case fits < 0:
			return head, diag.At(e.File, e.Line, "%s fits no modeh declaration", e).WithHint("the one at %s is for %s", head.Position, head.Key())
		case i == 0:
			head = b.Heads[fits]
		case !head.sameShape(b.Heads[fits]):
			return head, diag.At(e.File, e.Line, "%s fits another modeh declaration than the examples before it", e).
				WithHint("learn one predicate, with one head mode, at a time")
		}
	}
	return head, nil
}

// sameShape reports whether two modes differ at most in their constants.
func (m Mode) sameShape(other Mode) bool {
	return m.Name == other.Name && slices.EqualFunc(m.Args, other.Args, func(a, b Argument) bool {
		return a == b || !a.IsVariable() && !b.IsVariable()
	})
}

// readMode reads the arguments of modeh or modeb.
func readMode(source *syntax.Source, directive *syntax.Term) (Mode, error) {
	if len(directive.Args) != 2 {
		return Mode{}, source.Errorf(directive.Span, "%s needs a recall and a goal", directive.Name).WithHint("write %s(*, parent(+person, -person))", directive.Name)
	}
	recall, goal := &directive.Args[0], &directive.Args[1]
	m := Mode{Name: goal.Name, Position: source.Position(directive.Start)}
	m.Column = 0
	value, _ := recall.Ground()
	if n, ok := value.Int(); ok && n > 0 {
		m.Recall = int(n)
	} else if value != graph.Atom("*") {
		return m, source.Errorf(recall.Span, "a recall is a number from 1, or *")
	}
	switch {
	case goal.Is("not", 1) || goal.Is(`\+`, 1):
		return m, source.Errorf(goal.Span, "a mode cannot be negated").
			WithHint(`give the negation a name in the background, as in childless(P) :- person(P), \+ parent(P, _).`)
	case goal.Kind != syntax.Compound || len(goal.Args) > mostArguments || goal.Name == "," || goal.Name == ";":
		return m, source.Errorf(goal.Span, "a mode is one predicate with 1 to %d arguments", mostArguments).WithHint("write one such as parent(+person, -person)")
	}
	for i := range goal.Args {
		arg, err := readArgument(source, &goal.Args[i])
		if err != nil {
			return m, err
		}
		m.Args = append(m.Args, arg)
	}
	if len(m.Args) == 2 {
		m.Sign = signs[m.Name]
	}
	return m, nil
}

func readArgument(source *syntax.Source, t *syntax.Term) (Argument, error) {
	if role, signed := roleSigns[t.Name]; signed && t.Is(t.Name, 1) && t.Args[0].IsAtom() {
		return Argument{Role: role, Type: t.Args[0].Name}, nil
	}
	if value, ok := t.Ground(); ok && !holdsRole(t) {
		return Argument{Role: Fixed, Value: value}, nil
	}
	return Argument{}, source.Errorf(t.Span, "a mode's argument is +type, -type, #type or a constant").
		WithHint("terms and lists are plain constants here, so a mode cannot reach inside one")
}

func holdsRole(t *syntax.Term) bool {
	_, signed := roleSigns[t.Name]
	return signed && t.Is(t.Name, 1) || slices.ContainsFunc(t.Args, func(arg syntax.Term) bool { return holdsRole(&arg) })
}
