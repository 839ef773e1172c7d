package browser

import (
	"slices"

	"procreason/query/proof"
	"procreason/reason"
	"procreason/reason/answer"
	"procreason/reason/open"
	"procreason/reason/runs"
)

// shownOptions caps the options of a question that has none of its own, where every process is one.
const shownOptions = 4

type questionPage struct {
	questionForm
	// The saved case is set for a question of a run.
	savedCase

	Stem     string   `json:"stem"`
	Reply    *reply   `json:"reply,omitempty"`
	Answer   string   `json:"answer,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	// Told is the passage, with the sentences marked that the answer rests on.
	Told []piece `json:"told,omitempty"`
	// Excerpt is the place in a stored document from which the answer is quoted.
	Excerpt *excerpt `json:"excerpt,omitempty"`
	Cards   []card   `json:"options"`
	// Offered says that the question came with options.
	Offered bool `json:"-"`

	// The rest is the working, which the parameter proof asks for by an option's label.
	Roles   []piece       `json:"roles,omitempty"`
	Fillers []runs.Filler `json:"fillers,omitempty"`
	Proved  string        `json:"proved,omitempty"`
	RestsOn []quotation   `json:"rests_on,omitempty"`
	Proof   *step         `json:"proof,omitempty"`
}

// Examples are questions for an empty page, one of each kind.
func (*questionPage) Examples() []string {
	return []string{sampleQuestion, "What happens to evaporation if there is more wind?", "What does photosynthesis need?", "What comes after metaphase?"}
}

// quotedLabel stands in an address for an answer that is a text, and no option.
const quotedLabel = "answer"

// ProofLabel returns the value of the parameter proof that opens the working, or "" if there is none to show.
func (p *questionPage) ProofLabel() string {
	switch {
	case len(p.Cards) > 0:
		return p.Cards[0].Label
	case p.Answer != "":
		return quotedLabel
	}
	return ""
}

func showQuestion(rq *request, p *questionPage) error {
	asked, err := p.read(rq)
	if err == nil && asked.Stem != "" {
		err = p.answer(rq, asked)
	}
	p.FaultLine = lineOfFault(err, p.Rules)
	return err
}

func (p *questionPage) answer(rq *request, asked asking) error {
	q, o := asked.Question, asked.options
	o.Explain, o.Prove = true, len(q.Options) == 0 && rq.Get("proof") == quotedLabel
	o.Warn = func(message string) { p.Warnings = append(p.Warnings, message) }
	answerer, err := rq.store.Answerer(rq.ctx, o)
	if err != nil {
		return err
	}
	defer answerer.Close()
	attempt, err := answerer.StartWithRoles(rq.ctx, q, asked.roles)
	if err != nil {
		return err
	}
	defer attempt.Close()
	a, err := answerer.Finish(rq.ctx, attempt, q)
	if err != nil {
		return err
	}
	choice, _ := a.Choice()
	p.Stem, p.Answer, p.Reply, p.Offered = q.Stem, choice.Label, replyOf(rq, &a), len(q.Options) > 0
	p.Warnings = append(p.Warnings, a.Warnings...)
	if quotedWhole := func(s reasonStep) bool { return s.From != nil && s.From.Text == q.Passage }; !slices.ContainsFunc(p.Reply.Steps, quotedWhole) {
		p.Told = markPassage(q.Passage, a.Explanation)
	}
	if isQuoted(&a) {
		p.Excerpt = excerptOf(rq, &a)
	} else if p.Cards, err = cardsOf(rq, attempt, &a); err != nil {
		return err
	}
	if !rq.Has("proof") {
		return nil
	}
	return p.showWorking(rq, attempt, &a)
}

// isQuoted reports whether an answer is a text from a document or an entry, and no choice among options or processes.
func isQuoted(a *reason.Answer) bool {
	return !slices.Contains([]string{"", open.ProcessName, "derivation"}, a.Origin.Basis)
}

// showWorking adds the question's roles, each option's evidence, and the proof of one.
func (p *questionPage) showWorking(rq *request, attempt *answer.Attempt, a *reason.Answer) (err error) {
	var node *proof.Node
	if isQuoted(a) {
		node, p.Proved = a.Explanation.Proof, p.Answer
	} else if i := slices.IndexFunc(a.Ranking, func(s answer.Scored) bool { return s.Label == rq.Get("proof") }); i >= 0 {
		if node, err = attempt.ProveShared(a.Ranking[i]); err != nil {
			return err
		}
		p.Proved = a.Ranking[i].Text
	}
	shareHelp, err := study(rq, attempt, p.Cards)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(p.Cards, func(c card) bool { return c.Sentences != nil }) && len(a.Explanation.Steps) == 0 {
		p.Roles = markRoles(attempt.Text(), attempt.Roles)
		for _, f := range attempt.Roles {
			p.Fillers = append(p.Fillers, runs.Filler{Role: f.Role, Text: f.Text})
		}
	}
	if node == nil {
		return nil
	}
	reader := newProofReader(rq, attempt.Text(), attempt.Stem)
	reader.shareHelp = shareHelp
	for _, o := range a.Question.Options {
		reader.labels[o.Label] = o.Text
	}
	p.RestsOn = reader.restsOn(node)
	p.Proof, err = reader.outline(node)
	return err
}

// RoleHelp explains the roles that the question has, in the order in which they come.
func (p *questionPage) RoleHelp() (roles []runs.Filler) {
	help := map[string]string{
		"input": "what the process acts on", "result": "what comes of it", "enabler": "what makes it happen", "trigger": "the word for the action",
		"place": "where it happens", "path": "the way that something goes", "medium": "what it goes through",
	}
	for _, f := range p.Fillers {
		if role := (runs.Filler{Role: f.Role, Text: help[f.Role]}); role.Text != "" && !slices.Contains(roles, role) {
			roles = append(roles, role)
		}
	}
	return roles
}
