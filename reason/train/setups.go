package train

import (
	"context"
	"path/filepath"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english/events"
	"procreason/ingest/english/parser"
	"procreason/ingest/english/roles"
	"procreason/ingest/format/questions"
	"procreason/ingest/parallel"
	"procreason/ingest/process"
	"procreason/query"
	"procreason/reason"
	"procreason/reason/answer"
	"procreason/reason/measure"
)

// SetupScore is one row of the first paper's comparison: how roles from one source answer, alone and with the bag of words.
type SetupScore struct {
	Roles                 string
	Bag, Aligned, WithBag measure.Accuracy
}

// CompareSetups answers the paper's questions from the paper's table alone, with its own roles and with those of each automatic set-up.
func CompareSetups(ctx context.Context, dataDir string, progress graph.Progress) ([]SetupScore, error) {
	data := RoleDataIn(dataDir)
	data.WithoutLibrary = true
	folder := filepath.Dir(data.Table)
	quiz, err := reason.ReadQuiz(ctx, progress, filepath.Join(folder, "questions.tsv"))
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
	store, err := newScratch(ctx, reason.BuiltinLexicons, progress)
	if err != nil {
		return nil, err
	}
	defer store.remove()
	score, err := store.scoreSetup(ctx, "manual", corpus.Table, quiz, func(q reason.Question) answer.Analysis {
		asked := answer.WithoutKey(q)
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
		score, err = store.scoreSetup(ctx, setup.String(), corpus.Table, quiz, func(q reason.Question) answer.Analysis { return labelStatements(q, labeller) })
		scores = append(scores, score)
	}
	return scores, err
}

// labelStatements labels the stem once for each option, as a labeller may have a model for that option's process.
func labelStatements(q reason.Question, labeller *roles.Model) answer.Analysis {
	asked := answer.WithoutKey(q)
	asked.Roles = []process.Filler{}
	analysis := answer.Analyse(asked)
	for _, s := range parser.Analyse(q.Stem) {
		for _, option := range asked.Options {
			analysis.AddStatementRoles(option, roles.ForFrame(&s, labeller.Label(&s, events.Of(&s), option.Text)))
		}
	}
	return analysis
}

func (s scratch) scoreSetup(ctx context.Context, name string, table []process.Process, quiz *reason.Quiz, analyse func(reason.Question) answer.Analysis) (SetupScore, error) {
	score := SetupScore{Roles: name}
	batch := graph.NewBatch("table")
	process.NameFrames("table", table)
	process.Store(batch, "table", table)
	v, err := s.View(ctx)
	if err != nil {
		return score, err
	}
	defer v.Close()
	for rules, accuracy := range map[string]*measure.Accuracy{"bow": &score.Bag, "roles": &score.Aligned, "roles+bow": &score.WithBag} {
		program, err := reason.Compile(v, query.Options{Use: []string{rules}, Inputs: vocab.Asked, Facts: []*graph.Batch{batch}})
		if err != nil {
			return score, err
		}
		scorer, err := answer.NewScorer(program)
		if err != nil {
			return score, err
		}
		for right, err := range parallel.Map(ctx, quiz.All(), func(q reason.Question) (bool, error) { return isRight(ctx, scorer, analyse(q), q.Key) }) {
			if err != nil {
				return score, err
			}
			accuracy.Add(right)
		}
	}
	return score, v.Err()
}

func isRight(ctx context.Context, scorer *answer.Scorer, analysis answer.Analysis, key string) (bool, error) {
	attempt, err := scorer.Start(ctx, analysis)
	if err != nil {
		return false, err
	}
	defer attempt.Close()
	result, err := attempt.Result()
	choice, answered := result.Choice()
	return answered && choice.Label == key, err
}
