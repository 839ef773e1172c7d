package browser

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"procreason/ingest/parallel"
	"procreason/reason"
	"procreason/reason/answer"
)

const (
	sampleQuiz = `1. What is it called when liquid water changes into water vapor?
A. condensation
B. evaporation
Answer: B

2. Water vapor cools and becomes droplets. Which process is this?
A. condensation
B. evaporation
Answer: B

3. Which gas makes up most of the air?
A. oxygen
B. nitrogen
Answer: B`
	sampleLesson = `Evaporation is the process by which liquid water changes into water vapor. The sun's heat speeds it up.

Condensation is the process by which water vapor cools and becomes droplets. The droplets form clouds.`
)

type quizPage struct {
	quizForm
	// Checked says that there was a lesson or a source to check the keys against.
	Checked  bool        `json:"checked"`
	Count    int         `json:"count"`
	Groups   []quizGroup `json:"groups"`
	Warnings []string    `json:"warnings,omitempty"`
	warning  sync.Mutex
}

// Example is the address of a small quiz with its lesson.
func (*quizPage) Example() string { return link("/quiz", "quiz", sampleQuiz, "lesson", sampleLesson) }

// quizGroup is the questions that came out alike.
type quizGroup struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Help  string `json:"-"`
	// Tone is the class that colours the group.
	Tone      string    `json:"-"`
	Questions []quizRow `json:"questions"`
}

// quizGroups returns the groups, those that most need a look first.
func quizGroups(checked bool) []quizGroup {
	agreeing := "The answer agrees with the key"
	if checked {
		agreeing = "The lesson supports the key"
	}
	return []quizGroup{
		{Name: "contradicted", Tone: "bad", Title: "The lesson contradicts the key", Help: "Read the sentence, and then mend the key or the lesson."},
		{Name: "differs", Tone: "bad", Title: "The answer differs from the key", Help: "The key may be wrong, another option may fit too, or the answer is mistaken."},
		{Name: "unsupported", Tone: "doubt", Title: "The lesson does not support the key", Help: "It does not say, says it in other words, or fits two options alike."},
		{Name: "unanswered", Tone: "doubt", Title: "No answer", Help: "The evidence does not settle these."},
		{Name: "unchecked", Tone: "plain", Title: "Answered, with no key to check"},
		{Name: "agrees", Tone: "good", Title: agreeing},
	}
}

type quizRow struct {
	ID      string          `json:"id"`
	Stem    string          `json:"stem"`
	Options []answer.Option `json:"options,omitempty"`
	// Solution is the key of a question without options.
	Solution string `json:"solution,omitempty"`
	Reply    *reply `json:"reply"`
	// Verdict is what the lesson says of the key, with its Grounds and the sentence that they rest on.
	Verdict  answer.Verdict `json:"verdict,omitempty"`
	Grounds  string         `json:"grounds,omitempty"`
	Sentence *quotation     `json:"sentence,omitempty"`
	// URL is the question's own page. It has none if the lesson is not stored.
	URL string `json:"url,omitempty"`
}

func groupOf(a *reason.Answer) string {
	_, answered := a.Choice()
	switch keyed := a.Question.Key != ""; {
	case a.Support.Doubtful():
		return string(a.Support.Verdict)
	case answered && keyed && !a.Correct():
		return "differs"
	case a.Support != nil || a.Correct():
		return "agrees"
	case !answered:
		return "unanswered"
	}
	return "unchecked"
}

func showQuiz(rq *request, p *quizPage) error {
	p.fill(rq.Values)
	return p.check(rq)
}

func (p *quizPage) warn(message string) {
	p.warning.Lock()
	defer p.warning.Unlock()
	if !slices.Contains(p.Warnings, message) {
		p.Warnings = append(p.Warnings, message)
	}
}

// check answers the quiz, from the lesson and the chosen source or else from all that the store holds.
func (p *quizPage) check(rq *request) (err error) {
	file, lesson := p.given("quiz", p.Quiz), p.given("lesson", p.Lesson)
	switch p.Sources, err = rq.store.Texts(p.Source); {
	case err != nil:
		return err
	case file.data == "" && (p.Posted || rq.Has("quiz")):
		return errors.New("there is no quiz yet: paste its questions, or choose its file")
	case file.data == "":
		return nil
	}
	quiz, err := reason.ParseQuiz(rq.ctx, file.name, []byte(file.data))
	if err != nil {
		return err
	}
	if quiz.Count > maxQuizQuestions {
		return fmt.Errorf("%s has %s questions, and this page takes %d: split it, or give it to reason answer --check", file.name, thousands(quiz.Count), maxQuizQuestions)
	}
	p.Count, p.Checked, p.Warnings = quiz.Count, lesson.data != "" || p.Source != "", append(p.Warnings, quiz.Warnings...)
	o := reason.AnswerOptions{Rules: "default", CheckKeys: p.Checked, Lesson: reason.Lesson{Name: lesson.name, Text: lesson.data, Limit: maxLessonText}, Warn: p.warn}
	if p.Source != "" {
		o.Sources = []string{p.Source}
	}
	return p.answerAll(rq, quiz, o)
}

func (p *quizPage) answerAll(rq *request, quiz *reason.Quiz, o reason.AnswerOptions) error {
	answerer, err := rq.store.Answerer(rq.ctx, o)
	if err != nil {
		return err
	}
	defer answerer.Close()
	groups, stored := quizGroups(p.Checked), o.Lesson.Text == ""
	for a, err := range parallel.Map(rq.ctx, quiz.All(), func(q reason.Question) (reason.Answer, error) { return answerInQuiz(rq, answerer, q, stored) }) {
		if err != nil {
			return err
		}
		row, name := rowOfQuiz(rq, &a), groupOf(&a)
		if q := a.Question; stored {
			row.URL = link("/question", "q", inline(q), "passage", q.Passage, "gold", q.Key, "source", p.Source)
		}
		group := &groups[slices.IndexFunc(groups, func(g quizGroup) bool { return g.Name == name })]
		group.Questions = append(group.Questions, row)
	}
	p.Groups = slices.DeleteFunc(groups, func(g quizGroup) bool { return g.Questions == nil })
	return rq.ctx.Err()
}

// answerInQuiz explains only where the reader will ask why, as that takes several times as long as answering: where the
// answer differs from the key, or where there is neither a verdict nor a page of the question's own.
func answerInQuiz(rq *request, answerer *reason.Answerer, q reason.Question, hasPage bool) (reason.Answer, error) {
	attempt, err := answerer.Start(rq.ctx, q)
	if err != nil {
		return reason.Answer{}, err
	}
	defer attempt.Close()
	a, err := answerer.Finish(rq.ctx, attempt, q)
	if group := groupOf(&a); err == nil && !isQuoted(&a) && (group == "differs" || group == "unchecked" && !hasPage) {
		a.Explanation, err = attempt.Explain(a.Result, false)
	}
	return a, err
}

func rowOfQuiz(rq *request, a *reason.Answer) quizRow {
	q := a.Question
	row := quizRow{ID: q.ID, Stem: q.Stem, Options: answer.WithoutKey(q).Options, Solution: q.Solution, Reply: replyOf(rq, a)}
	if isQuoted(a) {
		row.Reply.quote(rq, &answer.Sentence{File: a.Origin.File, Line: a.Origin.Line})
	}
	if s := a.Support; s != nil {
		row.Verdict, row.Grounds, row.Sentence = s.Verdict, asSentence(s.Reason), quotationOf(rq, s.Sentence)
	}
	return row
}
