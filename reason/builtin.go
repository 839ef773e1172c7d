package reason

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/ingest"
)

// Builtin says how much built-in knowledge a store holds.
type Builtin = ingest.Builtin

// The amounts of built-in knowledge.
const (
	// BuiltinAll is WordNet, CoreLex, VerbNet and the process library.
	BuiltinAll = ingest.All
	// BuiltinLexicons leaves out the process library.
	BuiltinLexicons = ingest.Lexicons
	// BuiltinNone is an empty store.
	BuiltinNone = ingest.None
)

// The store's settings.
const (
	builtinSetting = "builtin"
	stampSetting   = "builtin-stamp"
	// offeredSetting lists the built-in sources as they were installed, so that one that the user forgot stays away.
	offeredSetting = "builtin-sources"
)

// Init makes the store with this much built-in knowledge. In a store that exists it adds or drops
// built-in sources to match, and keeps the user's.
func (r *Reasoner) Init(ctx context.Context, builtin Builtin) error {
	if !slices.Contains([]Builtin{BuiltinAll, BuiltinLexicons, BuiltinNone}, builtin) {
		return fmt.Errorf("unknown amount of built-in knowledge %q: use all, lexicons or none", builtin)
	}
	_, err := r.store.Update(ctx, func(v *graph.Snapshot) (graph.Change, error) {
		restored := slices.DeleteFunc(v.Sources(), func(s graph.Source) bool { return s.File == "" || !strings.HasPrefix(s.Name, ingest.BuiltinPrefix) })
		if chosenBuiltin(v) == builtin && isCurrent(v) && len(forgottenBuiltins(v))+len(restored) == 0 {
			return graph.Change{}, nil
		}
		change, err := r.installBuiltin(ctx, v, builtin, nil)
		change.Drop = restored // built-in sources that came from an export are built-in sources all the same
		return change, err
	})
	return err
}

// View returns the graph as it is now; the caller closes it. It first makes the store, or refreshes
// built-in sources that another version of the program wrote.
func (r *Reasoner) View(ctx context.Context) (*graph.Snapshot, error) {
	v, err := r.store.View(ctx)
	if err != nil || isCurrent(v) {
		return v, err
	}
	if err := v.Close(); err != nil {
		return nil, err
	}
	_, err = r.store.Update(ctx, func(v *graph.Snapshot) (graph.Change, error) {
		if isCurrent(v) { // another process was quicker
			return graph.Change{}, nil
		}
		return r.installBuiltin(ctx, v, chosenBuiltin(v), forgottenBuiltins(v))
	})
	if err != nil {
		return nil, err
	}
	return r.store.View(ctx)
}

// viewForUpkeep is View, but makes do with another version's built-in sources if they cannot be refreshed.
// So a store on a full or read-only disk can still be listed, checked, exported and made smaller.
func (r *Reasoner) viewForUpkeep(ctx context.Context) (*graph.Snapshot, error) {
	v, failure := r.View(ctx)
	if failure == nil || errors.Is(failure, graph.ErrDamaged) {
		return v, failure
	}
	v, err := r.store.View(ctx)
	if err != nil {
		return nil, failure
	}
	if v.Setting(stampSetting) == "" { // it was never made
		_ = v.Close()
		return nil, failure
	}
	r.warn(fmt.Sprintf("the built-in sources are still those of another version: %v", failure))
	return v, nil
}

func chosenBuiltin(v *graph.Snapshot) Builtin {
	return cmp.Or(Builtin(v.Setting(builtinSetting)), BuiltinAll)
}

func isCurrent(v *graph.Snapshot) bool { return v.Setting(stampSetting) == chosenBuiltin(v).Stamp() }

func installedBuiltins(v *graph.Snapshot) []string {
	var names []string
	for _, source := range v.Sources() {
		if source.File == "" && strings.HasPrefix(source.Name, ingest.BuiltinPrefix) {
			names = append(names, source.Name)
		}
	}
	return names
}

func forgottenBuiltins(v *graph.Snapshot) []string {
	return without(strings.Fields(v.Setting(offeredSetting)), installedBuiltins(v))
}

func (r *Reasoner) installBuiltin(ctx context.Context, v *graph.Snapshot, builtin Builtin, forgotten []string) (graph.Change, error) {
	batches, err := builtin.Read(ctx, r.progress)
	if err != nil {
		return graph.Change{}, err
	}
	offered := sourcesOf(batches)
	return graph.Change{
		Put:        slices.DeleteFunc(batches, func(b *graph.Batch) bool { return slices.Contains(forgotten, b.Source()) }),
		Forget:     without(installedBuiltins(v), offered),
		Settings:   map[string]string{builtinSetting: string(builtin), stampSetting: builtin.Stamp(), offeredSetting: strings.Join(offered, " ")},
		Foundation: true,
		Progress:   r.progress,
	}, nil
}

func sourcesOf(batches []*graph.Batch) []string {
	names := make([]string, len(batches))
	for i, batch := range batches {
		names[i] = batch.Source()
	}
	return names
}

func without(names, unwanted []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(unwanted, name) })
}
