package browser

import (
	"html/template"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"procreason/reason/measure"
	"procreason/repl/output"
)

func templateFuncs() template.FuncMap {
	decimals := regexp.MustCompile(`(\d\.\d{3})\d{4,}\b`)
	return template.FuncMap{
		"brief": func(goal string) string { return decimals.ReplaceAllString(goal, "$1…") },
		"link":  link, "atom": atomOf, "clip": output.Clip, "count": thousands, "base": filepath.Base,
		"words":      func(name string) string { return strings.ReplaceAll(name, "_", " ") },
		"unlabelled": unlabelled, "local": localName,
		"static": func(pattern string) ([]string, error) { return fs.Glob(staticFiles, "static/"+pattern) },
		"list":   func(items ...string) []string { return items },
	}
}

// unlabelled drops the "Note:" from the start of a text that a page already labels as a note.
func unlabelled(label, text string) string {
	if start, rest, found := strings.Cut(text, ":"); found && strings.EqualFold(start, label) {
		return strings.TrimSpace(rest)
	}
	return text
}

func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return thousands(n/1000) + "," + strconv.Itoa(1000 + n%1000)[1:]
}

// score is an accuracy as pages show it, in percent.
type score struct {
	Right   int     `json:"right"`
	Total   int     `json:"total"`
	Percent float64 `json:"percent"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
}

// scoreOf returns nil if nothing was counted.
func scoreOf(a measure.Accuracy) *score {
	if a.Total == 0 {
		return nil
	}
	low, high := a.Interval()
	return &score{a.Right, a.Total, a.Percent(), low, high}
}
