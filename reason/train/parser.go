package train

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"procreason/graph"
	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/parser"
	"procreason/ingest/english/roles"
	"procreason/ingest/format/conllu"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// Where the shipped models stand in the repository.
const (
	ParserModelPath = "ingest/english/parser/parser.model"
	RoleModelPath   = "ingest/english/roles/roles.model"
)

// englishSeed seeds the training of the parser and the role labeller, and the latter's folds.
const englishSeed = 1

// TreebankPath returns the file of one split of the treebank, such as dev, in a data folder.
func TreebankPath(dataDir, split string) string {
	return filepath.Join(dataDir, "treebank", "ewt-"+split+".conllu")
}

// Parser trains the tagger, lemmatiser and parser on a CoNLL-U treebank, and writes the model to a file.
func Parser(ctx context.Context, treebank, out string, progress graph.Progress) error {
	trees, err := readTreebank(treebank)
	if err != nil {
		return err
	}
	processes, err := libraryProcesses()
	if err != nil {
		return err
	}
	return writeModel(out, func() (string, error) {
		return parser.Train(ctx, sentencesOf(trees), roles.VerbHints(processes), englishSeed, progress)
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

// ParserMeasure is one figure for the shipped parser. docs/english.md defines each.
type ParserMeasure struct {
	Name  string
	Value float64
}

// EvaluateParser parses the raw text of each paragraph of a CoNLL-U treebank on one core, and compares the result with it.
func EvaluateParser(ctx context.Context, treebank string, progress graph.Progress) ([]ParserMeasure, error) {
	trees, err := readTreebank(treebank)
	if err != nil {
		return nil, err
	}
	var a parser.Agreement
	var spent time.Duration
	for from, to := 0, 1; from < len(trees); from, to = to, to+1 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for to < len(trees) && !trees[to].NewParagraph {
			to++
		}
		gold := sentencesOf(trees[from:to])
		text, start := rawText(gold), time.Now()
		system := parser.Analyse(text)
		spent += time.Since(start)
		a.Add(gold, system)
		progress.Report("parsing", int64(to), int64(len(trees)))
	}
	f1 := func(both int) float64 {
		return 100 * events.Overlap{Both: both, Found: a.SystemWords, Wanted: a.GoldWords}.F1()
	}
	return []ParserMeasure{
		{"sentences", 100 * events.Overlap{Both: a.Sentences, Found: a.SystemSentences, Wanted: a.GoldSentences}.F1()},
		{"words", f1(a.Words)}, {"upos", f1(a.UPOS)}, {"xpos", f1(a.XPOS)}, {"lemmas", f1(a.Lemmas)},
		{"uas", f1(a.Heads)}, {"las", f1(a.Relations)}, {"words_per_second", float64(a.SystemWords) / spent.Seconds()},
	}, nil
}

func rawText(sentences []english.Sentence) string {
	texts := make([]string, len(sentences))
	for i, s := range sentences {
		texts[i] = s.Text
	}
	return strings.Join(texts, " ")
}
