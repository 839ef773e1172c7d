package discourse

import (
	"maps"
	"slices"

	"procreason/ingest/english/units"
)

// forget drops the links, and the units that later text can no longer be joined to, once they are stored.
// So the parses of a long text do not pile up.
func (t *Text) forget() {
	open, places := t.outline.open(), map[int]int{}
	for _, unit := range open {
		places[*unit] = 0
	}
	var kept []Unit
	for _, unit := range slices.Sorted(maps.Keys(places)) {
		places[unit], kept = len(kept), append(kept, t.Units[unit])
		// An empty unit stands for those that go, so that units that were apart stay apart.
		if _, nextStays := places[unit+1]; !nextStays && unit+1 < len(t.Units) {
			kept = append(kept, Unit{})
		}
	}
	for _, unit := range open {
		*unit = places[*unit]
	}
	t.forgotten += len(t.Units) - len(kept)
	t.Units, t.Links = kept, nil
}

// forgetParses is forget for a text that is not stored. From a unit on, those that are closed lose only their clause and predicates.
func (t *Text) forgetParses(from int) {
	open := t.outline.open()
	for i := from; i < len(t.Units); i++ {
		if !slices.ContainsFunc(open, func(unit *int) bool { return *unit == i }) {
			u := &t.Units[i]
			u.Clause = units.Clause{}
			for j := range u.Events {
				u.Events[j].Predicates = nil
			}
		}
	}
}

// open returns each of the outline's references to a unit.
func (o *outline) open() []*int {
	var open []*int
	for i := range o.sections {
		s := &o.sections[i]
		open = append(open, &s.heading, &s.root, &s.after)
	}
	for i := range o.levels {
		l := &o.levels[i]
		open = append(open, &l.item, &l.last, &l.command)
	}
	for i := range o.waiting {
		open = append(open, &o.waiting[i].First)
	}
	return slices.DeleteFunc(open, func(unit *int) bool { return *unit == units.Absent })
}
