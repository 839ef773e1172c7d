package reason

import (
	"fmt"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/query"
)

// readsNewerFacts reports whether a goal reads facts that an earlier version did not store for a text.
func readsNewerFacts(goal *query.Goal) bool {
	plan, newer := " "+goal.Plan(), slices.Concat(vocab.Steps, vocab.Tracked, []*vocab.Predicate{vocab.StatedKind, vocab.Stage, vocab.SectionSentence}, vocab.Statements)
	return slices.ContainsFunc(newer, func(p *vocab.Predicate) bool { return strings.Contains(plan, " "+p.Name+"(") })
}

// outdatedTexts returns a warning that names the texts which an earlier version stored, or "" if there are none.
func outdatedTexts(v *graph.Snapshot) string {
	const mostShown = 20
	read := v.SourcesOf(graph.KeyOf(vocab.StepsRead))
	missing := slices.DeleteFunc(v.SourcesOf(graph.KeyOf(vocab.UnitSentence)), func(name string) bool {
		_, found := slices.BinarySearch(read, name)
		return found
	})
	if len(missing) == 0 {
		return ""
	}
	names := strings.Join(missing[:min(len(missing), mostShown)], ", ")
	if len(missing) > mostShown {
		names += fmt.Sprintf(" and %d more, which this goal lists: unit_sentence(_Unit, _), file(_Unit, File), \\+ steps_read(File)", len(missing)-mostShown)
	}
	return "an earlier version stored these texts without their steps, changes, kinds and structure; ingest them again: " + names
}
