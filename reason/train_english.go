package reason

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"procreason/graph"
	"procreason/ingest/conllu"
	"procreason/ingest/english"
	"procreason/ingest/english/roles"
	"procreason/ingest/english/syntax"
	"procreason/ingest/library"
	"procreason/ingest/process"
	"procreason/ingest/roletable"
	"procreason/ingest/textfile"
	"procreason/query/diag"
)

// Where the shipped models stand in the repository.
const (
	ParserModelPath = "ingest/english/syntax/syntax.model"
	RoleModelPath   = "ingest/english/roles/roles.model"
)

// englishSeed seeds the training of the parser and the role labeller, and the latter's folds.
const englishSeed = 1

// TreebankPath returns the file of one split of the treebank, such as dev, in a data folder.
func TreebankPath(dataDir, split string) string {
	return filepath.Join(dataDir, "treebank", "ewt-"+split+".conllu")
}

// TrainParser trains the tagger, lemmatiser and parser on a CoNLL-U treebank, and writes the model to a file.
func TrainParser(ctx context.Context, treebank, out string, progress graph.Progress) error {
	trees, err := readTreebank(treebank)
	if err != nil {
		return err
	}
	processes, err := libraryProcesses()
	if err != nil {
		return err
	}
	return writeModel(out, func() (string, error) {
		return syntax.Train(ctx, sentencesOf(trees), roles.VerbHints(processes), englishSeed, progress)
	})
}

// writeModel checks that the file has a folder before the long work of training.
func writeModel(out string, train func() (string, error)) error {
	if info, err := os.Stat(filepath.Dir(out)); err != nil || !info.IsDir() {
		return diag.At(out, 0, "there is no folder for the model").WithHint("run this in the repository's root, or pass --out")
	}
	pack, err := train()
	if err != nil {
		return err
	}
	return os.WriteFile(out, []byte(pack), 0o644)
}

func readTreebank(path string) ([]conllu.Sentence, error) {
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	trees, err := conllu.Read(file.Name, file.Text)
	if err != nil {
		return nil, err
	}
	if len(trees) == 0 {
		return nil, diag.At(file.Name, 0, "the treebank holds no sentence")
	}
	if i := slices.IndexFunc(trees, func(s conllu.Sentence) bool { return !s.Parsed }); i >= 0 {
		return nil, diag.At(file.Name, trees[i].Line, "the sentence has no heads, which a treebank needs")
	}
	return trees, nil
}

func sentencesOf(trees []conllu.Sentence) []english.Sentence {
	sentences := make([]english.Sentence, len(trees))
	for i := range trees {
		sentences[i] = trees[i].Sentence
	}
	return sentences
}

func libraryProcesses() ([]process.Process, error) {
	topics, err := library.Builtin()
	var processes []process.Process
	for _, topic := range topics {
		processes = append(processes, topic.Processes...)
	}
	return processes, err
}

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

// TrainRoles trains a role labeller and writes it to a file. The shipped one has the standard set-up.
func TrainRoles(ctx context.Context, data RoleData, setup roles.Setup, out string, progress graph.Progress) error {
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

// RelabelLibrary replaces the fillers of the Library's sentences with those of models that did not see their process.
func (c *RoleCorpus) RelabelLibrary(ctx context.Context) error {
	return c.relabel(ctx, roles.Standard, c.fromLibrary, roles.ByProcess)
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
