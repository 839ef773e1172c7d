package train

import (
	"context"
	"hash/crc32"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
	"procreason/reason"
	"procreason/reason/lint"
	"procreason/reason/measure"
)

// plantings is the most faults of one kind that are planted in one file, each in a copy of its own.
const plantings = 4

// EvaluateLint lints the Markdown files of a folder, which are taken to be sound, and then copies of them with one fault each. A fault is caught if its check
// says something that it did not say of the sound file. docs/lint.md describes the faults.
func EvaluateLint(ctx context.Context, r *reason.Reasoner, folder string, seed uint64, o reason.LintOptions, progress graph.Progress) ([]measure.Measure, error) {
	names, _ := fs.Glob(os.DirFS(folder), "*.md") // the pattern is well formed
	if len(names) == 0 {
		return nil, diag.At(folder, 0, "this is no folder with Markdown files")
	}
	kinds := faults()
	caught, all := make([]measure.Accuracy, len(kinds)), measure.Accuracy{}
	quiet, findings := measure.Accuracy{}, 0
	for i, name := range names {
		progress.Report("planting faults", int64(i+1), int64(len(names)))
		file, err := textfile.Read(filepath.Join(folder, name))
		if err != nil {
			return nil, err
		}
		p, err := r.StepsOfText(ctx, file.Name, file.Text, reason.StepsOptions{})
		if err != nil {
			return nil, err
		}
		sound, err := r.LintText(ctx, file.Name, file.Text, o)
		if err != nil {
			return nil, err
		}
		findings += len(sound)
		quiet.Add(len(sound) == 0)
		for k, kind := range kinds {
			// Each file and kind has its own stream, so that adding one changes no other's faults.
			random := rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(name+kind.name)))))
			texts := kind.plant(&specimen{p, strings.Split(file.Text, "\n"), random})
			random.Shuffle(len(texts), func(a, b int) { texts[a], texts[b] = texts[b], texts[a] })
			for _, text := range texts[:min(len(texts), plantings)] {
				spoiled, err := r.LintText(ctx, file.Name, text, o)
				if err != nil {
					return nil, err
				}
				hit := findingsOf(spoiled, kind.check) > findingsOf(sound, kind.check)
				caught[k].Add(hit)
				all.Add(hit)
			}
		}
	}
	measures := []measure.Measure{
		quiet.Named("quiet_files"),
		{Name: "findings_per_100_files", Percent: 100 * float64(findings) / float64(len(names)), Cases: findings},
		all.Named("caught"),
	}
	for k, kind := range kinds {
		measures = append(measures, caught[k].Named("caught_"+kind.name))
	}
	return slices.DeleteFunc(measures, func(m measure.Measure) bool { return m.Cases == 0 && strings.HasPrefix(m.Name, "caught") }), nil
}

func findingsOf(findings []lint.Finding, check string) (n int) {
	for _, f := range findings {
		if f.Rule == check {
			n++
		}
	}
	return n
}
