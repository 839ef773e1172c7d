package tracking

import (
	"context"
	"fmt"
	"slices"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/query"
	"procreason/query/plan"
	"procreason/query/proof"
)

// Action is what a step does to a thing.
type Action string

// The actions.
const (
	None    Action = "none"
	Create  Action = "create"
	Move    Action = "move"
	Change  Action = "change"
	Destroy Action = "destroy"
)

// The places that are none.
const (
	Unknown = "?"
	Absent  = "-"
)

// Row is what one step does to one thing.
type Row struct {
	Step          *Step
	Thing         Thing
	Action        Action
	Before, After string
	// State is the latest that the thing was given, such as "melted" or "out of the oven", or empty.
	State string
	// Proof is set on request, where the action is not None.
	Proof *proof.Node
}

// Tracker holds the compiled rules. It is safe for concurrent use.
type Tracker struct{ program *query.Program }

// Compile returns the tracker of the rule file tracking, to which the files in the options add.
func Compile(o query.Options) (*Tracker, error) {
	// Every step is asked about, so each rule is best run once, and its goals as they are written.
	o.Disable = plan.GoalDirection | plan.JoinOrder
	o.Inputs, o.Primitives = slices.Concat(vocab.All(), vocab.Story), append(o.Primitives, likeliestPath, librarySays)
	// The parts share one namespace with the user's files, so that those can add to any predicate.
	var parts []query.Source
	for _, part := range []string{"", "-verbs", "-effects", "-signs", "-places", "-weights"} {
		text, _ := o.Library.Text("tracking" + part)
		parts = append(parts, query.Source{Name: "tracking" + part + ".dl", Text: text})
	}
	o.Files = append(parts, o.Files...)
	program, err := query.Compile(o)
	return &Tracker{program}, err
}

// runLength is about the number of steps that the rules see at once, where no thing is followed from scene to scene.
const runLength = 200

// Options steer Track. Both may be left out.
type Options struct {
	Prove    bool
	Progress graph.Progress
}

// Track returns a row for each thing and step, in the order of the steps. With no things given, it follows those that the text
// changes, each through the scene in which it does.
func (t *Tracker) Track(ctx context.Context, file string, story []*Step, given []Thing, o Options) (rows []Row, err error) {
	runs := [][]*Step{story}
	if len(given) == 0 {
		runs = scenesOf(story, runLength)
	}
	for i, part := range runs {
		o.Progress.Report("following things", int64(i+1), int64(len(runs)))
		histories, err := t.histories(ctx, Facts(file, part, given), part, o.Prove)
		if err != nil {
			return nil, err
		}
		if len(given) > 0 {
			histories = inOrder(histories, given)
		}
		rows = append(rows, spread(histories, part, len(given) > 0)...)
	}
	return rows, nil
}

func (t *Tracker) histories(ctx context.Context, facts *graph.Batch, story []*Step, prove bool) (all []*history, err error) {
	run, err := t.program.Start(ctx, facts)
	if err != nil {
		return nil, err
	}
	defer run.Close()
	var latest graph.Term
	err = t.answer(run, Question{"tracked(Thing, Order, Name, Action, Before, After, State)", func(cells []graph.Term) (err error) {
		order, _ := cells[1].Int()
		if order < 1 || int(order) > len(story) {
			return fmt.Errorf("the rules gave %s as a step of tracked/7, which is no such step", cells[1].Text)
		}
		if cells[0] != latest {
			all, latest = append(all, &history{thing: Thing(cells[2].Text)}), cells[0]
		}
		h := all[len(all)-1]
		row := Row{story[order-1], h.thing, Action(cells[3].Text), cells[4].Text, cells[5].Text, cells[6].Text, nil}
		if prove && row.Action != None {
			row.Proof, err = run.ProveBriefly("tracked", cells...)
		}
		h.at, h.rows = append(h.at, int(order-1)), append(h.rows, row)
		return err
	}})
	return all, err
}

// Question is a goal, and what to do with each of its answers.
type Question struct {
	Goal  string
	Visit func(cells []graph.Term) error
}

// Ask answers questions over the facts of a story.
func (t *Tracker) Ask(ctx context.Context, facts *graph.Batch, questions ...Question) error {
	run, err := t.program.Start(ctx, facts)
	if err != nil {
		return err
	}
	defer run.Close()
	for _, q := range questions {
		if err := t.answer(run, q); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tracker) answer(run *query.Run, q Question) error {
	goal, err := t.program.Prepare(q.Goal)
	if err != nil {
		return err
	}
	rows, err := run.Query(goal)
	if err != nil {
		return err
	}
	cells := make([]graph.Term, len(goal.Columns))
	for row := range rows.Len() {
		for column := range cells {
			cells[column] = rows.Term(row, column)
		}
		if err := q.Visit(cells); err != nil {
			return err
		}
	}
	return nil
}
