package runs

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
)

// Node returns the node of a run's case, such as 'base#12'.
func (r *Run) Node(c *Case) graph.Term { return graph.Atom(r.Name + "#" + strconv.Itoa(c.Number)) }

// CaseOf returns the case that a node stands for, or nil if it is none of this run's.
func (r *Run) CaseOf(node graph.Term) *Case {
	digits, ok := strings.CutPrefix(node.Text, r.Name+"#")
	if !ok {
		return nil
	}
	number, _ := strconv.Atoi(digits)
	return r.Case(number)
}

// Case returns the case with a number, or nil.
func (r *Run) Case(number int) *Case {
	if number < 1 || number > len(r.Cases) {
		return nil
	}
	return r.Cases[number-1]
}

func integer(n int) graph.Term { return graph.Int(int64(n)) }

func intOf(t graph.Term) int {
	n, _ := t.Int()
	return int(n)
}

// Facts returns the run as a source of its own.
func (r *Run) Facts() *graph.Batch {
	b, run := graph.NewBatch(SourcePrefix+r.Name), graph.Atom(r.Name)
	b.Add(vocab.Run, run, graph.Atom(string(r.Task)))
	setting := func(name string, values ...string) {
		for _, value := range values {
			if value != "" {
				b.Add(vocab.RunSetting, run, graph.Atom(name), graph.String(value))
			}
		}
	}
	setting("rules", r.Settings.Rules)
	setting("rules_text", r.Settings.RulesText)
	setting("roles", r.Settings.Roles)
	setting("source", r.Settings.Sources...)
	setting("only", r.Settings.Only...)
	for _, name := range slices.Sorted(maps.Keys(r.Rules)) {
		b.Add(vocab.RunRule, run, graph.Atom(name), graph.String(r.Rules[name]))
	}
	for _, u := range r.Units {
		b.Add(vocab.RunUnit, run, integer(u.Number), graph.String(u.File), integer(u.Line), graph.String(u.Text))
		for _, e := range u.Events {
			b.Add(vocab.RunEvent, run, integer(u.Number), graph.String(e.Verb), graph.String(e.Class), graph.String(e.Arguments))
		}
	}
	for _, c := range r.Cases {
		b.Add(vocab.RunCase, run, integer(c.Number), r.Node(c))
		c.store(b, r.Node(c))
	}
	return b
}

func (c *Case) store(b *graph.Batch, node graph.Term) {
	b.Add(vocab.CaseOrigin, node, graph.String(c.ID), graph.String(c.File), integer(c.Line))
	b.Add(vocab.CaseText, node, graph.String(c.Text))
	if c.Gold != "" {
		b.Add(vocab.CaseGold, node, graph.Atom(c.Gold))
	}
	if c.Predicted != "" {
		b.Add(vocab.CasePredicted, node, graph.Atom(c.Predicted), graph.Float(c.Confidence))
	}
	if c.Wrong {
		b.Add(vocab.CaseWrong, node)
	}
	if c.Unknown {
		b.Add(vocab.CaseUnknown, node)
	}
	for _, o := range c.Options {
		b.Add(vocab.CaseOption, node, graph.Atom(o.Label), graph.String(o.Text))
		if o.Score != nil {
			b.Add(vocab.CaseScore, node, graph.Atom(o.Label), graph.Float(*o.Score))
		}
	}
	for _, f := range c.Fillers {
		b.Add(vocab.CaseFiller, node, graph.Atom(f.Role), graph.String(f.Text))
	}
	for _, role := range c.Matches {
		b.Add(vocab.CaseMatch, node, graph.Atom(role))
	}
	if l := c.Link; l != nil {
		b.Add(vocab.CaseLink, node, integer(l.First), integer(l.Second), graph.Atom(l.Nucleus), graph.Atom(l.Head), graph.Atom(l.Rule))
	}
}

