// Package proof explains why a fact holds, or why not. It works after the fact, by asking the rules again with the
// answer filled in, so a query that wants no proof pays nothing.
package proof

import (
	"encoding/json"

	"procreason/graph"
	"procreason/query/diag"
)

// Kind says how a node stands.
type Kind string

// The kinds of node that hold.
const (
	Fact      Kind = "fact"      // stated at Origins
	Derived   Kind = "rule"      // follows from Premises by Rule
	Aggregate Kind = "aggregate" // computed from Contributions by Rule
	Primitive Kind = "primitive" // computed in Go
	Absent    Kind = "absent"    // a negated goal that has no solution
	Test      Kind = "test"      // a comparison or a sum
	Answer    Kind = "answer"    // a goal of several parts, which are its Premises
)

// The kinds of node that fail.
const (
	Missing Kind = "missing" // a goal with no solution; Premises holds an Attempt for each rule
	Attempt Kind = "attempt" // the furthest that Rule, or an alternative in brackets, got: Premises holds the goals that held, then the one that failed
	Blocked Kind = "blocked" // a negated goal that has the solution in Premises
	False   Kind = "false"   // a test that fails
)

// Node is one step of an explanation.
type Node struct {
	Kind Kind `json:"kind"`
	// Goal is the goal in the language's spelling, with the values that it had.
	Goal string `json:"goal,omitempty"`
	// Predicate and Args are set for a fact that holds.
	Predicate string `json:"predicate,omitempty"`
	Args      Terms  `json:"args,omitempty"`

	Rule          *Rule          `json:"rule,omitempty"`
	Origins       []Origin       `json:"origins,omitempty"`
	Explanation   []string       `json:"explanation,omitempty"`
	Premises      []*Node        `json:"premises,omitempty"`
	Contributions []Contribution `json:"contributions,omitempty"`
	// Omitted counts the contributions left out, or the other ways in which an attempt got as far.
	Omitted int `json:"omitted,omitempty"`
	// Cut is set if the explanation goes no further because of its size, and Repeated if it is given elsewhere.
	Cut      bool `json:"cut,omitempty"`
	Repeated bool `json:"repeated,omitempty"`
	// Folded is set in an abridged proof where the steps below are not shown.
	Folded bool `json:"folded,omitempty"`
}

// Holds reports whether the node explains a success.
func (n *Node) Holds() bool {
	return n.Kind != Missing && n.Kind != Attempt && n.Kind != Blocked && n.Kind != False
}

// Rule is a rule as it was written.
type Rule struct {
	diag.Position
	Text    string `json:"text"`
	Comment string `json:"comment,omitempty"`
}

// Origin is where a fact was read. Line is 0 if it is not known.
type Origin struct {
	Source string `json:"source"`
	Line   int    `json:"line,omitempty"`
}

// Contribution is one binding that an aggregate ranged over. They come with the most telling first.
type Contribution struct {
	// Values holds what the binding gave to each aggregate of the head.
	Values   Terms   `json:"values"`
	Premises []*Node `json:"premises"`
}

// Terms are written to JSON as numbers and unquoted texts.
type Terms []graph.Term

// MarshalJSON implements json.Marshaler.
func (terms Terms) MarshalJSON() ([]byte, error) {
	items := make([]json.RawMessage, len(terms))
	for i, t := range terms {
		if x, ok := t.Float(); ok && x-x == 0 {
			items[i] = json.RawMessage(t.Text)
		} else {
			items[i], _ = json.Marshal(t.Text) // a string always can be
		}
	}
	return json.Marshal(items)
}

// Tree returns a copy that is fit to print: a step that is used several times is explained only at the first.
func (n *Node) Tree() *Node { return n.tree(map[*Node]bool{}) }

func (n *Node) tree(seen map[*Node]bool) *Node {
	c := *n
	c.Premises, c.Contributions = nil, nil
	if c.Repeated = n.Repeated || seen[n] && len(n.Premises)+len(n.Contributions) > 0; c.Repeated {
		c.Omitted = 0
		return &c
	}
	seen[n] = true
	trees := func(nodes []*Node) (copies []*Node) {
		for _, node := range nodes {
			copies = append(copies, node.tree(seen))
		}
		return copies
	}
	c.Premises = trees(n.Premises)
	for _, part := range n.Contributions {
		c.Contributions = append(c.Contributions, Contribution{part.Values, trees(part.Premises)})
	}
	return &c
}
