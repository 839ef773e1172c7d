package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"procreason/reason"
	"procreason/reason/train"
	"procreason/repl/output"
)

// skipPrinter returns what reason steps prints with --skip.
func skipPrinter(ctx context.Context, a *app, format, number string) (func(io.Writer, ...*reason.Procedure) error, error) {
	rows, err := output.ParseFormat(format)
	if err != nil {
		return nil, fmt.Errorf("--skip prints rows: %w", err)
	}
	return func(out io.Writer, procedures ...*reason.Procedure) error {
		var failures []reason.Failure
		for _, p := range procedures {
			skipped, err := p.Step(number)
			if err != nil {
				return err
			}
			failing, err := p.Without(ctx, skipped)
			if err != nil {
				return err
			}
			failures = append(failures, failing...)
		}
		if len(failures) == 0 && rows == output.Table {
			_, err := fmt.Fprintln(a.meter, "no step needs step", number)
			return err
		}
		return output.Failures(out, rows, failures)
	}, nil
}

func trainNeedsCommand(a *app) *cobra.Command {
	var data, out string
	cmd := &cobra.Command{
		Use:     "needs",
		Short:   "Fit the weights by which one step is found to need another",
		Example: "  reason train needs --data ../shared/data",
		Args:    cobra.NoArgs,
		RunE: a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, _ []string) error {
			return train.Needs(cmd.Context(), r, data, out, a.meter.Report)
		}),
	}
	dataFlag(cmd, &data, "recipes/")
	modelFlag(cmd, &out, train.NeedsPath)
	return cmd
}

func evalNeedsCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "needs FILE",
		Short:   "Measure the needs of reason steps on annotated recipes",
		Example: "  reason eval needs ../shared/data/recipes/needs-dev.jsonl",
		Args:    cobra.ExactArgs(1),
	}
	options := stepsFlags(cmd)
	cmd.RunE = a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, paths []string) error {
		o, err := options()
		if err != nil {
			return err
		}
		measures, err := train.EvaluateNeeds(cmd.Context(), r, paths[0], o, a.meter.Report)
		if err != nil {
			return err
		}
		return printMeasures(a, measures)
	})
	return cmd
}