// Names lists the saved runs.
func Names(v *graph.Snapshot) []string {
	var names []string
	for _, task := range []Task{Answer, Label} {
		for fact := range Match(v, vocab.Run, 1, graph.Atom(string(task))) {
			names = append(names, fact[0].Text)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Match yields the stored facts that have a value in a column. The slice is reused.
func Match(v *graph.Snapshot, p *vocab.Predicate, column int, value graph.Term) iter.Seq[[]graph.Term] {
	return func(yield func([]graph.Term) bool) {
		relation := v.Relation(graph.KeyOf(p))
		id, ok := v.Lookup(value)
		if relation == nil || !ok {
			return
		}
		fact := make([]graph.Term, len(p.Args))
		for tuple := range slices.Chunk(relation.Match(column, id), len(fact)) {
			for i, id := range tuple {
				fact[i] = v.Term(id)
			}
			if !yield(fact) {
				return
			}
		}
	}
}

// Load reads a run back, without its causes.
func Load(v *graph.Snapshot, name string) (*Run, error) {
	r, run := &Run{Name: name, Rules: map[string]string{}}, graph.Atom(name)
	for fact := range Match(v, vocab.Run, 0, run) {
		r.Task = Task(fact[1].Text)
	}
	if r.Task == "" {
		saved := cmp.Or(strings.Join(Names(v), ", "), "none; answer --save NAME and label --save NAME make one")
		return nil, fmt.Errorf("no run is called %q (saved runs: %s)", name, saved)
	}
	for fact := range Match(v, vocab.RunSetting, 0, run) {
		r.Settings.set(fact[1].Text, fact[2].Text)
	}
	for fact := range Match(v, vocab.RunRule, 0, run) {
		r.Rules[fact[1].Text] = fact[2].Text
	}
	for fact := range Match(v, vocab.RunUnit, 0, run) {
		r.Units = append(r.Units, Unit{Number: intOf(fact[1]), File: fact[2].Text, Line: intOf(fact[3]), Text: fact[4].Text})
	}
	slices.SortFunc(r.Units, func(a, b Unit) int { return cmp.Compare(a.Number, b.Number) })
	for fact := range Match(v, vocab.RunEvent, 0, run) {
		if i := intOf(fact[1]) - 1; i >= 0 && i < len(r.Units) {
			r.Units[i].Events = append(r.Units[i].Events, Event{fact[2].Text, fact[3].Text, fact[4].Text})
		}
	}
	for range Match(v, vocab.RunCase, 0, run) {
		r.Add(&Case{})
	}
	r.loadCases(v)
	return r, v.Err()
}

func (s *Settings) set(name, value string) {
	switch name {
	case "rules":
		s.Rules = value
	case "rules_text":
		s.RulesText = value
	case "roles":
		s.Roles = value
	case "source":
		s.Sources = append(s.Sources, value)
	case "only":
		s.Only = append(s.Only, value)
	}
}

func (r *Run) loadCases(v *graph.Snapshot) {
	read := func(p *vocab.Predicate, fill func(c *Case, fact []graph.Term)) {
		for _, c := range r.Cases {
			for fact := range Match(v, p, 0, r.Node(c)) {
				fill(c, fact)
			}
		}
	}
	read(vocab.CaseOrigin, func(c *Case, f []graph.Term) { c.ID, c.File, c.Line = f[1].Text, f[2].Text, intOf(f[3]) })
	read(vocab.CaseText, func(c *Case, f []graph.Term) { c.Text = f[1].Text })
	read(vocab.CaseGold, func(c *Case, f []graph.Term) { c.Gold = f[1].Text })
	read(vocab.CaseWrong, func(c *Case, _ []graph.Term) { c.Wrong = true })
	read(vocab.CasePredicted, func(c *Case, f []graph.Term) {
		c.Predicted = f[1].Text
		c.Confidence, _ = f[2].Float()
	})
	if r.Task == Label {
		read(vocab.CaseLink, func(c *Case, f []graph.Term) {
			c.Link = &Link{intOf(f[1]), intOf(f[2]), f[3].Text, f[4].Text, f[5].Text}
		})
		return
	}
	read(vocab.CaseUnknown, func(c *Case, _ []graph.Term) { c.Unknown = true })
	read(vocab.CaseMatch, func(c *Case, f []graph.Term) { c.Matches = append(c.Matches, f[1].Text) })
	read(vocab.CaseFiller, func(c *Case, f []graph.Term) { c.Fillers = append(c.Fillers, Filler{f[1].Text, f[2].Text}) })
	read(vocab.CaseOption, func(c *Case, f []graph.Term) {
		c.Options = append(c.Options, Option{Label: f[1].Text, Text: f[2].Text})
	})
	read(vocab.CaseScore, func(c *Case, f []graph.Term) {
		if i := slices.IndexFunc(c.Options, func(o Option) bool { return o.Label == f[1].Text }); i >= 0 {
			score, _ := f[2].Float()
			c.Options[i].Score = &score
		}
	})
	for _, c := range r.Cases {
		slices.SortFunc(c.Options, func(a, b Option) int { return cmp.Compare(a.Label, b.Label) })
	}
}
