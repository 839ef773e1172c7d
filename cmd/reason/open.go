package main

import (
	"github.com/spf13/cobra"

	"procreason/query"
	"procreason/reason"
	"procreason/reason/open"
	"procreason/reason/runs"
	"procreason/reason/train"
	"procreason/repl/output"
)

func addOpenCommands(a *app) {
	a.train.AddCommand(trainNamingCommand(a))
	a.eval.AddCommand(evalManualsCommand(a))
}

func trainNamingCommand(a *app) *cobra.Command {
	var data, out string
	cmd := &cobra.Command{
		Use:     "naming",
		Short:   "Fit the confidence of the name that a description gets, and print how well it holds",
		Example: "  reason train naming --data ../shared/data",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			bands, err := train.Naming(cmd.Context(), data, out, a.meter.Report)
			if err != nil {
				return err
			}
			return printMeasures(a, bands)
		},
	}
	dataFlag(cmd, &data, "questions/")
	modelFlag(cmd, &out, train.NamingPath)
	return cmd
}

func evalManualsCommand(a *app) *cobra.Command {
	var rules string
	var together, each bool
	var saver *saver
	cmd := &cobra.Command{
		Use:     "manuals FILE",
		Short:   "Measure the answers to plain questions about manuals",
		Example: "  reason eval manuals ../shared/data/procedures/questions.jsonl",
		Args:    cobra.ExactArgs(1),
		RunE: a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, paths []string) error {
			outcomes, err := train.AskManuals(cmd.Context(), paths[0], rules, together, a.meter.Report)
			if err != nil {
				return err
			}
			cases := make([]*runs.Case, len(outcomes))
			for i, o := range outcomes {
				cases[i] = o.Saved()
			}
			if err := saver.save(r, runs.Manuals, []query.Source{{Name: rules}}, cases); err != nil {
				return err
			}
			if !each {
				return printMeasures(a, open.Measures(outcomes))
			}
			return printRows(a, outcomes, []string{"manual", "question", "right", "confidence", "basis", "answer"}, func(o open.Outcome) []output.Cell {
				return []output.Cell{
					output.Text(o.File), output.Text(o.Question), output.Bool(o.Accepts(o.Text)), output.Fixed(o.Confidence, 2),
					output.OptionalText(o.Origin.Basis), output.OptionalText(o.Text),
				}
			})
		}),
	}
	saver = addSaveFlag(cmd)
	cmd.Flags().StringVar(&rules, "rules", "default", "the `path` of your own copy of the rule file open")
	cmd.Flags().BoolVar(&together, "together", false, "do not say which manual a question is about")
	cmd.Flags().BoolVar(&each, "each", false, "list each question with its answer")
	return cmd
}
