package graph

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
)

// Export writes every fact as N-Quads, with its source as the label. Comments tell which files and folders the
// sources were read from: see notes.go.
func (v *Snapshot) Export(ctx context.Context, w io.Writer, progress Progress) error {
	e := exporter{out: bufio.NewWriterSize(w, 64<<10), labels: map[string][]byte{}}
	e.shared = writeNotes(e.out, v.Sources())
	var done, total int64
	predicates := v.Predicates()
	for _, p := range predicates {
		total += int64(p.Facts)
	}
	var quads []Quad
	for _, p := range predicates {
		speller := newSpeller(p.Key)
		for tuple, holders := range v.Relation(p.Key).scan() {
			quads = speller.appendQuads(quads[:0], v, tuple, true)
			// A fact is checked before it is written, since a damaged block reads as empty terms.
			if err := cmp.Or(ctx.Err(), v.Err()); err != nil {
				return err
			}
			if err := e.writeFact(quads, holders); err != nil {
				return err
			}
		}
		done += int64(p.Facts)
		progress.Report("exporting", done, total)
	}
	if err := v.Err(); err != nil {
		return err
	}
	return e.out.Flush()
}

type exporter struct {
	out *bufio.Writer
	// labels holds the spelling of each source, and shared the sources that come from more than one file.
	labels map[string][]byte
	shared map[string]bool
	// predicates holds the spelling of each edge of the fact before, which is most often that of the next too.
	predicates []spelledName
	// So is its subject.
	subject        Term
	spelledSubject []byte
}

type spelledName struct {
	name    string
	spelled []byte
}

// writeFact writes a fact's quads once for each label that it has, and for each datatype under that label.
func (e *exporter) writeFact(quads []Quad, holders []*Source) error {
	order := func(s, t *Source) int {
		return cmp.Or(cmp.Compare(s.Name, t.Name), cmp.Compare(s.Datatype, t.Datatype))
	}
	slices.SortFunc(holders, order)
	for len(holders) > 0 {
		source, alike := holders[0], 1
		for alike < len(holders) && order(source, holders[alike]) == 0 {
			alike++
		}
		label := e.label(source.Name)
		for i, q := range quads {
			line := append(append(e.out.AvailableBuffer(), e.spellSubject(q.Subject)...), ' ')
			line = append(append(line, e.predicate(i, q.Predicate)...), ' ')
			line = append(appendTerm(line, q.Object, source.Datatype), ' ')
			line = append(append(line, label...), " ."...)
			if len(e.shared) > 0 && e.shared[source.Name] {
				line = appendFilesNote(line, holders[:alike])
			}
			if _, err := e.out.Write(append(line, '\n')); err != nil {
				return err
			}
		}
		holders = holders[alike:]
	}
	return nil
}

func (e *exporter) spellSubject(t Term) []byte {
	if t != e.subject || e.spelledSubject == nil {
		e.subject, e.spelledSubject = t, appendTerm(e.spelledSubject[:0], t, "")
	}
	return e.spelledSubject
}

func (e *exporter) predicate(edge int, name string) []byte {
	if edge >= len(e.predicates) || e.predicates[edge].name != name {
		e.predicates = append(e.predicates[:edge], spelledName{name, appendName(nil, name)})
	}
	return e.predicates[edge].spelled
}

func (e *exporter) label(source string) []byte {
	label := e.labels[source]
	if label == nil {
		label = appendLabel(nil, source)
		e.labels[source] = label
	}
	return label
}

// appendLabel spells a source's name. A label that was a blank node in its file is one again.
func appendLabel(out []byte, source string) []byte {
	if name, blank := strings.CutPrefix(source, "_:"); blank && isBlankName(name) && HasScope(name) {
		return append(out, source...)
	}
	return appendName(out, source)
}
