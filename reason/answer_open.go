package reason

import (
	"context"
	"sync"

	"procreason/graph"
	"procreason/ingest/english/happenings"
	"procreason/ingest/format/textfile"
	"procreason/reason/answer"
	"procreason/reason/open"
	"procreason/reason/programs"
)

// answerOpen finishes the answer to a question without options, for which an attempt has ranked the processes.
func (a *Answerer) answerOpen(ctx context.Context, attempt *answer.Attempt, result *Answer) error {
	choice, chosen := result.Choice()
	var derived []answer.Step
	if chosen {
		var err error
		if derived, err = attempt.Derivation(choice.Label); err != nil {
			return err
		}
		if derived != nil {
			result.Origin = open.OriginOf("derivation", derived)
		}
		if happenings.Answers(result.Question.Stem) != nil { // the question brings its own options, such as yes and no
			return nil
		}
	}
	replier, err := a.open.replier(ctx, result.Question.Passage)
	if err != nil {
		return err
	}
	reply, err := replier.Reply(ctx, answer.WithoutKey(result.Question), result.Ranking, a.options.Prove)
	switch {
	case err != nil:
		return err
	case derived != nil && (reply == nil || reply.Basis == open.ProcessName || reply.Confidence <= choice.Confidence):
		return nil // a chain of reasoning picked one of the processes, and nothing surer says otherwise
	case reply == nil:
		result.Ranking, result.Unknown, result.Abstention = nil, nil, "the evidence does not say"
		return nil
	case reply.Basis == open.ProcessName:
		open.Share(result.Ranking, reply.Confidence)
	default:
		result.Ranking = []answer.Scored{{Option: answer.Option{Label: reply.Text, Text: reply.Text}, Score: reply.Confidence, Confidence: reply.Confidence}}
		if a.options.Explain || a.options.Prove {
			result.Explanation = reply.Explanation
		}
	}
	result.Origin, result.Unknown, result.Abstention = reply.Origin, nil, ""
	return nil
}

// openRules are the rules for questions without options. They are compiled on first use, so a quiz with options does not pay for them.
type openRules struct {
	reasoner *Reasoner
	warn     func(message string)
	whole    *graph.Snapshot
	recipe   programs.Recipe
	lesson   []*graph.Batch
	// compiling keeps the questions of a quiz from all compiling at once.
	compiling sync.Mutex
	checked   sync.Once
}

// replier returns the rules over the store and a question's passage, which is read as an ingest would read it.
func (o *openRules) replier(ctx context.Context, passage string) (*open.Replier, error) {
	o.compiling.Lock()
	defer o.compiling.Unlock()
	o.checked.Do(func() {
		if warning := outdatedTexts(o.whole); warning != "" {
			o.warn(warning)
		}
	})
	var c *programs.Compiled
	var err error
	if passage == "" {
		c, err = o.reasoner.programs.Compile(ctx, o.whole, o.recipe, o.lesson...)
	} else {
		var read []*Procedure
		if read, err = o.reasoner.readProcedures(ctx, []textfile.File{{Name: open.PassageFile, Text: passage}}, nil); err == nil {
			c, err = o.recipe.CompileWith(ctx, o.whole, append([]*graph.Batch{read[0].Facts}, o.lesson...)...)
		}
	}
	if err != nil {
		return nil, err
	}
	return open.NewReplier(c.Program, c.Scorer)
}

// NameSigns returns the process that default ranks first for a question without options, and the signs that it is right.
// There are none where the rules would give no name at all.
func (a *Answerer) NameSigns(ctx context.Context, q Question) (process string, signs map[string]float64, err error) {
	attempt, err := a.Start(ctx, q)
	if err != nil {
		return "", nil, err
	}
	defer attempt.Close()
	result, err := attempt.Result()
	if err != nil || len(result.Ranking) == 0 || a.open == nil {
		return "", nil, err
	}
	replier, err := a.open.replier(ctx, q.Passage)
	if err != nil {
		return "", nil, err
	}
	signs, err = replier.NameSigns(ctx, answer.WithoutKey(q), result.Ranking)
	return result.Ranking[0].Label, signs, err
}
