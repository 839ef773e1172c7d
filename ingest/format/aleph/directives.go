package aleph

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/ingest/format/textfile"
	"procreason/query/syntax"
)

// directives takes Aleph's own directives out of a clause, and leaves the others for the query engine to judge.
func (b *Background) directives(f *file, c syntax.Clause) error {
	var kept []string
	all := c.Body.Operands(",")
	for _, d := range all {
		taken, err := b.directive(f.Source, d)
		if err != nil {
			return err
		}
		if !taken {
			b.Uses = b.Uses || d.Name == "use"
			kept = append(kept, strings.Join(strings.Fields(f.Slice(d.Span)), " "))
		}
	}
	if len(kept) == 0 {
		f.edits = append(f.edits, edit{Span: c.Span})
	} else if len(kept) < len(all) {
		f.edits = append(f.edits, edit{Span: c.Span, text: ":- " + strings.Join(kept, ", ") + "."})
	}
	return nil
}

func (b *Background) directive(source *syntax.Source, d *syntax.Term) (taken bool, err error) {
	switch {
	case d.Kind == syntax.List:
		return true, b.consult(source, d.Args)
	case d.Is("consult", 1) || d.Is("ensure_loaded", 1) || d.Is("include", 1):
		return true, b.consult(source, d.Args)
	case d.Name == "modeh":
		m, err := readMode(source, d)
		if err == nil && !slices.ContainsFunc(m.Args, Argument.IsVariable) {
			err = source.Errorf(d.Span, "a head needs a + or - argument")
		}
		b.Bias.Heads = append(b.Bias.Heads, m)
		return true, err
	case d.Name == "modeb":
		m, err := readMode(source, d)
		b.Bias.Body = append(b.Bias.Body, m)
		return true, err
	case d.Name == "mode":
		// Such a mode may serve for the head and for the body. The examples say which predicate is the head.
		m, err := readMode(source, d)
		b.Bias.Heads, b.Bias.Body = append(b.Bias.Heads, m), append(b.Bias.Body, m)
		return true, err
	case d.Name == "determination":
		return true, b.determination(source, d)
	case d.Is("set", 2) || d.Is("aleph_set", 2):
		value, ground := d.Args[1].Ground()
		if !ground || !d.Args[0].IsAtom() {
			return true, source.Errorf(d.Span, "set needs a name and a value").WithHint("write set(noise, 5)")
		}
		b.Settings = append(b.Settings, Setting{d.Args[0].Name, value, source, d.Span})
		return true, nil
	case slices.Contains([]string{"lazy_evaluate", "commutative", "symmetric", "positive_only", "noset"}, d.Name):
		b.Warnings = append(b.Warnings, fmt.Sprintf("%s: Aleph's %s has no effect here", source.Position(d.Start), d.Key()))
		return true, nil
	}
	return false, nil
}

func (b *Background) determination(source *syntax.Source, d *syntax.Term) error {
	var keys []graph.Key
	for _, arg := range d.Args {
		if arg.Is("/", 2) && arg.Args[0].IsAtom() {
			value, _ := arg.Args[1].Ground()
			if arity, ok := value.Int(); ok {
				keys = append(keys, graph.Key{Name: arg.Args[0].Name, Arity: int(arity)})
			}
		}
	}
	if len(keys) != 2 || len(d.Args) != 2 {
		return source.Errorf(d.Span, "determination needs two predicates").WithHint("write determination(grandparent/2, parent/2)")
	}
	b.Bias.Determinations[keys[0]] = append(b.Bias.Determinations[keys[0]], keys[1])
	return nil
}

// consult reads each named file once. As in Prolog, the name starts from the folder of this file and may leave out .pl.
func (b *Background) consult(source *syntax.Source, names []syntax.Term) error {
	for _, name := range names {
		if name.Kind != syntax.Constant {
			return source.Errorf(name.Span, "only a file can be consulted, not a Prolog library").WithHint("remove it, or put the file's path in single quotes")
		}
		path := name.Name
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(source.Name), path)
		}
		if _, err := os.Stat(path + ".pl"); err == nil {
			path += ".pl"
		}
		if absolute, _ := filepath.Abs(path); slices.ContainsFunc(b.files, func(f *file) bool { return f.absolute == absolute }) {
			continue
		}
		consulted, err := textfile.Read(path)
		if err != nil {
			return source.Errorf(name.Span, "%v", err)
		}
		if err := b.parse(consulted.Name, consulted.Text); err != nil {
			return err
		}
	}
	return nil
}
