// Package verbnet reads VerbNet's XML (versions 3.3 and 3.4) into a compact pack, and looks verbs up in it.
// Roles and predicates are in lower case with underscores (co_patient); verbs have spaces (take off).
package verbnet

import (
	"slices"
	"strings"
)

// Class is a class or subclass of verbs. Callers must not change it.
type Class struct {
	ID      string   `json:"id"`
	Members []Member `json:"members,omitempty"`
	// Roles includes the inherited roles. Frames holds only the class's own; see AllFrames.
	Roles  []Role   `json:"roles,omitempty"`
	Frames []*Frame `json:"frames,omitempty"`
	Parent *Class   `json:"-"`
}

// Member is a verb of a class, with the keys of its WordNet senses in that class.
type Member struct {
	Verb   string   `json:"verb"`
	Senses []string `json:"senses,omitempty"`
}

// Role is a thematic role and what may fill it.
type Role struct {
	Name        string      `json:"name"`
	Restriction Restriction `json:"needs,omitzero"`
}

// Restriction is a type that is required or forbidden or, if Type is empty, a group of restrictions.
// The zero value allows anything.
type Restriction struct {
	Type      string        `json:"type,omitempty"`
	Forbidden bool          `json:"not,omitempty"`
	Group     []Restriction `json:"group,omitempty"`
	// Either says that one restriction of the group is enough.
	Either bool `json:"or,omitempty"`
}

// Frame is a VerbNet frame: a way to use a class's verbs, and what the verb then means. Outside this package a plain
// "frame" is a sentence about a process.
type Frame struct {
	// ID is the defining class's ID, "#" and the frame's number in that class.
	ID string `json:"id"`
	// Pattern is VerbNet's description, such as "NP V NP PP.destination".
	Pattern    string      `json:"pattern"`
	Syntax     []Element   `json:"syntax"`
	Predicates []Predicate `json:"predicates,omitempty"`
}

// Category is the kind of an Element, by its XML name.
type Category string

// The categories that say more than their name. Others are ADJ and ADV.
const (
	NounPhrase  Category = "NP"
	Verb        Category = "VERB"
	Preposition Category = "PREP"
	Literal     Category = "LEX"
)

// Element is one part of a frame's syntax.
type Element struct {
	Category Category `json:"is"`
	// Role belongs to a phrase. Words are the choices for a preposition or a literal.
	Role  string   `json:"role,omitempty"`
	Words []string `json:"words,omitempty"`
	// Restriction limits a phrase's form (+that_comp) or a preposition's kind (+loc).
	Restriction Restriction `json:"needs,omitzero"`
}

// Phase is the part of an event at which a predicate holds.
type Phase string

// The phases. What is said of the event as a whole holds During it.
const (
	Start  Phase = "start"
	During Phase = "during"
	End    Phase = "end"
	Result Phase = "result"
)

// Predicate is one statement of a frame's meaning.
type Predicate struct {
	Name    string `json:"name"`
	Phase   Phase  `json:"phase"`
	Negated bool   `json:"not,omitempty"`
	// Args names roles and constants. A role that ends in _i or _j is one of two parts of a plural.
	Args []string `json:"args,omitempty"`
}

// Number returns a class's ID without its verb: 22.1-2 for mix-22.1-2.
func Number(id string) string { return id[max(0, strings.IndexAny(id, "0123456789")):] }

// Top returns the class at the top of a subclass's tree.
func (c *Class) Top() *Class {
	for c.Parent != nil {
		c = c.Parent
	}
	return c
}

// AllFrames returns the class's own frames, then the inherited ones.
func (c *Class) AllFrames() []*Frame {
	var frames []*Frame
	for ; c != nil; c = c.Parent {
		frames = append(frames, c.Frames...)
	}
	return frames
}

// Role returns the role with a name.
func (c *Class) Role(name string) (Role, bool) {
	if i := slices.IndexFunc(c.Roles, func(r Role) bool { return r.Name == name }); i >= 0 {
		return c.Roles[i], true
	}
	return Role{}, false
}

// Senses returns the keys of the WordNet senses in which a verb is a member.
func (c *Class) Senses(verb string) []string {
	var keys []string
	for _, m := range c.Members {
		if m.Verb == verb {
			keys = append(keys, m.Senses...)
		}
	}
	return keys
}

// IsZero reports whether the restriction allows anything.
func (r Restriction) IsZero() bool { return r.Type == "" && len(r.Group) == 0 }

// Allows reports whether something meets the restriction, given a test for each type.
func (r Restriction) Allows(is func(typeName string) bool) bool {
	if r.Type != "" {
		return is(r.Type) != r.Forbidden
	}
	for _, part := range r.Group {
		if part.Allows(is) == r.Either {
			return r.Either
		}
	}
	return !r.Either
}

// String spells the restriction as "+animate | (+location & -region)".
func (r Restriction) String() string {
	switch {
	case r.Forbidden:
		return "-" + r.Type
	case r.Type != "":
		return "+" + r.Type
	}
	parts := make([]string, len(r.Group))
	for i, part := range r.Group {
		if parts[i] = part.String(); part.Type == "" {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	if r.Either {
		return strings.Join(parts, " | ")
	}
	return strings.Join(parts, " & ")
}

// String spells the element as "patient", "V", "{with|to}" or "topic<+that_comp>".
func (e Element) String() string {
	text := string(e.Category)
	switch {
	case e.Category == Verb:
		text = "V"
	case e.Role != "":
		text = e.Role
	case len(e.Words) > 0:
		text = "{" + strings.Join(e.Words, "|") + "}"
	}
	if !e.Restriction.IsZero() {
		text += "<" + e.Restriction.String() + ">"
	}
	return text
}

// String spells the predicate as "start: not exist(product)".
func (p Predicate) String() string {
	name := p.Name
	if p.Negated {
		name = "not " + name
	}
	return string(p.Phase) + ": " + name + "(" + strings.Join(p.Args, ", ") + ")"
}
