package runs

import (
	"slices"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/reason/eval"
)

// Summary is a saved run at a glance.
type Summary struct {
	Task     Task
	Rules    string
	Cases    int
	Accuracy eval.Accuracy
}

// Summarise counts a run's cases without reading them.
func Summarise(v *graph.Snapshot, name string) Summary {
	run := graph.Atom(name)
	var settings Settings
	for fact := range Match(v, vocab.RunSetting, 0, run) {
		settings.set(fact[1].Text, fact[2].Text)
	}
	s := Summary{Task: Task(Value(v, vocab.Run, run).Text), Rules: settings.Rules}
	cases, gold, wrong := v.Relation(graph.KeyOf(vocab.RunCase)), v.Relation(graph.KeyOf(vocab.CaseGold)), v.Relation(graph.KeyOf(vocab.CaseWrong))
	id, ok := v.Lookup(run)
	if !ok || cases == nil {
		return s
	}
	for tuple := range slices.Chunk(cases.Match(0, id), len(vocab.RunCase.Args)) {
		if s.Cases++; gold != nil && len(gold.Match(0, tuple[2])) > 0 {
			s.Accuracy.Add(wrong == nil || !wrong.Has(tuple[2:]))
		}
	}
	return s
}
