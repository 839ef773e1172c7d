package main

import (
	"github.com/spf13/cobra"

	"procreason/reason/measure"
	"procreason/reason/train"
	"procreason/repl/output"
)

func eventCommands(a *app) []*cobra.Command {
	a.train.AddCommand(trainEventsCommand(a))
	a.eval.AddCommand(evalEventsCommand(a))
	return nil
}

func trainEventsCommand(a *app) *cobra.Command {
	var data, out string
	cmd := &cobra.Command{
		Use:     "events",
		Short:   "Train the model that picks each verb's VerbNet class",
		Example: "  reason train events --data ../shared/data",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return train.Events(cmd.Context(), data, out, a.meter.Report)
		},
	}
	dataFlag(cmd, &data, "treebank/")
	modelFlag(cmd, &out, train.EventModelPath)
	return cmd
}

func evalEventsCommand(a *app) *cobra.Command {
	var data, split string
	cmd := &cobra.Command{
		Use:     "events",
		Short:   "Measure verb classes, arguments and coverage",
		Example: "  reason eval events --data ../shared/data",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			measures, err := train.EvaluateEvents(cmd.Context(), data, split, a.meter.Report)
			if err != nil {
				return err
			}
			return printMeasures(a, measures)
		},
	}
	dataFlag(cmd, &data, "treebank/ and discourse/")
	cmd.Flags().StringVar(&split, "split", "dev", "the `name` in ewt-NAME.conllu and propbank-NAME.jsonl")
	return cmd
}

func printMeasures(a *app, measures []measure.Measure) error {
	return printRows(a, measures, []string{"measure", "percent", "cases"}, func(m measure.Measure) []output.Cell {
		return []output.Cell{output.Text(m.Name), output.Fixed(m.Percent, 1), output.Int(m.Cases)}
	})
}
