package train

import (
	"context"
	"path/filepath"
	"slices"

	"procreason/graph"
	"procreason/ingest/english/roles"
	"procreason/ingest/format/roletable"
	"procreason/ingest/process"
	"procreason/query/diag"
)

// RoleData says what a role labeller learns from.
type RoleData struct {
	// Table is a role table with a sentence in each row.
	Table string
	// Text lists files and folders of unlabelled text, for the distant set-up.
	Text []string
	// WithoutLibrary leaves the built-in library's sentences out.
	WithoutLibrary bool
}

// RoleDataIn returns the paper's table and the unlabelled web text of a data folder.
func RoleDataIn(dataDir string) RoleData {
	return RoleData{Table: filepath.Join(dataDir, "roles", "paper", "frames.tsv"), Text: []string{filepath.Join(dataDir, "roles", "unlabelled-web.tsv")}}
}

// Roles trains a role labeller and writes it to a file. The shipped one has the standard set-up.
func Roles(ctx context.Context, data RoleData, setup roles.Setup, out string, progress graph.Progress) error {
	return writeModel(out, func() (string, error) {
		corpus, err := data.Read(ctx, progress)
		if err != nil {
			return "", err
		}
		return corpus.training(setup).Train(ctx)
	})
}

// RoleCorpus is RoleData, read and parsed.
type RoleCorpus struct {
	// Table and Library hold the processes that the examples' frames belong to.
	Table, Library         []process.Process
	fromTable, fromLibrary []roles.Example
	text                   []string
	progress               graph.Progress
}

// Read reads and parses the labelled sentences. The unlabelled text is streamed later, if a set-up needs it.
func (d RoleData) Read(ctx context.Context, progress graph.Progress) (*RoleCorpus, error) {
	c := &RoleCorpus{text: d.Text, progress: progress}
	table, kind, err := roletable.Read(d.Table)
	if err != nil {
		return nil, err
	}
	if kind != roletable.Roles {
		return nil, diag.At(table.File, table.Line, "this is not a table of processes and their roles").
			WithHint("name its columns process, sentence, input, result, enabler and trigger")
	}
	if c.Table, err = roletable.Processes(table); err != nil {
		return nil, err
	}
	if c.fromTable, err = roles.Examples(ctx, c.Table, roles.Table, progress); err != nil {
		return nil, err
	}
	if len(c.fromTable) == 0 {
		return nil, diag.At(table.File, table.Line, "no row of the table has a sentence to learn from")
	}
	if d.WithoutLibrary {
		return c, nil
	}
	if c.Library, err = libraryProcesses(); err != nil {
		return nil, err
	}
	c.fromLibrary, err = roles.Examples(ctx, c.Library, roles.Library, progress)
	return c, err
}

func (c *RoleCorpus) training(setup roles.Setup) roles.Training {
	return roles.Training{Setup: setup, Examples: slices.Concat(c.fromTable, c.fromLibrary), Text: textBlocks(c.text), Seed: englishSeed, Progress: c.progress}
}

// RelabelTable replaces the fillers of the Table's sentences with automatic ones, out of fold as in the paper.
// It returns a labeller for questions, trained on the whole corpus, that follows the table's style.
func (c *RoleCorpus) RelabelTable(ctx context.Context, setup roles.Setup) (*roles.Model, error) {
	if err := c.relabel(ctx, setup, c.fromTable, roles.BySentence); err != nil {
		return nil, err
	}
	pack, err := c.training(setup).Train(ctx)
	if err != nil {
		return nil, err
	}
	return roles.Open(pack).InStyle(roles.Table), nil
}

func (c *RoleCorpus) relabel(ctx context.Context, setup roles.Setup, examples []roles.Example, split roles.Split) error {
	labelled, err := c.training(setup).OutOfFold(ctx, examples, split)
	if err != nil {
		return err
	}
	for i, e := range examples {
		e.Frame.Fillers = roles.ForFrame(&e.Sentence, labelled[i])
	}
	return nil
}
