package browser

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"procreason/ingest/format/questions"
	"procreason/ingest/process"
	"procreason/reason"
	"procreason/reason/answer"
	"procreason/reason/programs"
	"procreason/reason/runs"
)

// shownOptions caps the cards of a question without options, where every process is one.
const shownOptions = 4

type questionPage struct {
	// Inline, Rules and RulesText fill the form.
	Inline    string `json:"question"`
	Rules     string `json:"rules"`
	RulesText string `json:"rules_text,omitempty"`

	// Run and Case are set for a question of a saved run, and Edited if it is now asked in other words.
	Run    *runs.Run  `json:"run,omitempty"`
	Case   *runs.Case `json:"case,omitempty"`
	Edited bool       `json:"edited,omitempty"`
	// NextWrong is the URL of the run's next wrong case.
	NextWrong string `json:"next_wrong,omitempty"`

	Stem     []piece       `json:"stem"`
	Fillers  []runs.Filler `json:"fillers"`
	Answer   string        `json:"answer,omitempty"`
	NoAnswer string        `json:"no_answer,omitempty"`
	Warnings []string      `json:"warnings,omitempty"`
	Cards    []card        `json:"options"`
	Proof    *step         `json:"proof,omitempty"`
}

// Choices lists the built-in rule files that answer questions.
func (*questionPage) Choices() []string {
	return []string{"default", "roles", "bow", "roles+bow", "bm25"}
}

// Draft is the text to start editing the rules from.
func (p *questionPage) Draft() string {
	builtin, _ := programs.BuiltinText(p.Rules) // a file of the user's comes with RulesText
	return cmp.Or(p.RulesText, builtin)
}

// piece is a stretch of the question, and the role that it fills, if any.
type piece struct {
	Text string `json:"text"`
	Role string `json:"role,omitempty"`
}

func showQuestion(rq *request, p *questionPage) error {
	q, settings, roles, err := p.read(rq)
	if err != nil || q.Stem == "" {
		return err
	}
	attempt, err := rq.store.Start(rq.ctx, q, settings, roles)
	if err != nil {
		return err
	}
	defer attempt.Close()
	result, err := attempt.Result()
	if err != nil {
		return err
	}
	p.Stem, p.Warnings = markRoles(attempt.Text(), attempt.Roles), result.Warnings
	for _, f := range attempt.Roles {
		p.Fillers = append(p.Fillers, runs.Filler{Role: f.Role, Text: f.Text})
	}
	if choice, ok := result.Choice(); ok {
		p.Answer = choice.Label
	} else {
		p.NoAnswer = result.WhyNoAnswer()
	}
	if p.Cards, err = cardsOf(rq, attempt, q, result.Ranking); err != nil {
		return err
	}
	if i := slices.IndexFunc(result.Ranking, func(s answer.Scored) bool { return s.Label == rq.Get("proof") }); i >= 0 {
		node, err := attempt.ProveShared(result.Ranking[i])
		if err != nil {
			return err
		}
		p.Proof, err = outline(rq, node)
		return err
	}
	return nil
}

// read finds what is asked and how: a saved case as it was run, but for what the address changes.
func (p *questionPage) read(rq *request) (q reason.Question, settings runs.Settings, roles []process.Filler, err error) {
	p.Inline, p.Rules, p.RulesText = typed(rq.Get("q")), cmp.Or(rq.Get("rules"), "default"), typed(rq.Get("program"))
	if rq.Has("run") {
		if p.Run, p.Case, err = findCase(rq); err != nil {
			return q, settings, nil, err
		}
		q, settings = questionOf(p.Case), p.Run.Settings
		p.NextWrong = nextWrong(p.Run, p.Case)
		if !rq.Has("rules") {
			p.Rules, p.RulesText = settings.Rules, settings.RulesText
		}
		p.Inline = cmp.Or(p.Inline, inline(q))
		p.Edited = p.Inline != inline(q)
	}
	settings.Rules, settings.RulesText = p.Rules, p.RulesText
	switch {
	case p.Case != nil && !p.Edited && settings.Roles != "":
		roles = []process.Filler{}
		for _, f := range p.Case.Fillers {
			roles = append(roles, process.Filler{Role: f.Role, Text: f.Text, Start: -1})
		}
	case p.Edited, p.Case == nil && p.Inline != "":
		saved := q
		if q, err = reason.ParseQuestion(p.Inline); slices.Equal(q.Options, saved.Options) {
			q.Key = cmp.Or(q.Key, saved.Key)
		}
	}
	return q, settings, roles, err
}

func findCase(rq *request) (*runs.Run, *runs.Case, error) {
	run, err := findRun(rq, "run")
	if err != nil {
		return nil, nil, err
	}
	c := run.Case(rq.number("case"))
	if c == nil || run.Task != runs.Answer {
		return nil, nil, missingError(fmt.Sprintf("the run %s has no question %q", run.Name, rq.Get("case")))
	}
	return run, c, nil
}

func nextWrong(run *runs.Run, after *runs.Case) string {
	for _, c := range run.Cases[after.Number:] {
		if c.Wrong {
			return caseLink(run, c)
		}
	}
	return ""
}

func questionOf(c *runs.Case) reason.Question {
	q := reason.Question{Stem: c.Text, Passage: c.Passage, Key: c.Gold}
	for _, o := range c.Options {
		q.Options = append(q.Options, questions.Option{Label: o.Label, Text: o.Text})
	}
	return q
}

func inline(q reason.Question) string {
	text := q.Passage + "\n\n" + q.Stem
	for _, o := range q.Options {
		text += " (" + o.Label + ") " + o.Text
	}
	return typed(text)
}

// markRoles cuts a text at its fillers. Where two overlap, the earlier is marked.
func markRoles(text string, fillers []process.Filler) (pieces []piece) {
	fillers = slices.Clone(fillers)
	for i, f := range fillers {
		if f.Start < 0 || f.Start > len(text) || !strings.HasPrefix(text[f.Start:], f.Text) {
			fillers[i].Start = strings.Index(text, f.Text)
		}
	}
	slices.SortStableFunc(fillers, func(a, b process.Filler) int { return a.Start - b.Start })
	done := 0
	for _, f := range fillers {
		if f.Start >= done {
			pieces = append(pieces, piece{Text: text[done:f.Start]}, piece{f.Text, f.Role})
			done = f.Start + len(f.Text)
		}
	}
	return append(pieces, piece{Text: text[done:]})
}
