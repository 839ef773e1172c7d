package output

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"procreason/reason"
)

// Dot draws the steps of procedures for Graphviz. A dashed arrow runs from a step to one that needs it.
func Dot(out io.Writer, procedures ...*reason.Procedure) error {
	shapes := [...]string{
		stepShape:     `shape=box, style=rounded`,
		decisionShape: `shape=hexagon, style=filled, fillcolor="#eef3fb"`,
		warningShape:  `shape=note, style=filled, fillcolor="#fdf0d5"`,
		endShape:      `shape=oval`,
	}
	styles := [...]string{needsEdge: `, style=dashed, color="#3b6fb6", constraint=false`, warningEdge: `, style=dotted, arrowhead=none`}
	d, w := newDiagram(procedures), bufio.NewWriter(out)
	fmt.Fprint(w, "digraph steps {\n  graph [fontname=Helvetica]\n  node [fontname=Helvetica]\n  edge [fontname=Helvetica]\n")
	for i, g := range d.groups {
		fmt.Fprintf(w, "  subgraph cluster_%d {\n    label=\"%s\"\n", i+1, dotText(Clip(longestBox, g.title)))
		for _, n := range g.nodes {
			lineEnd := `\l` // to the left
			if n.shape == decisionShape || n.shape == endShape {
				lineEnd = `\n`
			}
			fmt.Fprintf(w, "    %s [label=\"%s\", %s]\n", n.id, joinLines(n.lines, dotText, lineEnd)+lineEnd, shapes[n.shape])
		}
		fmt.Fprintln(w, "  }")
	}
	for _, e := range d.edges {
		fmt.Fprintf(w, "  %s -> %s [label=\"%s\"%s]\n", e.from, e.to, dotText(e.label), styles[e.style])
	}
	fmt.Fprintln(w, "}")
	return w.Flush()
}

// dotText hides what Graphviz acts on in a label: quotes, escapes such as \N, and entities.
func dotText(s string) string {
	return strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(Line(s))
}

// Mermaid draws the steps of procedures as a Mermaid flowchart. A dashed arrow runs from a step to one that needs it.
func Mermaid(out io.Writer, procedures ...*reason.Procedure) error {
	brackets := [...][2]string{stepShape: {"(", ")"}, decisionShape: {"{{", "}}"}, warningShape: {">", "]"}, endShape: {"([", "])"}}
	arrows := [...]string{flowEdge: "-->", needsEdge: "-.->", warningEdge: "-.-"}
	d, w := newDiagram(procedures), bufio.NewWriter(out)
	fmt.Fprintln(w, "flowchart TD")
	for i, g := range d.groups {
		fmt.Fprintf(w, "  subgraph g%d[\"%s\"]\n    direction TB\n", i+1, mermaidText(Clip(longestBox, g.title)))
		for _, n := range g.nodes {
			fmt.Fprintf(w, "    %s%s\"%s\"%s\n", n.id, brackets[n.shape][0], joinLines(n.lines, mermaidText, "<br>"), brackets[n.shape][1])
		}
		fmt.Fprintln(w, "  end")
	}
	for _, e := range d.edges {
		label := ""
		if e.label != "" {
			label = `|"` + mermaidText(e.label) + `"|`
		}
		fmt.Fprintf(w, "  %s %s%s %s\n", e.from, arrows[e.style], label, e.to)
	}
	return w.Flush()
}

// mermaidText spells as a code each mark that Mermaid could take for its own syntax, HTML, Markdown, TeX or an icon.
func mermaidText(s string) string {
	var b strings.Builder
	s = Line(s)
	number := len(s) - len(strings.TrimLeft(s, "0123456789"))
	for i, r := range s {
		startsList := i == number && strings.HasPrefix(s[i+1:], " ") && strings.ContainsRune(".)-+", r)
		if startsList || strings.ContainsRune("\"#&<>`|\\%$*_~[]{};", r) || r == ':' && i+1 < len(s) && s[i+1] != ' ' {
			fmt.Fprintf(&b, "#%d;", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func joinLines(lines []string, spell func(string) string, separator string) string {
	spelled := make([]string, len(lines))
	for i, line := range lines {
		spelled[i] = spell(line)
	}
	return strings.Join(spelled, separator)
}
