package mine

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"procreason/ingest/document"
	"procreason/ingest/knowledge/library"
	"procreason/ingest/process"
)

// Row is one of the best sentences of a process. As JSON, it holds all that a merge needs.
type Row struct {
	Process string `json:"process"`
	// Kind is what the parse found the sentence to be: a definition, an example, a mention, or unrelated. Or it is from a section.
	Kind string `json:"kind"`
	document.Excerpt
	Roles []Role `json:"roles"`
	// Structure holds what the sentence says outright, as lines of a process file: "needs: light".
	Structure []string `json:"structure,omitempty"`
	// Aliases are the other names by which the sentence calls the process.
	Aliases []string `json:"aliases,omitempty"`
	File    string   `json:"file"`
	Line    int      `json:"line"`
	// Group and Score are the judgement before the parse, by which the sentence was kept. Near copies share a Key.
	Group string `json:"group"`
	Score int    `json:"score"`
	Key   uint64 `json:"key,string"`
}

// Role is the words that fill a role. Start is their byte offset in the sentence.
type Role struct {
	Role  string `json:"role"`
	Text  string `json:"text"`
	Start int    `json:"start"`
}

// kinds names each process.Kind. An unrelated sentence has a word that only looks like the name. It is in no process file,
// but stays among the rows, because it has taken a place.
var kinds = []string{process.Definition: "definition", process.Example: "example", process.Mention: "mention", process.InSection: "section"}

const unrelated = "unrelated"

// IsRelated reports whether the parse bore out that the sentence speaks of the process.
func (r Row) IsRelated() bool { return r.Kind != unrelated }

// take adds what the parse found.
func (r *Row) take(said process.Process) {
	frame := said.Frames[0]
	r.Kind, r.Structure = kinds[frame.Kind], library.Structure(said)
	for _, f := range frame.Fillers {
		r.Roles = append(r.Roles, Role(f))
	}
	for _, alias := range said.Aliases {
		if alias = plainName(alias); isAlias(alias) {
			r.Aliases = append(r.Aliases, alias)
		}
	}
}

// isAlias reports whether a name can stand in the list after "also:".
func isAlias(name string) bool {
	return name != "" && name == plainName(name) && !strings.ContainsAny(name, ",;")
}

func (r *Row) frame() process.Frame {
	frame := process.Frame{Text: r.Text, Origin: process.Origin{File: r.File, Line: r.Line}}
	if r.After != "" {
		frame.Text += " " + r.After
	}
	for _, role := range r.Roles {
		frame.Fillers = append(frame.Fillers, process.Filler(role))
	}
	return frame
}

// WriteRows writes rows as JSON lines.
func WriteRows(out io.Writer, rows []Row) error {
	buffered := bufio.NewWriter(out)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	for i := range rows {
		if err := encoder.Encode(&rows[i]); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

var roleName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-z][a-z_]*$`) })

// readRow reads one JSON line, and refuses what would spoil a process file.
func readRow(line []byte) (r Row, g group, err error) {
	if err := json.Unmarshal(line, &r); err != nil {
		return r, 0, errors.New("it is no whole JSON object of the right fields")
	}
	at := slices.Index(groupNames[:], r.Group)
	switch {
	case at < 0 || r.Text == "" || r.Kind != unrelated && !slices.Contains(kinds, r.Kind):
		return r, 0, errors.New("it lacks its text, kind or group")
	case r.Process == "" || r.Process != plainName(r.Process) || slices.ContainsFunc(r.Aliases, func(alias string) bool { return !isAlias(alias) }):
		return r, 0, errors.New("a name is missing, or is not in lower case")
	}
	for _, role := range r.Roles {
		if !roleName().MatchString(role.Role) || role.Start < 0 || role.Start > len(r.Text) || !strings.HasPrefix(r.Text[role.Start:], role.Text) {
			return r, 0, fmt.Errorf("the role %q does not fit the text", role.Role)
		}
	}
	for _, line := range r.Structure {
		if _, ok := library.ReadStructure(line); !ok {
			return r, 0, fmt.Errorf("%q is no line of structure", line)
		}
	}
	return r, group(at), nil
}
