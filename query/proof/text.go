package proof

import (
	"fmt"
	"strings"

	"procreason/query/diag"
	"procreason/query/syntax"
)

// String writes the explanation as an outline: each goal, why it stands, and below it what it rests on.
func (n *Node) String() string {
	var o outline
	o.node(n.Tree(), 0)
	return o.String()
}

type outline struct{ strings.Builder }

func (o *outline) line(depth int, text string) {
	o.WriteString(strings.Repeat("  ", depth) + text + "\n")
}

func (o *outline) node(n *Node, depth int) {
	o.line(depth, n.headline())
	for _, text := range n.Explanation {
		o.line(depth+1, text)
	}
	for _, premise := range n.Premises {
		o.node(premise, depth+1)
	}
	for _, c := range n.Contributions {
		values := make([]string, len(c.Values))
		for i, v := range c.Values {
			values[i] = syntax.Spell(v)
		}
		o.line(depth+1, "with "+strings.Join(values, ", ")+" from")
		for _, premise := range c.Premises {
			o.node(premise, depth+2)
		}
	}
	switch {
	case n.Omitted > 0 && n.Kind == Attempt:
		o.line(depth+1, "... other values fail at the same goal")
	case n.Omitted > 0:
		o.line(depth+1, fmt.Sprintf("... and %d more", n.Omitted))
	case n.Cut:
		o.line(depth+1, "... cut here: ask about this goal to see the rest")
	}
}

func (n *Node) headline() string {
	if n.Kind == Attempt && n.Rule == nil {
		return "tried one alternative"
	} else if n.Kind == Attempt {
		return "tried the rule at " + n.Rule.String() + n.Rule.aside()
	}
	if reason := n.Reason(); n.Folded {
		return n.Goal + "  % " + reason + " [+]"
	} else if reason != "" {
		return n.Goal + "  % " + reason
	}
	return n.Goal
}

// Reason says in a few words why the node stands.
func (n *Node) Reason() string {
	switch {
	case n.Repeated:
		return "see above"
	case n.Kind == Fact:
		places := make([]string, len(n.Origins))
		for i, origin := range n.Origins {
			places[i] = diag.Position{File: origin.Source, Line: origin.Line}.String()
		}
		return "fact from " + strings.Join(places, " and ")
	case n.Rule != nil:
		return "by the rule at " + n.Rule.String() + n.Rule.aside()
	}
	return map[Kind]string{
		Derived: "holds", Primitive: "computed", Absent: "nothing says otherwise",
		Missing: "does not hold", False: "is false", Blocked: "fails, because of",
	}[n.Kind]
}

// aside returns the first sentence of the rule's comment.
func (r *Rule) aside() string {
	if first, _, _ := strings.Cut(r.Comment, ". "); first != "" {
		return ": " + strings.TrimSuffix(first, ".")
	}
	return ""
}
