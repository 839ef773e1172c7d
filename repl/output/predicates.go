package output

import (
	"io"

	"procreason/query"
)

// Predicates prints one row for each predicate.
func Predicates(out io.Writer, format Format, predicates []query.Predicate) error {
	w := New(out, format, "predicate", "kind", "facts", "help")
	for _, p := range predicates {
		if err := w.Row(Text(p.Signature()), Text(p.Kind), Int(p.Facts), OptionalText(p.Help)); err != nil {
			return err
		}
	}
	return w.Close()
}
