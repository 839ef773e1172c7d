package browser

import (
	"slices"
	"strings"

	"procreason/reason"
	"procreason/reason/steps"
	"procreason/reason/tracking"
)

// failuresShown is the length of the list of failing steps. The rest are only marked where they stand.
const failuresShown = 6

// chosenStep says what a step needs, and which steps fail without it.
type chosenStep struct {
	Order  int       `json:"order"`
	Number string    `json:"number"`
	Needs  []stepTie `json:"needs"`
	Fails  []stepTie `json:"fails"`
}

// Hidden counts the failing steps that are not listed.
func (c *chosenStep) Hidden() int { return max(0, len(c.Fails)-failuresShown) }

// FirstFails returns those that are.
func (c *chosenStep) FirstFails() []stepTie { return c.Fails[:len(c.Fails)-c.Hidden()] }

// stepTie is another step, and in words what ties it to the chosen one.
type stepTie struct {
	stepRef
	Text string `json:"text"`
	Why  string `json:"why"`
}

func choose(rq *request, guide *reason.Guide, rows []*stepRow, order int) (*chosenStep, error) {
	step, c := guide.Steps[order-1], &chosenStep{Order: order, Number: rows[order-1].Number}
	tie := func(other *steps.Step, part, why string) stepTie {
		rows[other.Order-1].Part = part
		return stepTie{rows[other.Order-1].ref(rows[order-1]), other.Text, why}
	}
	rows[order-1].Part = "chosen"
	for _, earlier := range step.Needs {
		c.Needs = append(c.Needs, tie(earlier, "needed", groundWords(guide.Grounds[[2]*steps.Step{step, earlier}])))
	}
	failures, err := guide.Without(rq.ctx, step)
	for _, f := range failures {
		var lacks []string
		for _, lacking := range f.Lacks {
			lacks = append(lacks, rows[lacking.Order-1].ref(rows[f.Step.Order-1]).Label)
		}
		c.Fails = append(c.Fails, tie(f.Step, "fails", "It lacks the result of step "+strings.Join(lacks, " and step ")+"."))
	}
	return c, err
}

// groundWords puts into words the strongest of the reasons that need/3 gives.
func groundWords(g reason.Ground) string {
	switch {
	case slices.Contains(g.Reasons, "cites"):
		return "This step names it by its number."
	case len(g.Things) > 0:
		return "Both work on “" + strings.Join(g.Things, "” and “") + "”."
	case slices.Contains(g.Reasons, "takes_up"):
		return "This step takes up what was left aside there."
	}
	return "This step goes on from it."
}

// trail is what the steps do to one thing.
type trail struct {
	Thing string      `json:"thing"`
	Rows  []*trailRow `json:"rows"`
}

// trailRow has the columns of reason track.
type trailRow struct {
	stepRef
	Action tracking.Action `json:"action"`
	Before string          `json:"before"`
	After  string          `json:"after"`
	State  string          `json:"state"`
}

// Deed says what happens to the thing.
func (r *trailRow) Deed() string {
	deed := map[tracking.Action]string{tracking.Create: "is made", tracking.Move: "moves", tracking.Change: "changes", tracking.Destroy: "is gone"}[r.Action]
	if r.Action == tracking.Move && r.Before != tracking.Unknown {
		deed += " from " + r.Before
	}
	return deed
}

// Place is where the thing is afterwards, or empty if it is gone or the text does not say.
func (r *trailRow) Place() string {
	if r.After == tracking.Unknown || r.After == tracking.Absent {
		return ""
	}
	return r.After
}

// follow returns nil if no step does anything to the thing.
func follow(guide *reason.Guide, rows []*stepRow, thing string) *trail {
	t := &trail{Thing: thing}
	for _, c := range guide.Changes {
		if c.Thing == thing {
			row := rows[c.Step.Order-1]
			row.Change = &trailRow{row.ref(nil), c.Action, c.Before, c.After, c.State}
			if t.Rows = append(t.Rows, row.Change); row.Part == "" {
				row.Part = "changes"
			}
		}
	}
	if t.Rows == nil {
		return nil
	}
	return t
}
