// Package open answers questions that have no options. The rule file open.dl decides what the answer is and how sure;
// this package gives it the question, and joins the parts that it picks into one short text.
package open

import (
	"context"
	"fmt"
	"slices"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/query"
	"procreason/reason/answer"
)

// Rules names the built-in rule file.
const Rules = "open"

// PassageFile is the file of an answer that stands in the question's own passage. The rules know it by this name.
const PassageFile = "the passage"

// ProcessName is the basis of an answer that is the first of the ranked processes.
const ProcessName = "process name"

// Defines reports whether a program is one for questions without options.
func Defines(program *query.Program) bool { return program.Defines("reply_part", 5) }

// Replier answers with one program. It is safe for concurrent use.
type Replier struct {
	program      *query.Program
	scorer       *answer.Scorer
	score, parts *query.Goal
}

// NewReplier returns the Replier for a program and its scorer.
func NewReplier(program *query.Program, scorer *answer.Scorer) (r *Replier, err error) {
	r = &Replier{program: program, scorer: scorer}
	if r.score, err = program.Prepare("order_by([desc(C)], score(_, Basis, C))"); err != nil {
		return nil, err
	}
	r.parts, err = program.Prepare(`reply_part(_, Need, Order, Text, _Source), (file(_Source, File), line(_Source, Line) ; _Source = stated, File = "", Line = 0)`)
	return r, err
}

// Origin says where the answer to a question without options stands.
type Origin struct {
	// Basis is what kind of answer it is, such as "next step", "process name" or "best passage".
	Basis string
	File  string
	Line  int
}

// Reply is a short answer.
type Reply struct {
	Origin
	Text       string
	Confidence float64
	// Explanation has the steps that led to it, and the proof if one was asked for.
	Explanation *answer.Explanation
}

// start begins work on a question, given the processes that it may describe. The caller closes the attempt.
func (r *Replier) start(ctx context.Context, q answer.Question, ranking []answer.Scored) (*answer.Attempt, error) {
	b := graph.NewBatch("the question")
	b.Add(vocab.QuestionStem, answer.Node, graph.String(q.Stem))
	if q.Passage != "" {
		b.Add(vocab.Passage, answer.Node, graph.String(q.Passage))
	}
	for _, process := range ranking {
		b.Add(vocab.Ranked, answer.Node, graph.Atom(process.Label), graph.Float(process.Score))
	}
	return r.scorer.Start(ctx, answer.Analysis{Question: q, Facts: b})
}

// Reply answers a question. It returns nil if the evidence does not say.
func (r *Replier) Reply(ctx context.Context, q answer.Question, ranking []answer.Scored, prove bool) (*Reply, error) {
	attempt, err := r.start(ctx, q, ranking)
	if err != nil {
		return nil, err
	}
	defer attempt.Close()
	scores, err := attempt.Query(r.score)
	if err != nil || scores.Len() == 0 {
		return nil, err
	}
	parts, err := r.partsOf(attempt)
	if err != nil || len(parts) == 0 {
		return nil, err
	}
	basis := scores.Term(0, 0)
	reply := &Reply{Origin: Origin{Basis: basis.Text}, Explanation: &answer.Explanation{Matches: []answer.Match{}}}
	reply.Confidence, _ = scores.Float(0, 1)
	var main part
	reply.Text, main = join(parts, q.Stem)
	reply.File, reply.Line = main.file, main.line
	reply.Explanation.Verdict = fmt.Sprintf("%s (confidence %.2f)", reply.Text, reply.Confidence)
	if reply.Explanation.Steps, err = attempt.Derivation(reply.Basis); err != nil {
		return nil, err
	}
	if reply.Line == 0 { // only the proof knows the line of a process file
		reply.Origin = OriginOf(reply.Basis, reply.Explanation.Steps)
	}
	if prove {
		node, err := attempt.Prove("score", answer.Node, basis, scores.Term(0, 1))
		if err != nil {
			return nil, err
		}
		reply.Explanation.Proof = node.Tree()
	}
	return reply, nil
}

func (r *Replier) partsOf(attempt *answer.Attempt) (parts []part, err error) {
	rows, err := attempt.Query(r.parts)
	if err != nil {
		return nil, err
	}
	for i := range rows.Len() {
		p := part{text: rows.Term(i, 2).Text, file: rows.Term(i, 3).Text}
		p.need, _ = rows.Float(i, 0)
		p.order, _ = rows.Float(i, 1)
		line, _ := rows.Term(i, 4).Int()
		p.line = int(line)
		parts = append(parts, p)
	}
	return parts, nil
}

// OriginOf returns the place of the last step of a derivation that has one.
func OriginOf(basis string, steps []answer.Step) Origin {
	for _, step := range slices.Backward(steps) {
		if step.From != nil && step.From.File != "" {
			return Origin{basis, step.From.File, step.From.Line}
		}
	}
	return Origin{Basis: basis}
}
