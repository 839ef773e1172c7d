package reason

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"

	"procreason/graph"
	"procreason/ingest/format/questions"
	"procreason/ingest/format/rich"
	"procreason/ingest/format/textfile"
	"procreason/reason/answer"
	"procreason/reason/measure"
)

// Quiz is the questions of some files, all of which have been checked.
type Quiz struct {
	// Count is the number of questions, and Keyed the number of those that have a key.
	Count, Keyed int
	// Open is the number of those that have no options.
	Open int
	// The files are kept as bytes, which take less room than their questions.
	files []quizFile
	// Warnings tell of what the files hold beside their questions.
	Warnings []string
}

// quizFile reads a file's questions, as often as it is called.
type quizFile func(warn func(message string)) iter.Seq2[Question, error]

func openQuiz(ctx context.Context, name string, data []byte, progress graph.Progress) (quizFile, error) {
	d, err := rich.Open(ctx, name, data, progress)
	if d == nil || err != nil {
		return func(warn func(string)) iter.Seq2[Question, error] {
			return questions.Parse(name, data, warn)
		}, err
	}
	text := d.Plain()
	return func(warn func(string)) iter.Seq2[Question, error] { return questions.ParseText(text, warn) }, nil
}

// ReadQuiz reads question files in any of the formats, and fails at the first bad question. The path "-" is standard input.
func ReadQuiz(ctx context.Context, progress graph.Progress, paths ...string) (*Quiz, error) {
	var files []quizFile
	for _, path := range paths {
		data, err := textfile.Bytes(path)
		if err != nil {
			return nil, err
		}
		file, err := openQuiz(ctx, textfile.Name(path), data, progress)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return checkQuiz(ctx, progress, files...)
}

// ParseQuiz is ReadQuiz for the bytes of one file. The name is for messages.
func ParseQuiz(ctx context.Context, name string, data []byte) (*Quiz, error) {
	file, err := openQuiz(ctx, name, data, nil)
	if err != nil {
		return nil, err
	}
	return checkQuiz(ctx, nil, file)
}

func checkQuiz(ctx context.Context, progress graph.Progress, files ...quizFile) (*Quiz, error) {
	quiz := &Quiz{files: files}
	for q, err := range quiz.read(func(message string) { quiz.Warnings = append(quiz.Warnings, message) }) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if quiz.Count++; q.Key != "" {
			quiz.Keyed++
		}
		if len(q.Options) == 0 {
			quiz.Open++
		}
		progress.Report("reading questions", int64(quiz.Count), 0)
	}
	return quiz, nil
}

// All yields the questions in order.
func (z *Quiz) All() iter.Seq2[Question, error] { return z.read(nil) }

func (z *Quiz) read(warn func(message string)) iter.Seq2[Question, error] {
	return func(yield func(Question, error) bool) {
		for _, file := range z.files {
			for q, err := range file(warn) {
				if !yield(q, err) || err != nil {
					return
				}
			}
		}
	}
}

// QuizReport sums up the answers to a quiz.
type QuizReport struct {
	// Confident counts the questions that have a key. An abstention is wrong.
	measure.Confident
	Abstained int
	// Checked counts the keys that got each verdict. It is empty without CheckKeys.
	Checked map[answer.Verdict]int
}

// AnswerQuiz answers every question, and passes each answer on in order.
func (r *Reasoner) AnswerQuiz(ctx context.Context, quiz *Quiz, options AnswerOptions, each func(*Answer) error) (report QuizReport, err error) {
	answerer, err := r.Answerer(ctx, options)
	if err != nil {
		return report, err
	}
	defer answerer.Close()
	for _, warning := range quiz.Warnings {
		r.warn(warning)
	}
	done := int64(0)
	report.Checked = map[answer.Verdict]int{}
	warned, unknown := map[string]bool{}, map[string]bool{}
	for answer, err := range answerer.AnswerAll(ctx, quiz.All()) {
		if err == nil {
			err = each(&answer)
		}
		if err != nil {
			return report, err
		}
		if answer.Question.Key != "" {
			choice, _ := answer.Choice()
			report.Add(answer.Correct(), choice.Confidence)
		}
		if answer.Abstention != "" {
			report.Abstained++
		}
		if answer.Support != nil {
			report.Checked[answer.Support.Verdict]++
		}
		remember(warned, answer.Warnings)
		remember(unknown, answer.Unknown)
		done++
		r.progress.Report("answering", done, int64(quiz.Count))
	}
	warnings := append(slices.Sorted(maps.Keys(warned)), answerer.UnusedRoles())
	if !options.CheckKeys { // the verdicts say already what the text lacks
		warnings = append(warnings, abstentions(report.Abstained, unknown))
	}
	for _, warning := range warnings {
		if warning != "" {
			r.warn(warning)
		}
	}
	return report, nil
}

// remember keeps the first few texts, as a message has room for no more.
func remember(seen map[string]bool, texts []string) {
	const room = 8
	for _, text := range texts {
		if len(seen) < room {
			seen[text] = true
		}
	}
}

func abstentions(count int, unknown map[string]bool) string {
	if count == 0 {
		return ""
	}
	message := fmt.Sprintf("no answer to %d of the questions (--explain says why)", count)
	if len(unknown) > 0 {
		message += fmt.Sprintf("; names that the store does not know include %q", slices.Sorted(maps.Keys(unknown)))
	}
	return message
}
