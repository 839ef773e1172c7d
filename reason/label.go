package reason

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"procreason/graph"
	"procreason/ingest/format/textfile"
	"procreason/query"
	"procreason/query/diag"
	"procreason/reason/discourse"
	"procreason/reason/discourse/corpus"
	"procreason/reason/programs"
)

// LabelOptions say how links are labelled.
type LabelOptions struct {
	// Rules is default, semantic or the path of a rule file. Empty means default.
	Rules string
	// RulesText, if set, is the rule file itself, and Rules only its name in messages.
	RulesText string
	// Only limits the choice to these relations.
	Only []string
}

// LabelFile labels a document; or the rows of a table with the columns first and second;
// or the links of an annotated corpus file, which then stand beside their annotation.
func (r *Reasoner) LabelFile(ctx context.Context, path string, o LabelOptions) (*discourse.Document, error) {
	documents, err := r.LabelFiles(ctx, []string{path}, o)
	if err != nil {
		return nil, err
	}
	return documents[0], nil
}

// LabelFiles is LabelFile for several files.
func (r *Reasoner) LabelFiles(ctx context.Context, paths []string, o LabelOptions) (documents []*discourse.Document, err error) {
	err = r.withLabeller(ctx, o, func(l *discourse.Labeller) error {
		for _, path := range paths {
			data, err := textfile.Bytes(path)
			if err != nil {
				return err
			}
			d, err := r.label(ctx, l, textfile.Name(path), data)
			if err != nil {
				return err
			}
			documents = append(documents, d)
		}
		return nil
	})
	return documents, err
}

// LabelText is LabelFile for a text in memory. The name's extension, if it has one, tells the format.
func (r *Reasoner) LabelText(ctx context.Context, name, text string, o LabelOptions) (d *discourse.Document, err error) {
	err = r.withLabeller(ctx, o, func(l *discourse.Labeller) (err error) {
		d, err = r.label(ctx, l, name, []byte(text))
		return err
	})
	return d, err
}

func (r *Reasoner) label(ctx context.Context, l *discourse.Labeller, name string, data []byte) (*discourse.Document, error) {
	d, text, err := corpus.ReadLinks(ctx, name, data, r.progress)
	switch {
	case err != nil:
		return nil, err
	case d != nil:
		r.warnSkipped(d.Skipped)
		return d, l.Label(ctx, d, r.progress)
	}
	return r.labelProse(ctx, l, text)
}

// withLabeller compiles the rules. Built-in ones need no store, and are kept; a user's may ask the graph.
func (r *Reasoner) withLabeller(ctx context.Context, o LabelOptions, use func(*discourse.Labeller) error) error {
	name := cmp.Or(o.Rules, "default")
	if file, ok := programs.LabelRules(name); ok && o.RulesText == "" {
		l, err := r.labellers.Get(fmt.Sprintf("%s %q", name, o.Only), func() (*discourse.Labeller, error) {
			return newLabeller(ctx, nil, file, slices.Clone(o.Only))
		})
		if err != nil {
			return err
		}
		return use(l)
	}
	file, err := ownLabelRules(name, o.RulesText)
	if err != nil {
		return err
	}
	return r.read(ctx, func(v *graph.Snapshot) error {
		l, err := newLabeller(ctx, v, file, o.Only)
		if err != nil {
			return err
		}
		return use(l)
	})
}

func ownLabelRules(name, text string) (query.Source, error) {
	if text != "" {
		return query.Source{Name: name, Text: text}, nil
	}
	if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) && name != "-" {
		return query.Source{}, diag.At(name, 0, "no such rule file").WithHint("the built-in ones for labelling are default and semantic")
	}
	file, err := textfile.Read(name)
	return query.Source{Name: file.Name, Text: file.Text}, err
}

func newLabeller(ctx context.Context, v *graph.Snapshot, file query.Source, only []string) (*discourse.Labeller, error) {
	return discourse.NewLabeller(ctx, programs.WithBuiltins(v, query.Options{Files: []query.Source{file}}), only)
}
