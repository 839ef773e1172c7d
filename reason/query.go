package reason

import (
	"cmp"
	"context"
	"time"

	"procreason/graph"
	"procreason/query"
	"procreason/reason/programs"
)

// Compile compiles a program with the built-in rule files and primitives, for callers that run it themselves.
// Its facts are those of a snapshot from View or, if that is nil, of the options' Store.
func Compile(v *graph.Snapshot, o query.Options) (*query.Program, error) {
	return programs.Compile(v, o)
}

// checkRules reports a fault in the rule files of a change, before it is committed.
func checkRules(v *graph.Snapshot, change graph.Change) error {
	return query.Check(programs.WithBuiltins(v, query.Options{}), change)
}

// ReadRules reads rule files by path. The name of a built-in file stands for a file that uses it.
func ReadRules(paths ...string) ([]query.Source, error) { return programs.ReadFiles(paths...) }

// Query is a goal with what it is asked over.
type Query struct {
	Goal  string
	Rules []query.Source
	// Timeout and Memory, in bytes, bound the evaluation. Zero means no timeout, and query.DefaultMemory.
	Timeout time.Duration
	Memory  int
}

// Query plans a goal over the store, and hands it to use with a run that can answer or explain it.
func (r *Reasoner) Query(ctx context.Context, q Query, use func(*query.Run, *query.Goal) error) error {
	return r.withProgram(ctx, programs.Recipe{Files: q.Rules, Memory: q.Memory}, func(v *graph.Snapshot, program *query.Program) error {
		goal, err := program.Prepare(q.Goal)
		if err != nil {
			return err
		}
		if warning := outdatedTexts(v); warning != "" && readsNewerFacts(goal) {
			r.warn(warning)
		}
		if q.Timeout > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, q.Timeout)
			defer cancel()
		}
		// The run is not closed. Closing would hand its results on to the program, which is kept: they would stay in
		// memory, and the next query would reuse them without repeating their warnings.
		run, err := program.Start(ctx)
		if err != nil {
			return err
		}
		err = use(run, goal)
		for _, warning := range run.Warnings() {
			r.warn(warning.Error())
		}
		return cmp.Or(err, run.Err())
	})
}

// Predicates lists what a query with these rule files can call.
func (r *Reasoner) Predicates(ctx context.Context, files ...query.Source) (list []query.Predicate, err error) {
	err = r.WithRules(ctx, files, func(_ *graph.Snapshot, program *query.Program) error {
		list, err = program.Predicates()
		return err
	})
	return list, err
}

// WithRules calls use with the store as it is now, and with rule files compiled over it. The program is kept for the next call.
func (r *Reasoner) WithRules(ctx context.Context, files []query.Source, use func(*graph.Snapshot, *query.Program) error) error {
	return r.withProgram(ctx, programs.Recipe{Files: files}, use)
}

func (r *Reasoner) withProgram(ctx context.Context, from programs.Recipe, use func(*graph.Snapshot, *query.Program) error) error {
	return r.read(ctx, func(v *graph.Snapshot) error {
		c, err := r.programs.Compile(ctx, v, from)
		if err != nil {
			return err
		}
		return use(v, c.Program)
	})
}
