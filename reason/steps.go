package reason

import (
	"context"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest"
	"procreason/ingest/document"
	"procreason/ingest/format/rich"
	"procreason/ingest/format/textfile"
	"procreason/query"
	"procreason/reason/programs"
	"procreason/reason/steps"
)

// Procedure is a text that was read for its steps.
type Procedure struct {
	File string
	steps.Found
	// Facts holds what an ingest stores of the text, but for the processes that it speaks of.
	Facts *graph.Batch
}

// StepsOptions say how steps are found.
type StepsOptions struct {
	// Rules add to the built-in rule files steps and steps-details, unless they are an edited copy of one. They may also define step_needs/2.
	Rules []query.Source
}

// Steps finds the steps of documents; "-" is standard input. It stores nothing.
func (r *Reasoner) Steps(ctx context.Context, paths []string, o StepsOptions) ([]*Procedure, error) {
	files, err := r.readTexts(ctx, paths)
	if err != nil {
		return nil, err
	}
	return r.stepsOf(ctx, files, o)
}

func (r *Reasoner) readTexts(ctx context.Context, paths []string) ([]textfile.File, error) {
	files := make([]textfile.File, len(paths))
	for i, path := range paths {
		var err error
		if files[i], err = rich.Read(ctx, path, r.progress); err != nil {
			return nil, err
		}
		r.warnSkipped(files[i].Skipped())
	}
	return files, nil
}

// StepsOfText is Steps for a text in memory. The name's extension, if it has one, tells the format.
func (r *Reasoner) StepsOfText(ctx context.Context, name, text string, o StepsOptions) (*Procedure, error) {
	file, err := textfile.Decode(name, []byte(text))
	if err != nil {
		return nil, err
	}
	procedures, err := r.stepsOf(ctx, []textfile.File{file}, o)
	if err != nil {
		return nil, err
	}
	return procedures[0], nil
}

func (r *Reasoner) stepsOf(ctx context.Context, files []textfile.File, o StepsOptions) (procedures []*Procedure, err error) {
	err = r.withLexiconsFor(ctx, o.Rules, func(v *graph.Snapshot) error {
		rules, err := compileSteps(v, o.Rules)
		if err != nil {
			return err
		}
		if procedures, err = r.readProcedures(ctx, files, rules); err != nil {
			return err
		}
		for _, p := range procedures {
			if err := p.findNeeds(ctx, rules, nil); err != nil {
				return err
			}
		}
		return nil
	})
	return procedures, err
}

// compileSteps compiles the rules that find steps and their needs, with those of the user.
func compileSteps(v *graph.Snapshot, own []query.Source) (*query.Program, error) {
	return steps.Compile(programs.WithBuiltins(v, query.Options{Files: own, Use: []string{"needs"}, Inputs: vocab.All()}))
}

// withLexiconsFor needs no store for the built-in rules. A user's may ask the lexicons, but see no ingested text.
func (r *Reasoner) withLexiconsFor(ctx context.Context, own []query.Source, use func(*graph.Snapshot) error) error {
	if len(own) == 0 {
		return use(nil)
	}
	return r.read(ctx, func(v *graph.Snapshot) error {
		return use(v.Only(func(source string) bool { return strings.HasPrefix(source, ingest.BuiltinPrefix) }))
	})
}

// readProcedures reads files as an ingest does, and keeps their facts in memory. Rules may be nil, for the built-in ones.
func (r *Reasoner) readProcedures(ctx context.Context, files []textfile.File, rules *query.Program) ([]*Procedure, error) {
	return r.readWith(ctx, files, annotator{rules: rules})
}

func (r *Reasoner) readWith(ctx context.Context, files []textfile.File, a annotator) ([]*Procedure, error) {
	documents, procedures := make([]*document.Document, len(files)), make([]*Procedure, len(files))
	found := map[*graph.Batch]*steps.Found{}
	for i, file := range files {
		var err error
		if documents[i], err = document.FromText(file, file.Name); err != nil {
			return nil, err
		}
	}
	a.keep = func(b *graph.Batch, more *steps.Found) {
		if all := found[b]; all == nil {
			found[b] = more
		} else {
			all.Steps, all.Warnings, all.Listed = append(all.Steps, more.Steps...), append(all.Warnings, more.Warnings...), append(all.Listed, more.Listed...)
		}
	}
	batches, err := document.Ingest(ctx, documents, document.Options{
		NoProcesses: true, Progress: r.progress,
		Visit: func(b *graph.Batch, section []document.Block) error { return a.add(ctx, b, section) },
	})
	if err != nil {
		return nil, err
	}
	for i, b := range batches {
		if procedures[i] = (&Procedure{File: files[i].Name, Facts: b}); found[b] != nil {
			procedures[i].Found = *found[b]
		}
	}
	return procedures, nil
}

// findNeeds fills in the Needs of each step from step_needs/2. It then lets more, unless nil, ask the same run.
func (p *Procedure) findNeeds(ctx context.Context, rules *query.Program, more func(*query.Run) error) error {
	if len(p.Steps) == 0 {
		return nil
	}
	run, err := rules.Start(ctx, p.Facts)
	if err != nil {
		return err
	}
	defer run.Close()
	err = eachAnswer(rules, run, "step_needs(_Step, _Earlier), step_order(_Step, S), step_order(_Earlier, E)", func(row []graph.Term) {
		step, _ := row[0].Int()
		earlier, _ := row[1].Int()
		if min(step, earlier) > 0 && int(max(step, earlier)) <= len(p.Steps) {
			p.Steps[step-1].Needs = append(p.Steps[step-1].Needs, p.Steps[earlier-1])
		}
	})
	if err != nil || more == nil {
		return err
	}
	return more(run)
}
