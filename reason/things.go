package reason

import (
	"procreason/graph"
	"procreason/ingest/document"
	"procreason/ingest/english/things"
	"procreason/reason/steps"
)

// addThings states what the listed items, steps and warnings of a text mention.
func addThings(w *things.Writer, b *graph.Batch, found *steps.Found) {
	// A warning's sentence may be one of its step's too.
	done := map[*document.Sentence]bool{}
	add := func(p *steps.Passage, read func(*document.Sentence) things.Reading) {
		for _, s := range p.Sentences {
			if !done[s] {
				done[s] = true
				b.At(s.Line)
				w.Add(s.Node, &s.Sentence, s.Events, read(s))
			}
		}
	}
	sentence := func(s *document.Sentence) things.Reading { return things.Of(&s.Sentence, s.Events) }
	for _, item := range found.Listed {
		add(&item.Passage, func(s *document.Sentence) things.Reading { return things.OfName(&s.Sentence) })
	}
	for _, step := range found.Steps {
		add(&step.Passage, sentence)
		if len(step.Commands) > 0 {
			commands, reading := things.OfCommands(step.Commands)
			b.At(step.Line)
			w.Add(step.Node, commands, nil, reading)
		}
	}
	for _, warning := range found.Warnings {
		add(warning, sentence)
	}
}
