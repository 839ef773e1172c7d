package train

import (
	"context"
	"os"
	"path/filepath"

	"procreason/graph"
	"procreason/ingest/english/units"
	"procreason/ingest/format/rst"
	"procreason/query"
	"procreason/reason/discourse/corpus"
	"procreason/reason/discourse/evaluation"
	"procreason/reason/discourse/training"
	"procreason/reason/programs"
)

// Where the shipped model of units and the shipped rules for labelling stand in the repository.
const (
	SegmenterPath     = "ingest/english/units/units.model"
	DefaultRulesPath  = "reason/rules/discourse-default.dl"
	SemanticRulesPath = "reason/rules/discourse-semantic.dl"
)

// Segmenter trains the model that cuts and links units on the corpus in a data folder, and writes it to a file.
func Segmenter(ctx context.Context, dataDir, out string, progress graph.Progress) error {
	return writeModel(out, func() (string, error) {
		documents, err := corpus.ReadAnnotated(ctx, []string{filepath.Join(dataDir, "discourse", "train")}, progress)
		if err != nil {
			return "", err
		}
		return training.LearnUnits(ctx, documents, progress)
	})
}

// DiscourseTraining says what rules for labelling are learned from, and of which kind they are.
type DiscourseTraining struct {
	// Paths are annotated corpus files, folders of them, or tables with the columns first, second and relation.
	Paths []string
	// Semantic asks for the paper's set-up, in place of weighted votes.
	Semantic bool
	training.VoteOptions
}

// DiscourseData returns the paths in a data folder that a shipped rule file is learned from.
func DiscourseData(dataDir string, semantic bool) []string {
	paths := []string{filepath.Join(dataDir, "discourse", "pairs-train.tsv")}
	if !semantic {
		paths = append(paths, filepath.Join(dataDir, "discourse", "train"))
	}
	return paths
}

// LearnDiscourse returns a rule file for labelling.
func LearnDiscourse(ctx context.Context, o DiscourseTraining, progress graph.Progress) (string, error) {
	documents, err := corpus.ReadAnnotated(ctx, o.Paths, progress)
	if err != nil {
		return "", err
	}
	trainer := training.Trainer{Documents: documents, Background: programs.WithBuiltins(nil, query.Options{}), Progress: progress}
	if o.Semantic {
		return trainer.LearnSemantic(ctx)
	}
	return trainer.LearnVotes(ctx, o.VoteOptions)
}

// Discourse learns both shipped rule files from a data folder, and writes them below the repository's root.
func Discourse(ctx context.Context, dataDir, root string, progress graph.Progress) error {
	for _, path := range []string{DefaultRulesPath, SemanticRulesPath} {
		semantic := path == SemanticRulesPath
		text, err := LearnDiscourse(ctx, DiscourseTraining{Paths: DiscourseData(dataDir, semantic), Semantic: semantic}, progress)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(root, path), []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// EvaluateSegments measures the shipped model of units on annotated corpus files, or folders of them.
func EvaluateSegments(ctx context.Context, paths []string, progress graph.Progress) (report evaluation.UnitReport, err error) {
	if paths, err = corpus.Files(paths); err != nil {
		return report, err
	}
	for i, path := range paths {
		progress.Report("measuring units", int64(i), int64(len(paths)))
		trees, err := rst.Read(path)
		if err != nil {
			return report, err
		}
		for j := range trees {
			if err := report.Add(ctx, units.Builtin(), path, &trees[j]); err != nil {
				return report, err
			}
		}
	}
	return report, nil
}
