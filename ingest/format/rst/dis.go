package rst

import (
	"strings"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// disReader reads the bracketed trees of the RST Discourse Treebank.
type disReader struct {
	file, rest string
	line       int
	document   Document
}

func readDis(file textfile.File) ([]Document, error) {
	r := disReader{file: file.Name, rest: file.Text, line: 1}
	for r.skipSpace(); r.rest != ""; r.skipSpace() {
		var top node
		if err := r.bracket(&top, 0); err != nil {
			return nil, err
		}
		for _, root := range top.children {
			if _, err := r.document.link(r.file, root, 0); err != nil {
				return nil, err
			}
		}
	}
	return []Document{r.document}, nil
}

func (r *disReader) take(n int) string {
	taken := r.rest[:n]
	r.line += strings.Count(taken, "\n")
	r.rest = r.rest[n:]
	return taken
}

func (r *disReader) skipSpace() { r.take(len(r.rest) - len(strings.TrimLeft(r.rest, " \t\n"))) }

func (r *disReader) word() string {
	r.skipSpace()
	return r.take(max(0, strings.IndexAny(r.rest, " \t\n()")))
}

func (r *disReader) accept(prefix string) bool {
	r.skipSpace()
	if !strings.HasPrefix(r.rest, prefix) {
		return false
	}
	r.take(len(prefix))
	return true
}

// bracket reads one bracket: a child of the parent, or a property of it.
func (r *disReader) bracket(parent *node, depth int) error {
	if depth > maxDepth {
		return tooDeep(r.file, r.line)
	}
	if !r.accept("(") {
		return diag.At(r.file, r.line, "expected an opening or closing bracket")
	}
	switch name := r.word(); name {
	case "Root", "Nucleus", "Satellite":
		n := &node{unit: -1, role: nucleus, line: r.line}
		if name == "Satellite" {
			n.role = satellite
		}
		parent.children = append(parent.children, n)
		for !r.accept(")") {
			if err := r.bracket(n, depth+1); err != nil {
				return err
			}
		}
		return nil
	case "rel2par":
		parent.relation = r.word()
	case "text":
		if err := r.text(parent); err != nil {
			return err
		}
	default:
		r.take(max(0, strings.IndexAny(r.rest, "()")))
	}
	if !r.accept(")") {
		return diag.At(r.file, r.line, "expected a closing bracket")
	}
	return nil
}

func (r *disReader) text(leaf *node) error {
	opened, line := r.accept("_!"), r.line
	end := strings.Index(r.rest, "_!")
	if !opened || end < 0 || leaf.unit >= 0 {
		return diag.At(r.file, line, "a leaf needs one text, between _! and _!")
	}
	leaf.unit = len(r.document.Units)
	text := strings.ReplaceAll(r.take(end), "<P>", " ")
	r.document.Units = append(r.document.Units, Unit{Text: textfile.Tidy(text), Line: line})
	r.accept("_!")
	return nil
}
