package browser

import (
	"cmp"
	"context"
	"fmt"

	"procreason/graph"
	"procreason/query"
	"procreason/reason"
	"procreason/reason/programs"
	"procreason/reason/recent"
	"procreason/reason/runs"
)

// desk is all that a request may do with the store, at one state of it. A request is not trusted, so nothing here can
// read a file or write.
type desk struct {
	*graph.Snapshot
	server *Server
	kept   *keptRuns
}

// keptRuns is what has been read of the saved runs at one state of the store.
type keptRuns struct {
	runs        recent.Values[string, *runs.Run]
	comparisons recent.Values[[2]string, *runs.Comparison]
	summaries   recent.Values[struct{}, []runs.Summary]
}

// atDesk runs a job on the store as it is now, and fails if the job met damage.
func (s *Server) atDesk(ctx context.Context, job func(*desk) error) error {
	v, err := s.reasoner.View(ctx)
	if err != nil {
		return err
	}
	defer v.Close()
	err = job(&desk{v, s, s.runs.For(v)})
	return cmp.Or(v.Err(), err)
}

// Program compiles rules, which may be empty, for queries. They see the causes of saved runs.
func (d *desk) Program(ctx context.Context, text string) (*query.Program, error) {
	files := []query.Source{{Name: "rules", Text: text}}
	c, err := d.server.programs.Compile(ctx, d.Snapshot, programs.Recipe{Files: files, Use: []string{reason.DefaultCauses}, Memory: d.server.memory, Untrusted: true})
	if err != nil {
		return nil, err
	}
	return c.Program, nil
}

// Label labels a text by built-in rules, and returns it as a run that is not saved.
func (d *desk) Label(ctx context.Context, name, text, builtin string) (*runs.Run, error) {
	if _, ok := programs.LabelRules(builtin); !ok {
		return nil, fmt.Errorf("no built-in rules for labelling are called %q", builtin)
	}
	quiet, err := d.server.quiet()
	if err != nil {
		return nil, err
	}
	document, err := quiet.LabelText(ctx, name, text, reason.LabelOptions{Rules: builtin})
	if err != nil {
		return nil, err
	}
	return runs.OfDocuments(document), nil
}

// Run returns a saved run with its causes. Callers must not change it.
func (d *desk) Run(ctx context.Context, name string) (*runs.Run, error) {
	return d.kept.runs.Get(name, func() (*runs.Run, error) {
		return d.server.reasoner.Run(ctx, name, reason.DefaultCauses)
	})
}

// Compare compares two runs that Run has given.
func (d *desk) Compare(before, after *runs.Run) (*runs.Comparison, error) {
	return d.kept.comparisons.Get([2]string{before.Name, after.Name}, func() (*runs.Comparison, error) { return runs.Compare(before, after) })
}

// Runs lists the saved runs. Callers must not change the list.
func (d *desk) Runs() ([]runs.Summary, error) {
	return d.kept.summaries.Get(struct{}{}, func() ([]runs.Summary, error) { return runs.Summaries(d.Snapshot), d.Err() })
}
