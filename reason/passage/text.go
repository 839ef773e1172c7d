package passage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/format/textfile"
)

// String lays the analysis out for a person to read: the sentence, its tree, its roles and its events.
func (a *Analysis) String() string {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s\n\n", textfile.Squeeze(a.Text))
	for root := range a.Children(english.Root) {
		a.writeTree(w, root, "  ", "  ")
	}
	fmt.Fprintln(w)
	for _, f := range a.Roles {
		fmt.Fprintf(w, "  %s\t%s\n", f.Role, textfile.Squeeze(a.Phrase(f.Span)))
	}
	for i := range a.Events {
		a.writeEvent(w, &a.Events[i])
	}
	_ = w.Flush() // a strings.Builder cannot fail
	return b.String()
}

// writeTree prints a word after one prefix, and the words below it after another.
func (a *Analysis) writeTree(w *tabwriter.Writer, token int, prefix, below string) {
	t := &a.Tokens[token]
	fmt.Fprintf(w, "%s%s\t%s\t%s\t%s\t%s\n", prefix, t.Text, t.Dep, t.UPOS, t.XPOS, t.Lemma)
	children := slices.Collect(a.Children(token))
	for i, child := range children {
		if i < len(children)-1 {
			a.writeTree(w, child, below+"├─ ", below+"│  ")
		} else {
			a.writeTree(w, child, below+"└─ ", below+"   ")
		}
	}
}

func (a *Analysis) writeEvent(w *tabwriter.Writer, e *events.Event) {
	fmt.Fprintf(w, "\n  event %s: %s, %s", e.Lemma, e.TopClass, e.Pattern)
	if e.Lender != "" {
		fmt.Fprintf(w, ", borrowed from %s", e.Lender)
	}
	if e.Negated {
		fmt.Fprint(w, ", denied")
	}
	fmt.Fprintln(w)
	for _, argument := range e.Arguments {
		fmt.Fprintf(w, "    %s\t%s", argument.Role, textfile.Squeeze(a.Phrase(argument.Span)))
		if types := argument.Types.String(); types != "" {
			fmt.Fprintf(w, " (%s)", types)
		}
		fmt.Fprintln(w)
	}
	for _, p := range e.Predicates {
		args := make([]string, len(p.Args))
		for i, binding := range p.Args {
			args[i] = cmp.Or(strings.Join(binding.Words, " and "), "?"+binding.Role)
		}
		name := p.Name
		if p.Negated {
			name = "not " + name
		}
		fmt.Fprintf(w, "    %s\t%s(%s)\n", p.Phase, name, strings.Join(args, ", "))
	}
}
