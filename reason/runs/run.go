// Package runs keeps the results of answering, labelling and the other tasks as facts, and measures and compares them.
package runs

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"procreason/graph"
)

// Task is what a run did.
type Task string

// The tasks.
const (
	Answer   Task = "answer"
	Label    Task = "label"
	Steps    Task = "steps"
	Tracking Task = "tracking"
	Manuals  Task = "manuals"
)

var tasks = []Task{Answer, Label, Steps, Tracking, Manuals}

// SourcePrefix starts the name of the source that holds a run.
const SourcePrefix = graph.RunPrefix

// Run is the result of one task on some files.
type Run struct {
	Name     string   `json:"name"`
	Task     Task     `json:"task"`
	Settings Settings `json:"settings"`
	Cases    []*Case  `json:"-"`
	// Units are those of all the labelled files, and Rules the text of each rule that gave a label.
	Units []Unit            `json:"-"`
	Rules map[string]string `json:"-"`
	// CauseHelp says in a line what each cause means.
	CauseHelp map[string]string `json:"-"`
}

// Settings say what a run was made with.
type Settings struct {
	// Rules is a built-in name or a path. RulesText is the text that a path had at the time.
	Rules     string `json:"rules"`
	RulesText string `json:"rules_text,omitempty"`
	// Roles is the table that gave the questions' roles.
	Roles   string   `json:"roles,omitempty"`
	Sources []string `json:"sources,omitempty"`
	Only    []string `json:"only,omitempty"`
}

// Case is one thing that can be right or wrong: a question, a link, a line of a guide, or what a step does to a thing.
type Case struct {
	// Number is the case's place in its run, from 1.
	Number int    `json:"number"`
	ID     string `json:"id"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Text   string `json:"text"`
	// Passage is the text that a question is about.
	Passage string `json:"passage,omitempty"`
	// Gold and Predicted are labels of options, relations, or what the task gives in words. Either may be empty.
	Gold       string  `json:"gold,omitempty"`
	Predicted  string  `json:"predicted,omitempty"`
	Confidence float64 `json:"confidence"`
	Wrong      bool    `json:"wrong"`
	Cause      string  `json:"cause,omitempty"`

	Options []Option `json:"options,omitempty"`
	Fillers []Filler `json:"fillers,omitempty"`
	// Unknown says that the right option named nothing, and Matches lists the roles in which it had evidence.
	Unknown bool     `json:"unknown,omitempty"`
	Matches []string `json:"matches,omitempty"`

	Link *Link `json:"link,omitempty"`
	// Traits say how the case was worked out, or what it is like, for the rules that give causes.
	Traits []Trait `json:"traits,omitempty"`
}

// Trait is something noted of a case, such as its basis, which may be "derived".
type Trait struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Series names the trait that the cases of one text share, if they are best read side by side.
const Series = "series"

// Note adds a trait, unless its value is empty.
func (c *Case) Note(name, value string) {
	if value != "" {
		c.Traits = append(c.Traits, Trait{name, value})
	}
}

// Trait returns the value of a trait, or "".
func (c *Case) Trait(name string) string {
	if i := slices.IndexFunc(c.Traits, func(t Trait) bool { return t.Name == name }); i >= 0 {
		return c.Traits[i].Value
	}
	return ""
}

// Option is a choice of a question. Its Score is nil if the rules gave none.
type Option struct {
	Label string   `json:"label"`
	Text  string   `json:"text"`
	Score *float64 `json:"score"`
}

// Filler is the words that fill a role in a question.
type Filler struct {
	Role string `json:"role"`
	Text string `json:"text"`
}

// Link joins two of a run's Units, by their numbers.
type Link struct {
	First   int    `json:"first"`
	Second  int    `json:"second"`
	Nucleus string `json:"nucleus"`
	Head    string `json:"head"`
	Rule    string `json:"rule"`
}

// Unit is a discourse unit. Its Number is its place in the run, from 1.
type Unit struct {
	Number int     `json:"number"`
	File   string  `json:"file"`
	Line   int     `json:"line"`
	Text   string  `json:"text"`
	Events []Event `json:"events,omitempty"`
}

// Event is a verb with its VerbNet class, and its arguments in words.
type Event struct {
	Verb      string `json:"verb"`
	Class     string `json:"class"`
	Arguments string `json:"arguments"`
}

// CheckSave reports, before any work is done, why a run could not be saved under a name with these files of rules or roles.
func CheckSave(name string, files ...string) error {
	if slices.Contains(files, "-") {
		return errors.New("a saved run cannot take its rules or roles from standard input: put them in a file")
	}
	return CheckName(name)
}

// CheckName refuses a name that would be awkward in a command, a query or a URL.
func CheckName(name string) error {
	const longest = 80
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.+", r)
	}
	if name == "" || len(name) > longest || name[0] == '-' || strings.ContainsFunc(name, odd) {
		return fmt.Errorf("%q cannot name a run: use up to %d letters, digits and - _ . + with no - in front", name, longest)
	}
	return nil
}

// Add appends a case and numbers it.
func (r *Run) Add(c *Case) {
	r.Cases = append(r.Cases, c)
	c.Number = len(r.Cases)
}

// UnitsOf returns the units of one file.
func (r *Run) UnitsOf(file string) []Unit {
	start := slices.IndexFunc(r.Units, func(u Unit) bool { return u.File == file })
	if start < 0 {
		return nil
	}
	end := start
	for end < len(r.Units) && r.Units[end].File == file {
		end++
	}
	return r.Units[start:end]
}

// Right reports whether the case has a gold label and the rules chose it.
func (c *Case) Right() bool { return c.Gold != "" && !c.Wrong }

// Wanted returns the gold label in words.
func (c *Case) Wanted() string { return c.words(c.Gold) }

// Given returns the predicted label in words.
func (c *Case) Given() string { return c.words(c.Predicted) }

func (c *Case) words(label string) string {
	if i := slices.IndexFunc(c.Options, func(o Option) bool { return o.Label == label }); i >= 0 {
		return c.Options[i].Text
	}
	return label
}
