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
