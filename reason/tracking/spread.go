package tracking

import (
	"cmp"
	"slices"
)

// history holds the rows of a thing at the steps near its mentions, by their index in the story. Elsewhere nothing happens to it.
type history struct {
	thing Thing
	at    []int
	rows  []Row
}

// inOrder returns a history for each given thing. One that the text never names is somewhere unknown throughout.
func inOrder(found []*history, given []Thing) []*history {
	all := make([]*history, len(given))
	for i, thing := range given {
		if at := slices.IndexFunc(found, func(h *history) bool { return h.thing == thing }); at >= 0 {
			all[i] = found[at]
		} else {
			all[i] = &history{thing: thing}
		}
	}
	return all
}

// listedSteps is the most steps for which a thing that nobody asked for is listed around a change.
// Without a limit, a long procedure would list its things times its steps.
const listedSteps = 50

// spread returns the rows of some histories in the order of the steps: for every step, or else for the scenes that change each thing.
func spread(histories []*history, story []*Step, everywhere bool) (rows []Row) {
	if !everywhere {
		slices.SortStableFunc(histories, func(a, b *history) int { return cmp.Compare(a.firstChange(), b.firstChange()) })
	}
	// A stretch is a run of steps that lists the same things.
	stretchOf, starts := make([]int, len(story)), []int{0}
	for i := 1; i < len(story); i++ {
		if !everywhere && (story[i].scene != story[i-1].scene || i-starts[len(starts)-1] == listedSteps) {
			starts = append(starts, i)
		}
		stretchOf[i] = len(starts) - 1
	}
	listed := make([][]*history, len(starts))
	for _, h := range histories {
		if everywhere {
			listed[0] = append(listed[0], h)
			continue
		}
		for i, at := range h.at {
			if those := &listed[stretchOf[at]]; h.rows[i].Action != None && (len(*those) == 0 || (*those)[len(*those)-1] != h) {
				*those = append(*those, h)
			}
		}
	}
	for i, step := range story {
		for _, h := range listed[stretchOf[i]] {
			rows = append(rows, h.rowAt(i, step))
		}
	}
	return rows
}

func (h *history) firstChange() int {
	if i := slices.IndexFunc(h.rows, func(r Row) bool { return r.Action != None }); i >= 0 {
		return h.at[i]
	}
	return 0
}

// rowAt returns the row of any step. Far from its mentions, a thing stays as it is.
func (h *history) rowAt(index int, step *Step) Row {
	i, found := slices.BinarySearch(h.at, index)
	switch {
	case found:
		return h.rows[i]
	case i > 0:
		last := h.rows[i-1]
		return Row{Step: step, Thing: h.thing, Action: None, Before: last.After, After: last.After, State: last.State}
	case len(h.rows) > 0:
		return Row{Step: step, Thing: h.thing, Action: None, Before: h.rows[0].Before, After: h.rows[0].Before}
	}
	return Row{Step: step, Thing: h.thing, Action: None, Before: Unknown, After: Unknown}
}
