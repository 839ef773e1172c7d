package graph

import (
	"bufio"
	"cmp"
	"context"
	"io"
)

// Export writes every fact as N-Quads, with its source as the label.
func (v *Snapshot) Export(ctx context.Context, w io.Writer, progress Progress) error {
	out := bufio.NewWriterSize(w, 64<<10)
	// RDF allows no literal as a subject.
	plainSubject := func(t Term) bool { return t.Kind == KindAtom || t.Kind == KindBlank }
	var done, total int64
	predicates := v.Predicates()
	for _, p := range predicates {
		total += int64(p.Facts)
	}
	var label string
	var ending []byte
	for _, p := range predicates {
		for q := range v.quadsOf(p.Key, v.Relation(p.Key).scan(), plainSubject) {
			// A line is checked before it is written, since a damaged block reads as empty terms.
			if err := cmp.Or(ctx.Err(), v.Err()); err != nil {
				return err
			}
			if q.Label != label {
				label, ending = q.Label, append(appendIRI(ending[:0], q.Label), " .\n"...)
			}
			line := append(appendTerm(out.AvailableBuffer(), q.Subject), ' ')
			line = append(appendIRI(line, q.Predicate), ' ')
			line = append(appendTerm(line, q.Object), ' ')
			if _, err := out.Write(append(line, ending...)); err != nil {
				return err
			}
		}
		done += int64(p.Facts)
		progress.Report("exporting", done, total)
	}
	if err := v.Err(); err != nil {
		return err
	}
	return out.Flush()
}
