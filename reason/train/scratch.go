package train

import (
	"context"
	"os"

	"procreason/graph"
	"procreason/reason"
)

// scratch is a store for one training or measurement, so that neither depends on what the user has ingested.
type scratch struct{ *reason.Reasoner }

func newScratch(ctx context.Context, builtin reason.Builtin, progress graph.Progress, paths ...string) (scratch, error) {
	dir, err := os.MkdirTemp("", "reason-scratch-")
	if err != nil {
		return scratch{}, err
	}
	r, err := reason.Open(reason.Options{Store: dir, Progress: progress})
	if err == nil {
		err = r.Init(ctx, builtin)
	}
	if err == nil && len(paths) > 0 {
		_, err = r.Ingest(ctx, paths...)
	}
	if err != nil {
		_ = os.RemoveAll(dir) // the first error is the one to tell
	}
	return scratch{r}, err
}

func (s scratch) remove() {
	s.Close()
	_ = os.RemoveAll(s.Dir())
}
