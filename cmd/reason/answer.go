package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"procreason/ingest/english/linear"
	"procreason/reason"
	"procreason/reason/answer"
	"procreason/reason/measure"
	"procreason/reason/runs"
	"procreason/repl/output"
)

// defaultTop is the number of processes listed for a question without options. A shortlist holds more than these.
const defaultTop = 10

// shownProofLines keeps an explanation and its proof within 100 lines.
const shownProofLines = 70

func answerCommands(a *app) []*cobra.Command {
	addRankerCommands(a)
	addOpenCommands(a)
	return []*cobra.Command{answerCommand(a), rulesCommand(a), libraryCommand(a)}
}

// addEvidenceFlags adds the flags that choose the questions' roles and the evidence.
func addEvidenceFlags(cmd *cobra.Command, options *reason.AnswerOptions) {
	cmd.Flags().StringVar(&options.Roles, "roles", "", "a `table` that gives the questions' roles, in place of the labeller")
	cmd.Flags().StringArrayVar(&options.Sources, "source", nil, "use only this `source`, file or folder as evidence (repeatable)")
}

func answerCommand(a *app) *cobra.Command {
	var (
		options  reason.AnswerOptions
		inline   string
		save     string
		top      int
		whole    bool
		doubtful bool
	)
	cmd := &cobra.Command{
		Use:   "answer FILE... | -q TEXT",
		Short: "Answer questions, with or without options",
		Long: "Answers the questions in spreadsheets, JSON or plain-text quizzes. Where they have keys, it prints the accuracy:\n" +
			"under the table, or to standard error in the other formats. A question without options gets a short answer\n" +
			"from your manuals or the library, with its file and line. For a description, it ranks the processes.",
		Example: `  reason answer quiz.csv
  reason answer -q "Frost turns straight into vapor. (A) melting (B) sublimation" --explain
  reason answer -q "A caterpillar becomes a butterfly."
  reason answer -q "What do I do after I remove the handle?" --source tap.md
  reason answer quiz.csv --source lesson.docx --doubtful`,
		RunE: a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, paths []string) error {
			if cmd.Flags().Changed("question") == (len(paths) > 0) {
				return errors.New("give question files, or one question with -q")
			}
			if cmd.Flags().Changed("save") {
				if len(paths) == 0 {
					return errors.New("--save takes question files, not -q")
				}
				if err := runs.CheckSave(save, options.Rules, options.Roles); err != nil {
					return err
				}
			}
			if options.ProofLines = shownProofLines; whole {
				options.Prove, options.ProofLines = true, 0
			}
			options.CheckKeys = options.CheckKeys || doubtful
			columns := output.AnswerColumns{Explanation: options.Explain || options.Prove, Support: options.CheckKeys, Doubtful: doubtful, Top: 1}
			if len(paths) == 0 {
				columns.Top = top
				options.RankAll = top == 0 || top > defaultTop
				return a.answerInline(cmd.Context(), r, options, columns, inline)
			}
			return a.answerFiles(cmd.Context(), r, options, columns, paths, save)
		}),
	}
	cmd.Flags().StringVar(&options.Rules, "rules", "default", "a built-in rule file's `name`, or the path of your own")
	addEvidenceFlags(cmd, &options)
	cmd.Flags().StringVarP(&inline, "question", "q", "", "one question's `text`, with options as (A) ... (B) ... or on lines of their own; - reads it from standard input")
	cmd.Flags().BoolVar(&options.Explain, "explain", false, "say why each answer won, and why the runner-up lost")
	cmd.Flags().BoolVar(&options.Prove, "why", false, "as --explain, with the deciding branches of the proof; [+] marks a step that is folded")
	cmd.Flags().BoolVar(&whole, "why-all", false, "as --why, with the whole proof")
	cmd.Flags().BoolVar(&options.CheckKeys, "check", false, "say whether your course text supports or contradicts each key; the built-in library does not count")
	cmd.Flags().BoolVar(&doubtful, "doubtful", false, "as --check, but list only the keys that are unsupported or contradicted")
	cmd.Flags().StringVar(&save, "save", "", saveHelp)
	cmd.Flags().IntVar(&top, "top", defaultTop, "how many processes to list for a question without options; 0 lists all")
	return cmd
}

func (a *app) answerInline(ctx context.Context, r *reason.Reasoner, options reason.AnswerOptions, columns output.AnswerColumns, text string) error {
	text, err := typedOrStdin(text)
	if err != nil {
		return err
	}
	q, err := reason.ParseQuestion(text)
	if err != nil {
		return err
	}
	if options.CheckKeys && q.Key == "" && q.Solution == "" {
		return errNoKeys
	}
	answer, err := r.Answer(ctx, q, options)
	if err != nil {
		return err
	}
	a.meter.Clear()
	columns.Key, columns.Origin = q.Key != "", len(q.Options) == 0
	out := output.NewAnswerWriter(a.stdout, a.format, columns)
	if err := errors.Join(out.Write(&answer), out.Close()); err != nil {
		return err
	}
	if answer.Abstention != "" && answer.Explanation == nil && !options.CheckKeys {
		fmt.Fprintln(a.meter, answer.WhyNoAnswer())
	}
	for _, warning := range answer.Warnings {
		a.warn(warning)
	}
	return nil
}

func (a *app) answerFiles(ctx context.Context, r *reason.Reasoner, options reason.AnswerOptions, columns output.AnswerColumns, paths []string, save string) error {
	quiz, err := reason.ReadQuiz(ctx, a.meter.Report, paths...)
	if err != nil {
		return err
	}
	linear.StayPacked()
	columns.Key, columns.Origin = quiz.Keyed > 0, quiz.Open > 0
	out := output.NewAnswerWriter(a.meter.Beside(a.stdout), a.format, columns)
	var report reason.QuizReport
	if save == "" {
		report, err = r.AnswerQuiz(ctx, quiz, options, out.Write)
	} else {
		report, err = r.SaveQuiz(ctx, save, quiz, options, out.Write)
	}
	if err != nil {
		return err
	}
	switch err := out.Close(); {
	case err != nil:
		return err
	case options.CheckKeys && len(report.Checked) == 0:
		return errNoKeys
	case options.CheckKeys:
		keys := report.Checked
		return a.printTotal(fmt.Sprintf("keys: %d supported, %d unsupported, %d contradicted", keys[answer.Supported], keys[answer.Unsupported], keys[answer.Contradicted]))
	case report.Accuracy.Total == 0:
		return nil
	}
	return a.printAccuracy(quizAccuracy{report.Accuracy, quiz.Count})
}

var errNoKeys = errors.New("there is no key to check: mark the right option with *, or add a line such as \"Answer: B\"")

// quizAccuracy is the accuracy on the questions that have keys, out of all those that were asked.
type quizAccuracy struct {
	measure.Accuracy
	asked int
}

func (q quizAccuracy) String() string {
	if q.Total == q.asked {
		return q.Accuracy.String()
	}
	return fmt.Sprintf("%s; not scored: %d of the %d questions", q.Accuracy, q.asked-q.Total, q.asked)
}
