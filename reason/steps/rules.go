package steps

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/query"
	"procreason/query/plan"
	"procreason/query/syntax"
	"procreason/reason/rules"
	"procreason/reason/steps/page"
)

// withRules adds to a program's options the rules that find steps, and the facts that they read. The files in the options add
// to the built-in ones. A file that defines the main predicate of one of those is taken for an edited copy, and stands in for it.
func withRules(o query.Options) query.Options {
	var builtin []query.Source
	for _, file := range []struct{ name, main string }{{"steps", "step_start"}, {"steps-details", "step_says"}} {
		if !slices.ContainsFunc(o.Files, func(own query.Source) bool { return defines(own, file.main) }) {
			text, _ := rules.Text(file.name)
			builtin = append(builtin, query.Source{Name: file.name + ".dl", Text: text})
		}
	}
	o.Files = append(builtin, o.Files...)
	o.Inputs = slices.Concat(o.Inputs, vocab.Page)
	return o
}

// Compile returns the program that finds steps.
func Compile(o query.Options) (*query.Program, error) {
	// Every part of the page is asked about, so each rule is best run once. The planner cannot know how large a page
	// will be, and would multiply relations that it takes to be small, so the goals run as they are written.
	o.Disable = plan.GoalDirection | plan.JoinOrder
	return query.Compile(withRules(o))
}

func defines(file query.Source, name string) bool {
	for clause, err := range syntax.Clauses(syntax.NewSource(file.Name, file.Text)) {
		if err == nil && clause.Head != nil && clause.Head.Is(name, 2) {
			return true
		}
	}
	return false
}

// row is an answer of the rules: its numbers, which are parts or places of tokens, and its one name.
type row struct {
	at   [4]int
	name string
}

// decisions holds what the rules say of a page. Each list is in the order of reading.
type decisions struct {
	starts, tasks, parents, texts, verbs, code, phrases, names []row
	notes, warnings, warned, listed, alternatives, labels      []row
}

// output is a predicate that the rules must define. Its pattern has a letter for each argument:
// p for any part, s for a sentence, c for code, t for a token's place and n for a name.
type output struct {
	name, pattern string
	rows          *[]row
}

func decide(ctx context.Context, program *query.Program, p *page.Page, clauses map[graph.Term][]page.Clause) (*decisions, error) {
	run, err := program.Start(ctx, p.Facts(clauses))
	if err != nil {
		return nil, err
	}
	defer run.Close()
	d := &decisions{}
	for _, o := range []output{
		{"step_start", "pn", &d.starts}, {"step_section", "ppp", &d.tasks}, {"step_inside", "pp", &d.parents},
		{"step_says", "ps", &d.texts}, {"step_verb", "pst", &d.verbs}, {"step_runs", "pcn", &d.code},
		{"step_phrase", "pnstt", &d.phrases}, {"step_announced", "pstt", &d.names}, {"note_says", "pps", &d.notes},
		{"warning_says", "ps", &d.warnings}, {"warning_for", "pp", &d.warned}, {"entry_says", "pns", &d.listed},
		{"alternative", "pp", &d.alternatives}, {"alternative_name", "pstt", &d.labels},
	} {
		if *o.rows, err = o.read(run, p); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (o output) read(run *query.Run, p *page.Page) ([]row, error) {
	cells, err := run.Relation(o.name, len(o.pattern))
	if err != nil {
		return nil, err
	}
	rows := make([]row, 0, len(cells)/len(o.pattern))
	for values := range slices.Chunk(cells, len(o.pattern)) {
		var r row
		numbers := r.at[:0]
		for i, letter := range o.pattern {
			term := run.Term(values[i])
			if letter == 'n' {
				r.name = term.Text
				continue
			}
			n, ok := partOf(term, letter, p)
			if !ok {
				return nil, fmt.Errorf("the rules gave %s as argument %d of %s/%d, which is no such part of the page", syntax.Spell(term), i+1, o.name, len(o.pattern))
			}
			numbers = append(numbers, n)
		}
		rows = append(rows, r)
	}
	slices.SortFunc(rows, func(a, b row) int { return cmp.Or(slices.Compare(a.at[:], b.at[:]), cmp.Compare(a.name, b.name)) })
	return rows, nil
}

// partOf returns the number in a term, and whether it is what a letter of a pattern asks for.
func partOf(term graph.Term, letter rune, p *page.Page) (int, bool) {
	number, ok := term.Int()
	n := int(number)
	if !ok || letter == 't' {
		return n, ok
	}
	return n, n >= 0 && n < len(p.Parts) && (letter == 'p' || letter == 's' && p.Parts[n].Kind == page.Sentence || letter == 'c' && p.Parts[n].Kind == page.Code)
}
