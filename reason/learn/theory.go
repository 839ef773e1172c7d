package learn

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"procreason/graph"
	"procreason/query/syntax"
)

// Rule is a learned clause, spelled in the language.
type Rule struct {
	// Head names its variables A, B and so on, in order.
	Head string
	Body []string
	// Label holds the head's constants.
	Label []graph.Term
	// Covers holds the index of each example for which the body holds, whatever its label.
	Covers *bitset.BitSet
	// Positives and Negatives count the examples learned from that the rule covers, whether or not other rules do.
	Positives, Negatives int
	// Generality is the estimated share of all instances that the rule covers. It is set only when learning from positives alone.
	Generality float64
	Score      float64
}

func (r Rule) String() string { return r.Head + " :- " + strings.Join(r.Body, ", ") + "." }

// Precision returns the share of positives among the examples that the rule covers.
func (r Rule) Precision() float64 { return float64(r.Positives) / float64(r.Positives+r.Negatives) }

// Theory is the result of learning.
type Theory struct {
	Target graph.Key
	Rules  []Rule
	// Positives and Negatives count the examples learned from, and Covered and Wrong those of each that the rules derive.
	Positives, Negatives, Covered, Wrong int
	PositiveOnly                         bool
	// TimedOut is set if the time limit ended the search.
	TimedOut bool
	// WhyEmpty says what stood in the way, if there is no rule.
	WhyEmpty string
}

func (c *covering) theory(timedOut bool) *Theory {
	t := &Theory{Target: c.head.Key(), PositiveOnly: c.PositiveOnly, TimedOut: timedOut}
	for _, rule := range c.rules {
		if rule.body.uses(c.target) {
			rule.covered = c.derive(c.rules, []clause{rule}, rule.label)
		}
		t.Rules = append(t.Rules, c.describe(rule, c.taskFor(rule.label, rule.label.positives.Intersection(c.training))))
	}
	negatives, wrong := new(bitset.BitSet), new(bitset.BitSet)
	for _, l := range c.examples.labels {
		entailed := c.entailed(c.rules, l).Intersection(c.training)
		t.Covered += int(entailed.IntersectionCardinality(l.positives))
		negatives.InPlaceUnion(l.negatives)
		wrong.InPlaceUnion(entailed.Intersection(l.negatives))
	}
	t.Positives, t.Negatives, t.Wrong = int(c.total), int(negatives.IntersectionCardinality(c.training)), int(wrong.Count())
	if len(t.Rules) == 0 {
		t.WhyEmpty = c.whyEmpty(timedOut)
	}
	return t
}

func (s *session) describe(c clause, t task) Rule {
	r := s.spell(c, s.head.Name, s.head.Name)
	n := t.count(c.covered, len(c.body))
	r.Covers, r.Score = s.examples.all().Intersection(c.covered), t.score(n)
	r.Positives, r.Negatives = n.positives, int(c.label.negatives.Intersection(s.training).IntersectionCardinality(c.covered))
	if p, ok := t.objective.(posterior); ok {
		r.Generality = p.generality(n)
	}
	return r
}

// spell writes a clause with the given names for its head, and for the target where it stands in the body.
func (s *session) spell(c clause, head, target string) Rule {
	b := s.withGuards(c.body).and(nil, s.heads)
	occurrences := map[int]int{}
	for _, l := range b {
		for _, a := range l.args {
			occurrences[a.variable]++
		}
	}
	names := map[int]string{}
	name := func(v int) string {
		if v >= s.heads && occurrences[v] == 1 {
			return "_"
		}
		if names[v] == "" {
			names[v] = variableName(len(names))
		}
		return names[v]
	}
	r := Rule{Head: syntax.SpellCall(head, headArguments(s.Learner, c.label, name, syntax.Spell)), Label: c.label.constants}
	if s.problem.Guard != "" {
		args := make([]string, s.heads)
		for v := range args {
			args[v] = name(v)
		}
		r.Body = append(r.Body, syntax.SpellCall(s.problem.Guard, args))
	}
	for _, l := range b {
		args := make([]string, len(l.args))
		for i, a := range l.args {
			if a.variable == noVariable {
				args[i] = syntax.Spell(s.background.term(a.value))
			} else {
				args[i] = name(a.variable)
			}
		}
		switch {
		case l.mode.comparison != nil:
			r.Body = append(r.Body, args[0]+" "+l.mode.comparison.sign+" "+args[1])
		case l.mode.relation == s.target:
			r.Body = append(r.Body, syntax.SpellCall(target, args))
		default:
			r.Body = append(r.Body, syntax.SpellCall(l.mode.Name, args))
		}
	}
	return r
}

func variableName(n int) string {
	const letters = 26
	if n < letters {
		return string(rune('A' + n))
	}
	return "V" + strconv.Itoa(n)
}

// Text returns the theory as a rule file that starts with some directives.
func (t *Theory) Text(directives ...string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%% Learned rules for %s/%d.\n", syntax.Spell(graph.Atom(t.Target.Name)), t.Target.Arity)
	fmt.Fprintf(&b, "%% Together they cover %d of %d positives", t.Covered, t.Positives)
	if t.Negatives > 0 {
		fmt.Fprintf(&b, " and %d of %d negatives", t.Wrong, t.Negatives)
	}
	b.WriteString(".\n")
	if t.TimedOut {
		b.WriteString("% The time limit ended the search: these are the best rules found until then.\n")
	}
	if len(directives) > 0 {
		b.WriteString("\n" + strings.Join(directives, "\n") + "\n")
	}
	for _, r := range t.Rules {
		fmt.Fprintf(&b, "\n%% positives %d", r.Positives)
		if t.Negatives > 0 {
			fmt.Fprintf(&b, ", negatives %d, precision %.2f", r.Negatives, r.Precision())
		}
		if t.PositiveOnly {
			fmt.Fprintf(&b, ", generality %.4f, score %.2f", r.Generality, r.Score)
		}
		fmt.Fprintf(&b, "\n%s\n", r)
	}
	return b.String()
}
