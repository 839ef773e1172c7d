package train

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/parser"
	"procreason/ingest/format/propbank"
	"procreason/ingest/format/rst"
	"procreason/query/diag"
	"procreason/reason/measure"
)

// EventModelPath is where the shipped model of verb classes stands in the repository.
const EventModelPath = "ingest/english/events/classes.model"

// Events trains the model of verb classes on the treebank in a data folder, and writes it to a file.
func Events(ctx context.Context, dataDir, out string, progress graph.Progress) error {
	return writeModel(out, func() (string, error) {
		progress.Report("training verb classes", 0, 0)
		examples, err := eventExamples(dataDir, "train")
		if err != nil {
			return "", err
		}
		return events.Train(ctx, examples)
	})
}

// EvaluateEvents measures events on one split, such as dev, of the treebank in a data folder, and on its instructions.
// docs/events.md defines each figure.
func EvaluateEvents(ctx context.Context, dataDir, split string, progress graph.Progress) ([]measure.Measure, error) {
	training, err := eventExamples(dataDir, "train")
	if err != nil {
		return nil, err
	}
	examples, err := eventExamples(dataDir, split)
	if err != nil {
		return nil, err
	}
	scorer := events.NewScorer(events.Builtin(), training)
	for i, x := range examples {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		progress.Report("measuring events", int64(i+1), int64(len(examples)))
		scorer.Add(x, reparsed(x.Sentence))
	}
	coverage, err := eventCoverage(dataDir)
	if err != nil {
		return nil, err
	}
	return eventMeasures(scorer.Scores, coverage), nil
}

// eventMeasures leaves out a measure that has no cases.
func eventMeasures(s events.Scores, coverage events.Share) []measure.Measure {
	share := func(name string, s events.Share) measure.Measure { return measure.Accuracy(s).Named(name) }
	f1 := func(name string, o events.Overlap) measure.Measure {
		return measure.Measure{Name: name, Percent: 100 * o.F1(), Cases: o.Wanted}
	}
	return slices.DeleteFunc([]measure.Measure{
		share("class", s.Class), share("class_baseline", s.Baseline),
		share("lexical_class", s.LexicalClass), share("lexical_class_baseline", s.LexicalBaseline),
		f1("argument_head_f1", s.Heads), f1("argument_span_f1", s.Spans), f1("argument_labelled_f1", s.Labelled),
		share("coverage", coverage),
	}, func(m measure.Measure) bool { return m.Cases == 0 })
}

// reparsed returns the product's own analysis of a treebank sentence's words.
func reparsed(gold *english.Sentence) *english.Sentence {
	s := &english.Sentence{Text: gold.Text}
	for _, t := range gold.Tokens {
		s.Tokens = append(s.Tokens, english.Token{Text: t.Text, Start: t.Start, End: t.End})
	}
	parser.Parse(s)
	return s
}

// eventExamples gives each PropBank sentence of a split the tree that has the same words.
func eventExamples(dataDir, split string) ([]events.Example, error) {
	treePath := TreebankPath(dataDir, split)
	trees, err := readTreebank(treePath)
	if err != nil {
		return nil, err
	}
	byWords := map[string]*english.Sentence{}
	for i := range trees {
		words := make([]string, len(trees[i].Tokens))
		for j, t := range trees[i].Tokens {
			words[j] = t.Text
		}
		byWords[strings.Join(words, "\t")] = &trees[i].Sentence
	}
	path := filepath.Join(dataDir, "treebank", "propbank-"+split+".jsonl")
	sentences, err := propbank.Read(path)
	if err != nil {
		return nil, err
	}
	examples := make([]events.Example, len(sentences))
	for i, s := range sentences {
		if examples[i] = (events.Example{Sentence: byWords[strings.Join(s.Words, "\t")], Predicates: s.Predicates}); examples[i].Sentence == nil {
			return nil, diag.At(path, s.Line, "no sentence of %s has these words", filepath.Base(treePath))
		}
	}
	return examples, nil
}

func eventCoverage(dataDir string) (coverage events.Share, err error) {
	paths, err := filepath.Glob(filepath.Join(dataDir, "discourse", "*", "*_whow_*.rs4"))
	for _, path := range paths {
		trees, err := rst.Read(path)
		if err != nil {
			return coverage, err
		}
		var texts []string
		for _, unit := range trees[0].Units {
			texts = append(texts, unit.Text)
		}
		for _, s := range parser.Analyse(strings.Join(texts, " ")) {
			coverage.Cover(&s, events.Of(&s))
		}
	}
	return coverage, err
}
