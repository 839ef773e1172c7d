package reason

import (
	"context"
	"path/filepath"

	"procreason/graph"
	"procreason/ingest/english/events"
	"procreason/ingest/english/roles"
	"procreason/ingest/english/syntax"
	"procreason/ingest/process"
	"procreason/ingest/questions"
	"procreason/reason/answer"
	"procreason/reason/eval"
)

// SetupScore is one row of the first paper's comparison: how roles from one source answer, alone and with the bag of words.
type SetupScore struct {
	Roles                 string
	Bag, Aligned, WithBag eval.Accuracy
}

// CompareSetups answers the paper's questions from the paper's table alone, with its own roles and with those of each automatic set-up.
func CompareSetups(ctx context.Context, dataDir string, progress graph.Progress) ([]SetupScore, error) {
	data := RoleDataIn(dataDir)
	data.WithoutLibrary = true
	folder := filepath.Dir(data.Table)
	quiz, err := ReadQuiz(ctx, progress, filepath.Join(folder, "questions.tsv"))
	if err != nil {
		return nil, err
	}
	manual, err := questions.ReadRoles(filepath.Join(folder, "question-roles.tsv"))
	if err != nil {
		return nil, err
	}
	corpus, err := data.Read(ctx, progress)
	if err != nil {
		return nil, err
	}
	store, err := newScratch(ctx, BuiltinLexicons, progress)
	if err != nil {
		return nil, err
	}
	defer store.remove()
	score, err := store.scoreSetup(ctx, "manual", corpus.Table, quiz, func(q Question) answer.Analysis {
		asked := withoutKey(q)
		asked.Roles = append([]process.Filler{}, manual.Of(q)...)
		return answer.Analyse(asked)
	})
	scores := []SetupScore{score}
	for _, setup := range roles.Setups {
		var labeller *roles.Model
		if err == nil {
			labeller, err = corpus.RelabelTable(ctx, setup)
		}
		if err != nil {
			return nil, err
		}
		score, err = store.scoreSetup(ctx, setup.String(), corpus.Table, quiz, func(q Question) answer.Analysis { return labelStatements(q, labeller) })
		scores = append(scores, score)
	}
	return scores, err
}

// labelStatements labels the stem once for each option, as a labeller may have a model for that option's process.
func labelStatements(q Question, labeller *roles.Model) answer.Analysis {
	asked := withoutKey(q)
	asked.Roles = []process.Filler{}
	analysis := answer.Analyse(asked)
	for _, s := range syntax.Analyse(q.Stem) {
		for _, option := range asked.Options {
			analysis.AddStatementRoles(option, roles.ForFrame(&s, labeller.Label(&s, events.Of(&s), option.Text)))
		}
	}
	return analysis
}

func (s scratch) scoreSetup(ctx context.Context, name string, table []process.Process, quiz *Quiz, analyse func(Question) answer.Analysis) (SetupScore, error) {
	score := SetupScore{Roles: name}
	batch := graph.NewBatch("table")
	process.NameFrames("table", table)
	process.Store(batch, "table", table)
	if _, err := s.store.Commit(ctx, graph.Change{Put: []*graph.Batch{batch}}); err != nil {
		return score, err
	}
	for rules, accuracy := range map[string]*eval.Accuracy{"bow": &score.Bag, "roles": &score.Aligned, "roles+bow": &score.WithBag} {
		answerer, err := s.Answerer(ctx, AnswerOptions{Rules: rules})
		if err != nil {
			return score, err
		}
		defer answerer.Close()
		answerer.start = func(ctx context.Context, q Question) (*answer.Attempt, error) {
			return answerer.scorer.Start(ctx, analyse(q))
		}
		for a, err := range answerer.AnswerAll(ctx, quiz.All()) {
			if err != nil {
				return score, err
			}
			accuracy.Add(a.Correct())
		}
	}
	return score, nil
}
