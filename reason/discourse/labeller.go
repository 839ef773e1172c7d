package discourse

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/parallel"
	"procreason/query"
	"procreason/query/diag"
	"procreason/query/plan"
	"procreason/reason/discourse/cues"
	"procreason/reason/rules"
)

// Prefix starts the names of the built-in rule files for labelling.
const Prefix = "discourse-"

const labelGoal = "label(A, B, Relation, Nucleus, Head, Confidence, Rule)"

// Labeller runs one rule file. It is safe for concurrent use.
type Labeller struct {
	file    string
	program *query.Program
	goal    *query.Goal
	rules   map[string]Rule
	only    []string
	// atoms holds all that built-in rules spell out. It is nil for a user's.
	atoms map[string]bool
}

// NewLabeller compiles a program of one rule file. If only names any relations, it chooses among those.
func NewLabeller(ctx context.Context, o query.Options, only []string) (*Labeller, error) {
	file := o.Files[0]
	o.Inputs = Inputs()
	if o.Store == nil {
		// Every pair needs every vote, so each rule is best run once, from the units that have its cue. A store may be too large for that.
		o.Disable = plan.GoalDirection
	}
	program, err := query.Compile(o)
	if err != nil {
		return nil, err
	}
	if !program.Defines("label", 7) || !program.Defines("offers", 1) {
		return nil, diag.At(file.Name, 0, "a rule file for labelling must define %s and offers(Relation)", labelGoal).
			WithHint("start from a copy: reason rules %sdefault > my.dl", Prefix)
	}
	l := &Labeller{file: file.Name, program: program, rules: map[string]Rule{}, only: only}
	if l.goal, err = program.Prepare(labelGoal); err != nil {
		return nil, err
	}
	shipped, _ := rules.Text(strings.TrimSuffix(file.Name, ".dl"))
	l.readText(file, file.Text == shipped)
	_, err = l.Choices(ctx)
	return l, err
}

// Choices returns the relations that the labeller chooses among.
func (l *Labeller) Choices(ctx context.Context) ([]string, error) {
	run, err := l.program.Start(ctx)
	if err != nil {
		return nil, err
	}
	defer run.Close()
	cells, err := run.Relation("offers", 1)
	if err != nil {
		return nil, err
	}
	offered := make([]string, len(cells))
	for i, cell := range cells {
		offered[i] = run.Term(cell).Text
	}
	if slices.Sort(offered); len(l.only) == 0 {
		return offered, nil
	}
	for _, name := range l.only {
		if !slices.Contains(offered, name) {
			return nil, fmt.Errorf("%s has no relation %q; it has %s", l.file, name, strings.Join(offered, ", "))
		}
	}
	return l.only, nil
}

// Label fills in the labels of a document's links.
func (l *Labeller) Label(ctx context.Context, d *Document, progress graph.Progress) error {
	err := l.label(ctx, d, d.Links, progress)
	chainSteps(d.Links)
	return err
}

func (l *Labeller) label(ctx context.Context, d *Document, links []Link, progress graph.Progress) error {
	// A run has a cost of its own, but even a short section should keep every core busy.
	const fewestPerRun, mostPerRun = 32, 256
	runs := slices.Collect(slices.Chunk(links, max(fewestPerRun, min(mostPerRun, len(links)/runtime.GOMAXPROCS(0)+1))))
	return parallel.Each(ctx, len(runs), "labelling", progress, func(i int) error { return l.labelLinks(ctx, d, runs[i]) })
}

func (l *Labeller) labelLinks(ctx context.Context, d *Document, links []Link) error {
	facts := cues.NewFacts()
	facts.KnownWords = l.atoms
	for _, name := range l.only {
		facts.Add(vocab.Wanted, graph.Atom(name))
	}
	byNodes := make(map[[2]graph.Term]*Link, len(links))
	for i := range links {
		a, b := d.Describe(facts, &links[i])
		links[i].Label, links[i].Confidence, links[i].Rule = Label{}, 0, Rule{}
		byNodes[[2]graph.Term{a, b}] = &links[i]
	}
	run, err := l.program.Start(ctx, facts.Batch)
	if err != nil {
		return err
	}
	defer run.Close()
	rows, err := run.Query(l.goal)
	if err != nil {
		return err
	}
	for row := range rows.Len() {
		text := func(column int) string { return rows.Term(row, column).Text }
		link, label := byNodes[[2]graph.Term{rows.Term(row, 0), rows.Term(row, 1)}], Label{text(2), Side(text(3)), Side(text(4))}
		confidence, isNumber := rows.Float(row, 5)
		if !isNumber || confidence < 0 || confidence > 1 || !slices.Contains([]Side{First, Second, Both}, label.Nucleus) || label.Head != First && label.Head != Second {
			return diag.At(l.file, 0, "label/7 gave nucleus %s, head %s and confidence %s", text(3), text(4), text(5)).
				WithHint("the nucleus is first, second or both, the head first or second, and the confidence from 0 to 1")
		}
		if link != nil && (link.Relation == "" || confidence > link.Confidence) {
			link.Label, link.Confidence, link.Rule = label, confidence, cmp.Or(l.rules[text(6)], Rule{Name: text(6)})
		}
	}
	return nil
}

// chainSteps moves each step to the end of the sequence that it continues,
// so that in "Drain it and rinse it. Dry it." drying follows rinsing.
func chainSteps(links []Link) {
	next := map[int]int{}
	for i := range links {
		l := &links[i]
		if l.Relation != vocab.Step.Name || l.Governor != First || l.Head != First || l.Gold != nil {
			continue
		}
		for ; next[l.First] != 0; l.First = next[l.First] {
			// What stands between the two steps moves too, or its link would cross the new one.
			for j := i - 1; j >= 0 && links[j].Second > next[l.First]; j-- {
				if links[j].First == l.First {
					links[j].First = next[l.First]
				}
			}
		}
		next[l.First] = l.Second
	}
}
