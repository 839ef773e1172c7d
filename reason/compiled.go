package reason

import (
	"cmp"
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

// memory is what a Reasoner keeps from call to call, for every front end.
type memory struct {
	mu   sync.Mutex
	work *work
}

// work is what was made from one state of the store. It may be used only while a snapshot of that state is open.
type work struct {
	state       *graph.Snapshot
	programs    memo[recipe, *compiled]
	runs        memo[string, *runs.Run]
	comparisons memo[[2]string, *runs.Comparison]
	summaries   memo[struct{}, []runs.Summary]
}

// workOn returns the work done on a snapshot's state, and drops that on any other.
func (m *memory) workOn(v *graph.Snapshot) *work {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.work == nil || !m.work.state.SameState(v) {
		m.work = &work{state: v}
	}
	return m.work
}

// Close lets go of the store's files at once; otherwise that happens a moment after the last call.
// The Reasoner can still be used.
func (r *Reasoner) Close() { r.store.Close() }

// visit runs a job on the graph as it is now, and fails if the job met damage.
func (r *Reasoner) visit(ctx context.Context, job func(*graph.Snapshot) error) error {
	v, err := r.View(ctx)
	if err != nil {
		return err
	}
	defer v.Close()
	err = job(v)
	return cmp.Or(v.Err(), err) // damage may show itself as an unknown name
}

// WithRules compiles rule files over the store as it is now, unless that was done before, and hands both to use.
func (r *Reasoner) WithRules(ctx context.Context, files []query.Source, use func(*graph.Snapshot, *query.Program) error) error {
	return r.withProgram(ctx, recipe{files: files}, use)
}

func (r *Reasoner) withProgram(ctx context.Context, from recipe, use func(*graph.Snapshot, *query.Program) error) error {
	return r.visit(ctx, func(v *graph.Snapshot) error {
		c, err := r.compile(v, from)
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
	used    []usedFile
}

// usedFile is a rule file that another one named, as it was then.
type usedFile struct{ path, from, text string }

func (f usedFile) changed() bool {
	now, err := openBeside(f.path, f.from)
	return err != nil || now.Text != f.text
}

// compile returns the program for a recipe. It is compiled anew only after a commit, or an edit to a file that it uses.
func (r *Reasoner) compile(v *graph.Snapshot, from recipe) (*compiled, error) {
	from.files = slices.Clone(from.files) // the caller may change its own
	programs := &r.memory.workOn(v).programs
	if c, ok := programs.find(from); ok && !slices.ContainsFunc(c.used, usedFile.changed) {
		return c, nil
	}
	c, err := from.compile(v)
	if err == nil {
		programs.put(from, c)
	}
	return c, err
}

func (from recipe) compile(v *graph.Snapshot) (_ *compiled, err error) {
	c, o := &compiled{}, query.Options{Files: from.files, Use: from.use, Memory: from.memory}
	o.Library.Open = func(path, beside string) (*syntax.Source, error) {
		if from.untrusted {
			return nil, errors.New("these rules cannot read a file: paste its text here")
		}
		source, err := openBeside(path, beside)
		if err == nil {
			c.used = append(c.used, usedFile{path, beside, source.Text})
		}
		return source, err
	}
	if from.sources != nil {
		v = evidenceFrom(v, from.sources)
	}
	if from.answering {
		o.Inputs = vocab.Asked
	}
	if c.program, err = Compile(v, o); err == nil && from.answering {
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
