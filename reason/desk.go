package reason

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/process"
	"procreason/query"
	"procreason/query/syntax"
	"procreason/reason/answer"
	"procreason/reason/discourse"
	"procreason/reason/rules"
	"procreason/reason/runs"
)

// Desk serves requests that are not trusted: nothing that it is asked can read a file or change the store.
// It keeps what it has compiled until the store changes, and is safe for concurrent use.
type Desk struct {
	r      *Reasoner
	memory int

	mu      sync.Mutex
	current *Sitting
}

// Sitting is one generation of the store, with the work done on it so far.
type Sitting struct {
	*graph.Snapshot
	desk *Desk
	// users counts the visits under way, and the desk itself while the sitting is current. desk.mu guards it.
	users    int
	programs memo[*query.Program]
	scorers  memo[*answer.Scorer]
	runs     memo[*runs.Run]
}

// Desk returns a desk on which one evaluation may take so many bytes. The caller closes it.
func (r *Reasoner) Desk(memory int) *Desk { return &Desk{r: r, memory: memory} }

// Visit runs a job on the store as it is now, and fails if the job met damage.
func (d *Desk) Visit(ctx context.Context, job func(*Sitting) error) error {
	v, err := d.r.View(ctx)
	if err != nil {
		return err
	}
	d.mu.Lock()
	if d.current == nil || d.current.Generation() != v.Generation() || d.current.Err() != nil {
		d.current.leave()
		d.current = &Sitting{Snapshot: v, desk: d, users: 1}
	} else {
		_ = v.Close() // nothing was read from it
	}
	s := d.current
	s.users++
	d.mu.Unlock()
	defer func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		s.leave()
	}()
	err = job(s)
	return cmp.Or(s.Err(), err)
}

// Close lets go of the store once the last visit has ended.
func (d *Desk) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.current.leave()
	d.current = nil
}

func (s *Sitting) leave() {
	if s == nil {
		return
	}
	if s.users--; s.users == 0 {
		_ = s.Close() // each visit has reported any damage
	}
}

// memo keeps a few costly values. When it is full it starts afresh, so that edited rules do not pile up.
type memo[T any] struct {
	mu     sync.Mutex
	values map[string]T
}

func (m *memo[T]) get(key string, build func() (T, error)) (T, error) {
	const room = 8
	m.mu.Lock()
	value, ok := m.values[key]
	m.mu.Unlock()
	if ok {
		return value, nil
	}
	value, err := build()
	if err != nil {
		return value, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil || len(m.values) == room {
		m.values = map[string]T{}
	}
	m.values[key] = value
	return value, nil
}

// compile is Compile with no way to a file.
func (s *Sitting) compile(v *graph.Snapshot, o query.Options) (*query.Program, error) {
	o = withBuiltins(v, o)
	o.Memory = s.desk.memory
	o.Library.Open = func(string, string) (*syntax.Source, error) {
		return nil, errors.New("these rules cannot read a file: paste its text here")
	}
	return query.Compile(o)
}

// Program compiles rules, which may be empty, for queries. They see the causes of saved runs.
func (s *Sitting) Program(text string) (*query.Program, error) {
	return s.programs.get(text, func() (*query.Program, error) {
		return s.compile(s.Snapshot, query.Options{Files: []query.Source{{Name: "rules", Text: text}}, Use: []string{DefaultCauses}})
	})
}

// Start begins work on a question, with a built-in rule file or the settings' text. Nil roles are found by the labeller.
func (s *Sitting) Start(ctx context.Context, q Question, settings runs.Settings, roles []process.Filler) (*answer.Attempt, error) {
	v := s.Snapshot
	if settings.Sources != nil {
		v = evidenceFrom(v, settings.Sources)
	}
	scorer, err := s.scorers.get(fmt.Sprintf("%q", settings), func() (*answer.Scorer, error) {
		if _, builtin := rules.Text(settings.Rules); !builtin && settings.RulesText == "" {
			return nil, fmt.Errorf("no built-in rule file is called %q", settings.Rules)
		}
		options, err := ruleOptions(settings.Rules, settings.RulesText)
		if err != nil {
			return nil, err
		}
		options.Inputs = vocab.Asked
		program, err := s.compile(v, options)
		if err != nil {
			return nil, err
		}
		return newScorer(program, settings.Rules)
	})
	if err != nil {
		return nil, err
	}
	asked := withoutKey(q)
	asked.Roles = roles
	return startQuestion(ctx, v, scorer, asked, false)
}

// Label labels a text by built-in rules, and returns it as a run that is not saved.
func (s *Sitting) Label(ctx context.Context, name, text, builtin string) (run *runs.Run, err error) {
	if _, ok := builtinLabelRules(builtin); !ok {
		return nil, fmt.Errorf("no built-in rules for labelling are called %q", builtin)
	}
	err = s.desk.r.withLabeller(ctx, LabelOptions{Rules: builtin}, func(l *discourse.Labeller) error {
		quiet := Reasoner{warn: func(string) {}} // the terminal is not where this text was typed
		document, err := quiet.label(ctx, l, name, []byte(text))
		if err == nil {
			run = runs.OfDocuments(document)
		}
		return err
	})
	return run, err
}

// Run returns a saved run with its causes. Callers must not change it.
func (s *Sitting) Run(ctx context.Context, name string) (*runs.Run, error) {
	return s.runs.get(name, func() (*runs.Run, error) {
		return loadRun(ctx, s.Snapshot, name, query.Options{Use: []string{DefaultCauses}})
	})
}
