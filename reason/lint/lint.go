// Package lint checks that a procedure can be followed. The checks stand in the rule file lint.dl;
// this package runs them, words their findings, and leaves out those that a comment silences.
package lint

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/format/textfile"
	"procreason/query"
	"procreason/query/plan"
	"procreason/query/proof"
	"procreason/query/syntax"
	"procreason/reason/rules"
	"procreason/reason/steps"
	"procreason/reason/stored"
)

// Finding is one fault of a procedure.
type Finding struct {
	File string
	Line int
	// Where is the step, sentence, warning or listed item that has the fault.
	Where graph.Term
	// Rule names the check, and Message says what is wrong and why.
	Rule, Message string
	// Proof is set only on request.
	Proof *proof.Node
}

func (f Finding) String() string {
	return fmt.Sprintf("%s:%d: %s (%s)", f.File, f.Line, f.Message, f.Rule)
}

// Text is a file that was read for its steps.
type Text struct {
	File string
	// Origin gives the page, slide or paragraph of each line, if the file has those.
	Origin *textfile.Origin
	Found  *steps.Found
	Facts  *graph.Batch
}

// Linter holds compiled checks. It is safe for concurrent use.
type Linter struct{ program *query.Program }

// New compiles the built-in checks, and those that the files in the options add.
func New(o query.Options) (*Linter, error) {
	text, _ := rules.Text("lint")
	o.Files, o.Inputs = append([]query.Source{{Name: "lint.dl", Text: text}}, o.Files...), vocab.All()
	// The checks look at every step, and their goals are written in the order that keeps that in proportion to the text.
	o.Disable = plan.GoalDirection | plan.JoinOrder
	program, err := query.Compile(o)
	return &Linter{program}, err
}

// Check returns the findings in a text, by line.
func (l *Linter) Check(ctx context.Context, t Text, prove bool) ([]Finding, error) {
	run, err := l.program.Start(ctx, t.Facts)
	if err != nil {
		return nil, err
	}
	defer run.Close()
	const arity = 5
	cells, err := run.Relation("finding", arity)
	if err != nil || len(cells) == 0 {
		return nil, err
	}
	lines, numbers, silence := stored.ValuesIn(t.Facts, vocab.Line), stored.ValuesIn(t.Facts, vocab.StepNumber), silencing(t)
	var findings []Finding
	for values := range slices.Chunk(cells, arity) {
		row := make([]graph.Term, arity)
		for i, v := range values {
			row[i] = run.Term(v)
		}
		where, check, message, thing, other := row[0], plain(row[1]), plain(row[2]), plain(row[3]), row[4]
		line, placed := lines[where].Int()
		if !placed {
			return nil, fmt.Errorf("the check %s gave %s as the place of a finding, which has no line\n  give a step, a sentence, a warning or a listed item", check, syntax.Spell(where))
		}
		if silence.covers(int(line), check) {
			continue
		}
		cited, place := "line "+plain(lines[other]), plain(lines[other])
		if n, ok := lines[other].Int(); ok {
			cited, place = t.Origin.Cite(int(n)), fmt.Sprint(t.Origin.Place(int(n)))
		}
		fill := strings.NewReplacer("{thing}", quote(thing), "{step}", plain(numbers[other]), "line {line}", cited, "{line}", place)
		f := Finding{File: t.File, Line: t.Origin.Place(int(line)), Where: where, Rule: check, Message: fill.Replace(message)}
		if prove {
			if f.Proof, err = run.Prove("finding", row...); err != nil {
				return nil, err
			}
		}
		findings = append(findings, f)
	}
	order := func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	}
	slices.SortFunc(findings, order)
	return slices.CompactFunc(findings, func(a, b Finding) bool { return order(a, b) == 0 }), run.Err()
}

func plain(t graph.Term) string {
	if n, ok := t.Int(); ok {
		return strconv.FormatInt(n, 10)
	}
	return t.Text
}

// quote sets the author's words apart from the message, and cuts a long entry short. A number needs no quotes.
func quote(text string) string {
	const longest = 60
	if strings.Trim(text, "0123456789.") == "" {
		return text
	}
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "…"
	}
	return `"` + text + `"`
}
