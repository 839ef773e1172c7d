package reason

import (
	"context"
	"errors"
	"slices"
	"sync"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/query"
	"procreason/query/syntax"
	"procreason/reason/answer"
	"procreason/reason/runs"
)

// work is what was made from one state of the store, and is kept from call to call for every front end.
// It may be used only while a snapshot of that state is open.
type work struct {
	state       *graph.Snapshot
	programs    memo[recipe, *compiled]
	runs        memo[string, *runs.Run]
	comparisons memo[[2]string, *runs.Comparison]
	summaries   memo[struct{}, []runs.Summary]
}

// workOn returns the work done on a snapshot's state, and drops that on any other.
func (r *Reasoner) workOn(v *graph.Snapshot) *work {
	w := r.work.Load()
	if w == nil || !w.state.SameState(v) {
		w = &work{state: v}
		r.work.Store(w)
	}
	return w
}

// WithRules compiles rule files over the store as it is now, unless that was done before, and hands both to use.
func (r *Reasoner) WithRules(ctx context.Context, files []query.Source, use func(*graph.Snapshot, *query.Program) error) error {
	return r.withProgram(ctx, recipe{files: files}, use)
}

func (r *Reasoner) withProgram(ctx context.Context, from recipe, use func(*graph.Snapshot, *query.Program) error) error {
	return r.read(ctx, func(v *graph.Snapshot) error {
		c, err := r.compile(ctx, v, from)
		if err != nil {
			return err
		}
		return use(v, c.program)
	})
}

// recipe is all that a program depends on, beside the store and the files that its rules use.
type recipe struct {
	files []query.Source
	use   []string
	// sources, unless nil, limits the evidence.
	sources []string
	memory  int
	// answering programs take a question as input, and untrusted ones cannot read a file.
	answering, untrusted bool
}

// compiled is a program, with the scorer of an answering one.
type compiled struct {
	program *query.Program
	scorer  *answer.Scorer
	// evidence is the view of the store that the program reads.
	evidence *graph.Snapshot
	// used holds each usedFile. A goal can name one too, so it grows while the program is shared.
	used sync.Map
}

// usedFile is a rule file that another one named, as it was then.
type usedFile struct{ path, from, text string }

// outdated reports whether a file that the program uses has changed.
func (c *compiled) outdated() bool {
	for key := range c.used.Range {
		file := key.(usedFile)
		if now, err := openBeside(file.path, file.from); err != nil || now.Text != file.text {
			return true
		}
	}
	return false
}

// compile returns the program for a recipe. It is compiled anew only after a commit, or an edit to a file that it uses.
func (r *Reasoner) compile(ctx context.Context, v *graph.Snapshot, from recipe) (*compiled, error) {
	from.files, from.sources = slices.Clone(from.files), slices.Clone(from.sources) // the caller may change its own
	programs := &r.workOn(v).programs
	if c, ok := programs.find(from); ok && !c.outdated() {
		return c, nil
	}
	c, err := from.compile(ctx, v)
	if err == nil {
		programs.put(from, c)
	}
	return c, err
}

func (from recipe) compile(ctx context.Context, v *graph.Snapshot) (_ *compiled, err error) {
	c, o := &compiled{evidence: v}, query.Options{Files: from.files, Use: from.use, Memory: from.memory, Stopped: ctx.Err}
	o.Library.Open = func(path, beside string) (*syntax.Source, error) {
		if from.untrusted {
			return nil, errors.New("these rules cannot read a file: paste its text here")
		}
		source, err := openBeside(path, beside)
		if err == nil {
			c.used.Store(usedFile{path, beside, source.Text}, nil)
		}
		return source, err
	}
	if from.sources != nil {
		c.evidence = evidenceFrom(v, from.sources)
	}
	if from.answering {
		o.Inputs = vocab.Asked
	}
	if c.program, err = Compile(c.evidence, o); err == nil && from.answering {
		c.scorer, err = newScorer(c.program, from.name())
	}
	return c, err
}

// name stands for the rules in a message.
func (from recipe) name() string {
	if len(from.files) > 0 {
		return from.files[0].Name
	}
	return from.use[0]
}
