package reason

import (
	"cmp"
	"context"
	"iter"

	"procreason/graph"
	"procreason/ingest/questions"
	"procreason/ingest/textfile"
)

// Quiz is the questions of some files, all of which have been checked.
type Quiz struct {
	// Count is the number of questions, and Keyed the number of those that have a key.
	Count, Keyed int
	// The files are kept as bytes, which take less room than their questions.
	files []quizFile
}

type quizFile struct {
	name string
	data []byte
}

// ReadQuiz reads question files in any of the formats, and fails at the first bad question. The path "-" is standard input.
func ReadQuiz(ctx context.Context, progress graph.Progress, paths ...string) (*Quiz, error) {
	quiz := &Quiz{}
	for _, path := range paths {
		data, err := textfile.Bytes(path)
		if err != nil {
			return nil, err
		}
		quiz.files = append(quiz.files, quizFile{textfile.Name(path), data})
	}
	for q, err := range quiz.All() {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if quiz.Count++; q.Key != "" {
			quiz.Keyed++
		}
		progress.Report("reading questions", int64(quiz.Count), 0)
	}
	return quiz, nil
}

// All yields the questions in order.
func (z *Quiz) All() iter.Seq2[Question, error] {
	return func(yield func(Question, error) bool) {
		for _, file := range z.files {
			for q, err := range questions.Parse(file.name, file.data) {
				if !yield(q, err) || err != nil {
					return
				}
			}
		}
	}
}
