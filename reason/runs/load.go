package runs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/reason/measure"
	"procreason/reason/stored"
)

// Names lists the saved runs.
func Names(v *graph.Snapshot) []string {
	var names []string
	for _, task := range tasks {
		for fact := range stored.Match(v, vocab.Run, 1, graph.Atom(string(task))) {
			names = append(names, fact[0].Text)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Summary is a saved run at a glance.
type Summary struct {
	Name     string
	Task     Task
	Rules    string
	Cases    int
	Accuracy measure.Accuracy
}

// Summaries lists the saved runs, and counts their cases without reading them.
func Summaries(v *graph.Snapshot) (all []Summary) {
	for _, name := range Names(v) {
		all = append(all, summarise(v, name))
	}
	return all
}

func summarise(v *graph.Snapshot, name string) Summary {
	run := graph.Atom(name)
	s := Summary{Name: name, Task: Task(stored.Value(v, vocab.Run, run).Text), Rules: loadSettings(v, run).Rules}
	gold, wrong := stored.About(v, vocab.CaseGold), stored.About(v, vocab.CaseWrong)
	for tuple := range slices.Chunk(stored.Tuples(v, vocab.RunCase, 0, run), len(vocab.RunCase.Args)) {
		if s.Cases++; len(gold(tuple[2])) > 0 {
			s.Accuracy.Add(len(wrong(tuple[2])) == 0)
		}
	}
	return s
}

// Load reads a run back, without its causes.
func Load(v *graph.Snapshot, name string) (*Run, error) {
	run := graph.Atom(name)
	r := &Run{Name: name, Task: Task(stored.Value(v, vocab.Run, run).Text), Rules: map[string]string{}}
	if r.Task == "" {
		saved := cmp.Or(strings.Join(Names(v), ", "), "none; answer --save NAME and label --save NAME make one")
		return nil, fmt.Errorf("no run is called %q (saved runs: %s)", name, saved)
	}
	r.Settings = loadSettings(v, run)
	for fact := range stored.Match(v, vocab.RunRule, 0, run) {
		r.Rules[fact[1].Text] = fact[2].Text
	}
	for fact := range stored.Match(v, vocab.RunUnit, 0, run) {
		r.Units = append(r.Units, Unit{Number: intOf(fact[1]), File: fact[2].Text, Line: intOf(fact[3]), Text: fact[4].Text})
	}
	slices.SortFunc(r.Units, func(a, b Unit) int { return cmp.Compare(a.Number, b.Number) })
	for fact := range stored.Match(v, vocab.RunEvent, 0, run) {
		if i := intOf(fact[1]) - 1; i >= 0 && i < len(r.Units) {
			r.Units[i].Events = append(r.Units[i].Events, Event{fact[2].Text, fact[3].Text, fact[4].Text})
		}
	}
	r.loadCases(v)
	return r, v.Err()
}

func loadSettings(v *graph.Snapshot, run graph.Term) (s Settings) {
	for fact := range stored.Match(v, vocab.RunSetting, 0, run) {
		switch value := fact[2].Text; fact[1].Text {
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
	return s
}

func (r *Run) loadCases(v *graph.Snapshot) {
	type withNode struct {
		*Case
		node graph.ID
	}
	var all []withNode
	for tuple := range slices.Chunk(stored.Tuples(v, vocab.RunCase, 0, graph.Atom(r.Name)), len(vocab.RunCase.Args)) {
		c := &Case{Number: intOf(v.Term(tuple[1]))}
		all, r.Cases = append(all, withNode{c, tuple[2]}), append(r.Cases, c)
	}
	slices.SortFunc(r.Cases, func(a, b *Case) int { return a.Number - b.Number })
	read := func(p *vocab.Predicate, fill func(c *Case, fact []graph.Term)) {
		about, fact := stored.About(v, p), make([]graph.Term, len(p.Args))
		for _, c := range all {
			for tuple := range slices.Chunk(about(c.node), len(fact)) {
				for i := 1; i < len(fact); i++ {
					fact[i] = v.Term(tuple[i])
				}
				fill(c.Case, fact)
			}
		}
	}
	read(vocab.CaseOrigin, func(c *Case, f []graph.Term) { c.ID, c.File, c.Line = f[1].Text, f[2].Text, intOf(f[3]) })
	read(vocab.CasePassage, func(c *Case, f []graph.Term) { c.Passage = f[1].Text })
	read(vocab.CaseText, func(c *Case, f []graph.Term) { c.Text = f[1].Text })
	read(vocab.CaseGold, func(c *Case, f []graph.Term) { c.Gold = f[1].Text })
	read(vocab.CaseWrong, func(c *Case, _ []graph.Term) { c.Wrong = true })
	read(vocab.CasePredicted, func(c *Case, f []graph.Term) {
		c.Predicted = f[1].Text
		c.Confidence, _ = f[2].Float()
	})
	read(vocab.CaseTrait, func(c *Case, f []graph.Term) { c.Note(f[1].Text, f[2].Text) })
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
