package reason

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"procreason/graph"
	"procreason/ingest/rst"
	"procreason/ingest/textfile"
	"procreason/query"
	"procreason/query/diag"
	"procreason/reason/discourse"
	"procreason/reason/discourse/units"
)

// Where the shipped model of units and the shipped rules for labelling stand in the repository.
const (
	SegmenterPath     = "reason/discourse/units/units.model"
	DefaultRulesPath  = "reason/rules/discourse-default.dl"
	SemanticRulesPath = "reason/rules/discourse-semantic.dl"
)

// TrainSegmenter trains the model that cuts and links units on the corpus in a data folder, and writes it to a file.
func TrainSegmenter(ctx context.Context, dataDir, out string, progress graph.Progress) error {
	return writeModel(out, func() (string, error) {
		documents, err := readAnnotated(ctx, []string{filepath.Join(dataDir, "discourse", "train")}, progress)
		if err != nil {
			return "", err
		}
		return discourse.TrainUnits(ctx, documents, progress)
	})
}

// DiscourseTraining says what rules for labelling are learned from, and of which kind they are.
type DiscourseTraining struct {
	// Paths are annotated corpus files, folders of them, or tables with the columns first, second and relation.
	Paths []string
	// Semantic asks for the paper's set-up, in place of weighted votes.
	Semantic bool
	discourse.VoteOptions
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
func LearnDiscourse(ctx context.Context, training DiscourseTraining, progress graph.Progress) (string, error) {
	documents, err := readAnnotated(ctx, training.Paths, progress)
	if err != nil {
		return "", err
	}
	trainer := discourse.Trainer{Documents: documents, Background: withBuiltins(nil, query.Options{}), Progress: progress}
	if training.Semantic {
		return trainer.LearnSemantic(ctx)
	}
	return trainer.LearnVotes(ctx, training.VoteOptions)
}

// TrainDiscourse learns both shipped rule files from a data folder, and writes them below the repository's root.
func TrainDiscourse(ctx context.Context, dataDir, root string, progress graph.Progress) error {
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

// EvaluateDiscourse labels annotated links and compares. It leaves out those annotated with a relation that cannot be chosen.
func (r *Reasoner) EvaluateDiscourse(ctx context.Context, paths []string, o LabelOptions) (report discourse.Report, err error) {
	err = r.withLabeller(ctx, o, func(l *discourse.Labeller) error {
		documents, err := readAnnotated(ctx, paths, r.progress)
		if err != nil {
			return err
		}
		choices, err := l.Choices(ctx)
		if err != nil {
			return err
		}
		leftOut := 0
		for _, d := range documents {
			leftOut += d.Keep(choices)
			if err := l.Label(ctx, d, nil); err != nil {
				return err
			}
		}
		if report = discourse.Evaluate(documents...); report.Accuracy.Total == 0 {
			return errors.New("no link is annotated with a relation that these rules can choose; a table needs a column named relation")
		}
		if leftOut > 0 && len(o.Only) == 0 {
			r.warn(fmt.Sprintf("left out %d links whose annotation is missing or is no relation of these rules", leftOut))
		}
		return nil
	})
	return report, err
}

// EvaluateSegments measures the shipped model of units on annotated corpus files, or folders of them.
func EvaluateSegments(ctx context.Context, paths []string, progress graph.Progress) (report discourse.UnitReport, err error) {
	if paths, err = corpusFiles(paths); err != nil {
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

func readAnnotated(ctx context.Context, paths []string, progress graph.Progress) ([]*discourse.Document, error) {
	paths, err := corpusFiles(paths)
	if err != nil {
		return nil, err
	}
	documents := make([]*discourse.Document, len(paths))
	for i, path := range paths {
		progress.Report("reading annotated files", int64(i), int64(len(paths)))
		data, err := textfile.Bytes(path)
		if err != nil {
			return nil, err
		}
		if documents[i], _, err = readLinks(ctx, textfile.Name(path), data, nil); err != nil {
			return nil, err
		}
		if documents[i] == nil {
			return nil, diag.At(textfile.Name(path), 0, "the file has no annotation").
				WithHint("give .rs3, .rs4, .dis, .rsd or .rels files, or a table with the columns first, second and relation")
		}
	}
	return documents, nil
}

// corpusFiles replaces each folder with the corpus files below it.
func corpusFiles(paths []string) (files []string, err error) {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			files = append(files, path)
			continue
		}
		before := len(files)
		err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && rst.IsFile(name) && entry.Name()[0] != '.' {
				files = append(files, filepath.Join(path, name))
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		if len(files) == before {
			return nil, diag.At(path, 0, "the folder holds no .rs3, .rs4, .dis, .rsd or .rels file")
		}
	}
	return files, nil
}
