package programs

import (
	"context"
	"errors"
	"slices"
	"sync"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest"
	"procreason/query"
	"procreason/query/diag"
	"procreason/query/syntax"
	"procreason/reason/answer"
	"procreason/reason/primitives"
	"procreason/reason/recent"
)

// Recipe is all that a program depends on, beside the store and the files that its rules use.
type Recipe struct {
	Files []query.Source
	Use   []string
	// Sources, unless nil, limits the evidence to these sources and the lexicons.
	Sources []string
	Memory  int
	// Answering programs take a question as input, and Untrusted ones cannot read a file.
	Answering, Untrusted bool
}

// Compiled is a program, with the scorer of an answering one.
type Compiled struct {
	Program *query.Program
	Scorer  *answer.Scorer
	// Evidence is the view of the store that the program reads.
	Evidence *graph.Snapshot
	// used holds each usedFile. Files are opened as goals need them, so it grows while the program is shared.
	used sync.Map
}

// usedFile is a rule file that another one named, as it was then.
type usedFile struct{ path, from, text string }

// outdated reports whether a file that the program uses has changed.
func (c *Compiled) outdated() bool {
	for key := range c.used.Range {
		file := key.(usedFile)
		if now, err := openBeside(file.path, file.from); err != nil || now.Text != file.text {
			return true
		}
	}
	return false
}

// Cache keeps the programs that were used last. It is safe for concurrent use.
type Cache struct {
	kept recent.PerState[recent.Values[Recipe, *Compiled]]
}

// Compile returns the program for a recipe. It is compiled anew only after a commit, or an edit to a file that it uses.
// One that is given facts beside the stored ones is not kept.
func (cache *Cache) Compile(ctx context.Context, v *graph.Snapshot, from Recipe, facts ...*graph.Batch) (*Compiled, error) {
	if len(facts) > 0 {
		return from.CompileWith(ctx, v, facts...)
	}
	from.Files, from.Sources = slices.Clone(from.Files), slices.Clone(from.Sources) // the caller may change its own
	programs := cache.kept.For(v)
	if c, ok := programs.Find(from); ok && !c.outdated() {
		return c, nil
	}
	c, err := from.CompileWith(ctx, v)
	if err == nil {
		programs.Put(from, c)
	}
	return c, err
}

// CompileWith compiles a program that is not kept, for which some facts hold beside the stored ones.
func (from Recipe) CompileWith(ctx context.Context, v *graph.Snapshot, facts ...*graph.Batch) (_ *Compiled, err error) {
	c, o := &Compiled{Evidence: v}, query.Options{Files: from.Files, Use: from.Use, Facts: facts, Memory: from.Memory, Stopped: ctx.Err}
	o.Library.Open = func(path, beside string) (*syntax.Source, error) {
		if from.Untrusted {
			return nil, errors.New("these rules cannot read a file: paste its text here")
		}
		source, err := openBeside(path, beside)
		if err == nil {
			c.used.Store(usedFile{path, beside, source.Text}, nil)
		}
		return source, err
	}
	if from.Sources != nil {
		c.Evidence = EvidenceFrom(v, from.Sources)
	}
	if from.Answering {
		o.Inputs, o.Primitives = vocab.Asked, primitives.Wording()
	}
	if c.Program, err = Compile(c.Evidence, o); err == nil && from.Answering {
		c.Scorer, err = newScorer(c.Program, from.name())
	}
	return c, err
}

// name stands for the rules in a message.
func (from Recipe) name() string {
	if len(from.Files) > 0 {
		return from.Files[0].Name
	}
	return from.Use[0]
}

// EvidenceFrom returns a view of some sources and the lexicons.
func EvidenceFrom(v *graph.Snapshot, sources []string) *graph.Snapshot {
	chosen := slices.Concat(sources, []string{ingest.WordNetSource, ingest.VerbNetSource})
	return v.Only(func(source string) bool { return slices.Contains(chosen, source) })
}

func newScorer(program *query.Program, rulesName string) (*answer.Scorer, error) {
	if !program.Defines("score", 3) {
		return nil, diag.At(rulesName, 0, "these rules do not define score/3").
			WithHint("an answering program gives score(Question, Label, Score) for each option(Question, Label, Text)")
	}
	return answer.NewScorer(program)
}
