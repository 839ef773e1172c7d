package textfile

import (
	"regexp"
	"strings"
	"sync"
)

// dataSign recognises a data format, either by how its text starts or by how nearly all of its lines look.
type dataSign struct {
	kind        string
	start, line *regexp.Regexp
}

var turtleStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:@(?:prefix|base)\s|(?i:prefix)\s+[\w.-]*:\s*<|BASE\s+<|(?:<[^<>\s]*[:#][^<>\s]*>|_:\w+)\s+(?:a\s+)?(?:<[^<>\s]*[:#][^<>\s]*>|\w*:\w))`)
})

var dataSigns = sync.OnceValue(func() []dataSign {
	return []dataSign{
		{kind: "JSON", start: regexp.MustCompile(`^(?:[\[\s]*\{\s*["}]|\[[\[\s]*(?:"[^"]*"|-?[\d.]+)\s*,[^\]]*\][\],]*\s*(?:$|\[|\n))`)},
		{kind: "XML", start: regexp.MustCompile(`^(?:<\?xml|<rdf:RDF|<\w+:\w+[^<>]*\sxmlns)`)},
		{kind: "SQL", start: regexp.MustCompile(`^(?:CREATE TABLE|INSERT INTO|BEGIN TRANSACTION|PRAGMA) ?\S`)},
		{kind: "Turtle", line: regexp.MustCompile(`^\s*(?:(?:<[^<>\s]*>|\w*:\w+|a)\s+)+(?:<[^<>\s]*>|\w*:\w+|".*"\S*|[\d.]+)\s*[.;,]$`)},
		{kind: "a file of facts or rules", line: regexp.MustCompile(`^(?:%|:- |\s*[a-z]\w*\(.*(?:\)[.,]|:-)\s*(?:%.*)?$)`)},
		{kind: "a table", line: regexp.MustCompile(`^(?:"[^"]*"|[^,]*)(?:,(?:"[^"]*"|[^, ][^,]*|))+$|^[^;]*(?:;(?:[^; ][^;]*)?){2,}$|^[^\t]+(?:\t[^\t]*){2,}$`)},
		{kind: "YAML or a file of settings", line: regexp.MustCompile(`^(?:---$|\[[\w. -]+\]$|\s*(?:- )?[a-z_][\w.-]*(?::|\s*=)(?:\s*\S+| ".*")?$|\s+- \S+$)`)},
	}
})

// IsTurtle reports whether a text starts as RDF does in Turtle, TriG or N3.
func (f File) IsTurtle() bool {
	first := f.FirstStatement()
	return first != "" && strings.ContainsRune("@<_PpB", rune(first[0])) && turtleStart().MatchString(first[:min(len(first), sampleSize)])
}

// DataKind names the data format that a text is in, such as "Turtle", or returns "" for what may be running text.
func (f File) DataKind() string {
	if f.IsTurtle() {
		return "Turtle"
	}
	sample := strings.TrimSpace(f.Text[:min(len(f.Text), sampleSize)])
	var lines []string
	for line := range strings.Lines(sample) {
		if line = strings.TrimRight(line, " \n"); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	for _, sign := range dataSigns() {
		if sign.start != nil && sign.start.MatchString(sample) && !strings.Contains(sample, "<html") {
			return sign.kind
		}
		matching := 0
		for _, line := range lines {
			if sign.line != nil && sign.line.MatchString(line) {
				matching++
			}
		}
		// One line of prose may well look like a row or a setting. The sample may end within a line.
		if matching > 1 && 10*matching >= 9*len(lines) || matching == 1 && len(lines) == 1 && strings.HasSuffix(sample, ").") && sign.kind != "a table" {
			return sign.kind
		}
	}
	return ""
}
