package browser

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"procreason/ingest/format/questions"
	"procreason/ingest/format/textfile"
	"procreason/ingest/process"
	"procreason/reason"
	"procreason/reason/programs"
	"procreason/reason/runs"
)

// maxPassage is the most bytes of a passage, as in a file of questions.
const maxPassage = 64 << 10

// questionForm is what the boxes of the question page hold.
type questionForm struct {
	Inline  string `json:"question"`
	Passage string `json:"passage,omitempty"`
	Source  string `json:"source,omitempty"`
	// Rules names the rules in the box, and RulesText is their text unless they are built in and unedited.
	Rules     string `json:"rules"`
	RulesText string `json:"rules_text,omitempty"`
	// With names built-in rules that answer while RulesText waits in the box.
	With string `json:"with,omitempty"`

	Sources []sourceChoice `json:"-"`
	// FaultLine is the line of the rules that an error names.
	FaultLine int `json:"-"`
}

// Choices lists the built-in rule files that answer questions.
func (*questionForm) Choices() []struct{ Name, Help string } {
	return []struct{ Name, Help string }{
		{"default", "Reasons where it can, and else weighs all the evidence"}, {"roles", "Matches words role by role"},
		{"bow", "Matches words with whole sentences"}, {"roles+bow", "The sum of roles and bow"}, {"bm25", "Counts shared words, as a search engine does"},
	}
}

// Draft is the text to start editing the rules from.
func (f *questionForm) Draft() string {
	builtin, _ := programs.BuiltinText(f.Rules) // a file of the user's comes with RulesText
	return cmp.Or(f.RulesText, builtin)
}

// Rows is the height of the question's box, in lines.
func (f *questionForm) Rows() int { return min(max(3, strings.Count(f.Inline, "\n")+2), 12) }

// Builtin returns the name of the rules that answer, or "" if they are the user's own.
func (f *questionForm) Builtin() string {
	if f.RulesText != "" {
		return f.With
	}
	return f.Rules
}

// asking is a question with how it is to be answered.
type asking struct {
	reason.Question
	options reason.AnswerOptions
	// roles are those that a saved run was given. Otherwise they are nil.
	roles []process.Filler
}

// read fills the form, and finds what is asked: a saved case as it was run, but for what the address changes.
func (p *questionPage) read(rq *request) (a asking, err error) {
	p.Inline, p.Passage, p.Source = typed(rq.Get("q")), typed(rq.Get("passage")), rq.Get("source")
	var settings runs.Settings
	if rq.Has("run") {
		if p.savedCase, err = findCase(rq, runs.Answer); err != nil {
			return a, err
		}
		a.Question, settings = questionOf(p.Case), p.Run.Settings
		if p.Inline == "" {
			p.Inline, p.Passage = inline(a.Question), a.Passage
		}
		p.Edited = p.Inline != inline(a.Question) || p.Passage != a.Passage
	}
	p.readRules(rq, settings)
	if p.Sources, err = rq.store.Texts(p.Source); err != nil {
		return a, err
	}
	if a.options = (reason.AnswerOptions{Rules: p.Builtin(), Sources: settings.Sources}); a.options.Rules == "" {
		a.options.Rules, a.options.RulesText = p.Rules, p.RulesText
	}
	if p.Source != "" {
		a.options.Sources = []string{p.Source}
	}
	switch {
	case p.Case != nil && !p.Edited && settings.Roles != "":
		a.roles = []process.Filler{}
		for _, f := range p.Case.Fillers {
			a.roles = append(a.roles, process.Filler{Role: f.Role, Text: f.Text, Start: -1})
		}
	case p.Edited, p.Case == nil && p.Inline != "":
		a.Question, err = p.parse(rq.Get("gold"))
	}
	return a, err
}

func (f *questionForm) readRules(rq *request, saved runs.Settings) {
	if f.Rules, f.RulesText = cmp.Or(saved.Rules, "default"), saved.RulesText; rq.Has("rules") || rq.Has("program") {
		f.Rules, f.RulesText = cmp.Or(rq.Get("rules"), f.Rules), typedRules(rq.Get("program"))
	}
	if builtin, _ := programs.BuiltinText(f.Rules); f.RulesText == typedRules(builtin) {
		f.RulesText = ""
	}
	if with := rq.Values["with"]; with != nil {
		f.With = with[len(with)-1] // a pressed button comes after the hidden field
	}
	if f.RulesText == "" {
		f.Rules, f.With = cmp.Or(f.With, f.Rules), ""
	}
}

// typedRules keeps the blank lines at the start, so that an error counts lines as the box does.
func typedRules(text string) string { return strings.TrimRight(withPlainLineEnds(text), " \t\n") }

// parse reads the typed question. The key, if the text has none, is the label of an option or "".
func (f *questionForm) parse(key string) (reason.Question, error) {
	q, err := reason.ParseQuestion(f.Inline)
	if q.Passage = strings.TrimSpace(textfile.Clean(f.Passage) + " " + q.Passage); len(q.Passage) > maxPassage {
		return q, fmt.Errorf("the passage is longer than the limit of %d kB: add it to the store with reason ingest, and choose it as the source", maxPassage>>10)
	}
	if slices.ContainsFunc(q.Options, func(o questions.Option) bool { return o.Label == key }) {
		q.Key = cmp.Or(q.Key, key)
	}
	return q, err
}

func questionOf(c *runs.Case) reason.Question {
	q := reason.Question{Stem: c.Text, Passage: c.Passage, Key: c.Gold}
	for _, o := range c.Options {
		q.Options = append(q.Options, questions.Option{Label: o.Label, Text: o.Text})
	}
	return q
}

// inline writes a question and its options as one would type them.
func inline(q reason.Question) string {
	text := q.Stem
	for _, o := range q.Options {
		text += "\n(" + o.Label + ") " + o.Text
	}
	return text
}
