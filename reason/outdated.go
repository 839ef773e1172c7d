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
	plan, newer := " "+goal.Plan(), slices.Concat(vocab.Steps, vocab.Tracked, []*vocab.Predicate{vocab.StatedKind, vocab.Stage}, vocab.Statements)
	return slices.ContainsFunc(newer, func(p *vocab.Predicate) bool { return strings.Contains(plan, " "+p.Name+"(") })
}

// outdatedTexts returns a warning that names the texts which an earlier version stored, or "" if there are none.
func outdatedTexts(v *graph.Snapshot) string {
	const mostShown = 20
	if v.Relation(graph.KeyOf(vocab.UnitSentence)) == nil {
		return ""
	}
	files, read := v.Relation(graph.KeyOf(vocab.File)), v.Relation(graph.KeyOf(vocab.StepsRead))
	var missing []string
	for _, source := range v.Sources() {
		id, ok := v.Lookup(graph.String(source.Name))
		if !ok || files == nil || read != nil && read.Has([]graph.ID{id}) {
			continue
		}
		if own := v.Only(func(name string) bool { return name == source.Name }).Relation(graph.KeyOf(vocab.UnitSentence)); own != nil && own.Len() > 0 {
			missing = append(missing, source.Name)
		}
	}
	if len(missing) == 0 {
		return ""
	}
	names := strings.Join(missing[:min(len(missing), mostShown)], ", ")
	if len(missing) > mostShown {
		names += fmt.Sprintf(" and %d more, which this goal lists: unit_sentence(_Unit, _), file(_Unit, File), \\+ steps_read(File)", len(missing)-mostShown)
	}
	return "an earlier version stored these texts without their steps, changes, kinds and structure; ingest them again: " + names
}
