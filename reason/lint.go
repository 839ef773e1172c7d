package reason

import (
	"context"
	"slices"

	"procreason/graph"
	"procreason/ingest/format/textfile"
	"procreason/query"
	"procreason/reason/lint"
	"procreason/reason/programs"
)

// LintOptions say how procedures are checked.
type LintOptions struct {
	// Rules add checks to the built-in rule file lint, by defining finding/3 or finding/5.
	Rules []query.Source
	// Prove gives each finding its proof.
	Prove bool
}

// Lint checks that the procedures in documents can be followed; "-" is standard input. It stores nothing.
func (r *Reasoner) Lint(ctx context.Context, paths []string, o LintOptions) ([]lint.Finding, error) {
	files, err := r.readTexts(ctx, paths)
	if err != nil {
		return nil, err
	}
	return r.lint(ctx, files, o)
}

// LintText is Lint for a text in memory. The name's extension, if it has one, tells the format.
func (r *Reasoner) LintText(ctx context.Context, name, text string, o LintOptions) ([]lint.Finding, error) {
	file, err := textfile.Decode(name, []byte(text))
	if err != nil {
		return nil, err
	}
	return r.lint(ctx, []textfile.File{file}, o)
}

func (r *Reasoner) lint(ctx context.Context, files []textfile.File, o LintOptions) (findings []lint.Finding, err error) {
	err = r.withLexiconsFor(ctx, o.Rules, func(v *graph.Snapshot) error {
		linter, err := lint.New(programs.WithBuiltins(v, query.Options{Files: o.Rules}))
		if err != nil {
			return err
		}
		// The checks ask what stands above what, which pages cannot tell. So they get lines, and only findings cite pages.
		byLine := slices.Clone(files)
		for i, file := range files {
			if file.Origin != nil {
				byLine[i].Origin = &textfile.Origin{}
			}
		}
		procedures, err := r.readProcedures(ctx, byLine, nil)
		if err != nil {
			return err
		}
		for i, p := range procedures {
			if len(p.Steps) == 0 {
				r.warn("found no steps in " + p.File)
			}
			found, err := linter.Check(ctx, lint.Text{File: p.File, Origin: files[i].Origin, Found: &p.Found, Facts: p.Facts}, o.Prove)
			if err != nil {
				return err
			}
			findings = append(findings, found...)
		}
		return nil
	})
	return findings, err
}
