package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"procreason/reason"
	"procreason/reason/measure"
	"procreason/reason/train"
	"procreason/repl/output"
)

func addRankerCommands(a *app) {
	a.train.AddCommand(trainVectorsCommand(a), trainRankerCommand(a), trainInfluencesCommand(a), trainPassagesCommand(a))
	a.eval.AddCommand(evalAnswersCommand(a), evalRankerCommand(a), evalSetupsCommand(a))
}

func trainVectorsCommand(a *app) *cobra.Command {
	var data, wordNet, out string
	cmd := &cobra.Command{
		Use:     "vectors",
		Short:   "Learn the word vectors behind similarity/3",
		Example: "  reason train vectors --data ../shared/data",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return train.Vectors(cmd.Context(), data, wordNet, out, a.meter.Report)
		},
	}
	dataFlag(cmd, &data, "textbooks/")
	cmd.Flags().StringVar(&wordNet, "wordnet", train.DebianWordNet, "the `folder` of WordNet's database files, for their glosses")
	modelFlag(cmd, &out, train.VectorModelPath)
	return cmd
}

func trainRankerCommand(a *app) *cobra.Command {
	var data, out string
	cmd := &cobra.Command{
		Use:     "ranker",
		Short:   "Fit the weights of the default answering rules, and print their cross-validated accuracy",
		Example: "  reason train ranker --data ../shared/data",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.printRankerScores(train.Ranker(cmd.Context(), data, out, a.meter.Report))
		},
	}
	dataFlag(cmd, &data, "questions/, roles/ and textbooks/")
	modelFlag(cmd, &out, train.WeightsPath)
	return cmd
}

func trainInfluencesCommand(a *app) *cobra.Command {
	var data, out string
	var without []string
	cmd := &cobra.Command{
		Use:     "influences",
		Short:   "Fit the weights that choose how to read a question of more and less, and print their cross-validated accuracy",
		Example: "  reason train influences --data ../shared/data",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.printRankerScores(train.Influences(cmd.Context(), data, out, without, a.meter.Report))
		},
	}
	dataFlag(cmd, &data, "passages/")
	modelFlag(cmd, &out, train.ReadingWeightsPath)
	cmd.Flags().StringSliceVar(&without, "without", nil, "also measure without, one at a time, any of: "+strings.Join(train.ReadingAblations, ", "))
	return cmd
}

func evalRankerCommand(a *app) *cobra.Command {
	var data string
	var without []string
	cmd := &cobra.Command{
		Use:     "ranker",
		Short:   "Cross-validate the default answering rules, whole or without one kind of knowledge",
		Example: "  reason eval ranker --data ../shared/data --without wordnet",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.printRankerScores(train.EvaluateRanker(cmd.Context(), data, without, a.meter.Report))
		},
	}
	dataFlag(cmd, &data, "questions/, roles/ and textbooks/")
	cmd.Flags().StringSliceVar(&without, "without", nil, "leave out, one at a time, any of: "+strings.Join(train.Ablations, ", ")+"; or several at once, as roles+structure")
	return cmd
}

func (a *app) printRankerScores(scores []train.RankerScore, err error) error {
	if err != nil {
		return err
	}
	return printRows(a, scores, append([]string{"knowledge", "questions", "without"}, accuracyColumns...), func(s train.RankerScore) []output.Cell {
		return append([]output.Cell{output.Text(s.Knowledge), output.Text(s.Questions), output.OptionalText(s.Without)}, accuracyCells(s.Confident)...)
	})
}

var accuracyColumns = []string{"total", "accuracy", "low", "high", "sure", "sure_accuracy"}

func accuracyCells(c measure.Confident) []output.Cell {
	low, high := c.Accuracy.Interval()
	sure := measure.Accuracy{Right: c.Sure.Total, Total: c.Accuracy.Total}
	return []output.Cell{
		output.Int(c.Accuracy.Total), output.Fixed(c.Accuracy.Percent(), 1), output.Fixed(low, 1), output.Fixed(high, 1),
		output.Fixed(sure.Percent(), 1), output.Fixed(c.Sure.Percent(), 1),
	}
}

func evalAnswersCommand(a *app) *cobra.Command {
	var (
		options reason.AnswerOptions
		names   []string
	)
	cmd := &cobra.Command{
		Use:   "answers FILE...",
		Short: "Compare answering rule files on questions with keys",
		Long: "Prints each rule file's accuracy with its 95% interval, the share of answers with a confidence of 0.8 or more\n" +
			"(sure), the accuracy of those, and the accuracy to expect if ties were guessed (with_guesses).",
		Example: "  reason eval answers testdata/questions.jsonl --rules default,bm25",
		Args:    cobra.MinimumNArgs(1),
		RunE: a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, paths []string) error {
			scores, err := r.CompareRules(cmd.Context(), paths, names, options)
			if err != nil {
				return err
			}
			return printRows(a, scores, slices.Concat([]string{"rules"}, accuracyColumns, []string{"with_guesses"}), func(s reason.RuleScore) []output.Cell {
				return slices.Concat([]output.Cell{output.Text(s.Rules)}, accuracyCells(s.Confident), []output.Cell{output.Fixed(s.WithGuesses, 1)})
			})
		}),
	}
	cmd.Flags().StringSliceVar(&names, "rules", []string{"bow", "bm25", "roles", "roles+bow", "default"}, "the rule files to compare, by `name` or path")
	addEvidenceFlags(cmd, &options)
	return cmd
}

func evalSetupsCommand(a *app) *cobra.Command {
	var data string
	cmd := &cobra.Command{
		Use:     "setups",
		Short:   "Repeat the first paper's comparison of manual and automatic roles for answering",
		Example: "  reason eval setups --data ../shared/data",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			scores, err := train.CompareSetups(cmd.Context(), data, a.meter.Report)
			if err != nil {
				return err
			}
			return printRows(a, scores, []string{"roles_from", "bow", "roles", "roles+bow"}, func(s train.SetupScore) []output.Cell {
				return []output.Cell{output.Text(s.Roles), output.Fixed(s.Bag.Percent(), 1), output.Fixed(s.Aligned.Percent(), 1), output.Fixed(s.WithBag.Percent(), 1)}
			})
		},
	}
	dataFlag(cmd, &data, "roles/")
	return cmd
}
