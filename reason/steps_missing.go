package reason

import (
	"fmt"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/query"
)

// warnOfMissingSteps names the texts that were stored without their steps, if a goal asks about steps.
func (r *Reasoner) warnOfMissingSteps(v *graph.Snapshot, goal *query.Goal) {
	const mostShown = 20
	sentences := v.Relation(graph.KeyOf(vocab.UnitSentence))
	if sentences == nil {
		return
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
		return
	}
	plan := " " + goal.Plan()
	if !slices.ContainsFunc(slices.Concat(vocab.Steps, vocab.Tracked), func(p *vocab.Predicate) bool { return strings.Contains(plan, " "+p.Name+"(") }) {
		return
	}
	names := strings.Join(missing[:min(len(missing), mostShown)], ", ")
	if len(missing) > mostShown {
		names += fmt.Sprintf(" and %d more, which this goal lists: unit_sentence(_Unit, _), file(_Unit, File), \\+ steps_read(File)", len(missing)-mostShown)
	}
	r.warn("an earlier version stored these texts without their steps; ingest them again: " + names)
}
