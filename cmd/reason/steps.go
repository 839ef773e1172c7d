package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"procreason/reason"
	"procreason/reason/runs"
	"procreason/repl/output"
)

func stepsCommands(a *app) []*cobra.Command {
	a.eval.AddCommand(evalStepsCommand(a))
	return []*cobra.Command{stepsCommand(a)}
}

// stepsFlags adds --rules, and returns how to read it.
func stepsFlags(cmd *cobra.Command) func() (reason.StepsOptions, error) {
	var paths []string
	cmd.Flags().StringArrayVar(&paths, "rules", nil, "a `file` of rules that add to those of: reason rules steps")
	return func() (reason.StepsOptions, error) {
		rules, err := reason.ReadRules(paths...)
		return reason.StepsOptions{Rules: rules}, err
	}
}

func stepsCommand(a *app) *cobra.Command {
	var format, skip string
	cmd := &cobra.Command{
		Use:   "steps FILE...",
		Short: "List or draw the steps of a guide, runbook, protocol or recipe",
		Long: "Steps reads a document and prints one row for each step, with its commands, goal, condition and warnings.\n" +
			"It stores nothing; ingest stores the same steps.",
		Example: "  reason steps manual.md\n  reason steps runbooks/*.md --format json\n  reason steps manual.md --format dot | dot -Tsvg > manual.svg",
		Args:    cobra.MinimumNArgs(1),
	}
	options := stepsFlags(cmd)
	cmd.Flags().StringVar(&format, "format", string(output.Table), "print rows as table, tsv, csv, json or jsonl, or a diagram as mermaid or dot")
	cmd.Flags().StringVar(&skip, "skip", "", "list only the steps that fail if the step with this `number` is skipped; TASK:NUMBER if several tasks have it")
	cmd.RunE = a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, paths []string) (err error) {
		write, err := stepsPrinter(format)
		if cmd.Flags().Changed("skip") {
			write, err = skipPrinter(cmd.Context(), a, format, skip)
		}
		if err != nil {
			return err
		}
		o, err := options()
		if err != nil {
			return err
		}
		procedures, err := r.Steps(cmd.Context(), paths, o)
		if err != nil {
			return err
		}
		for _, p := range procedures {
			if len(p.Steps) == 0 {
				a.warn("found no steps in " + p.File)
			}
		}
		a.meter.Clear()
		return write(a.stdout, procedures...)
	})
	return cmd
}

func stepsPrinter(format string) (func(io.Writer, ...*reason.Procedure) error, error) {
	switch format {
	case "mermaid":
		return output.Mermaid, nil
	case "dot":
		return output.Dot, nil
	}
	rows, err := output.ParseFormat(format)
	if err != nil {
		return nil, fmt.Errorf("%w, or mermaid or dot for a diagram", err)
	}
	return func(out io.Writer, procedures ...*reason.Procedure) error {
		return output.Steps(out, rows, procedures...)
	}, nil
}

func evalStepsCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "steps FOLDER",
		Short:   "Measure steps, commands, conditions and warnings on labelled procedures",
		Example: "  reason eval steps ../shared/data/procedures",
		Args:    cobra.ExactArgs(1),
	}
	options, saver := stepsFlags(cmd), addSaveFlag(cmd)
	cmd.RunE = a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, args []string) error {
		o, err := options()
		if err != nil {
			return err
		}
		measures, cases, err := r.EvaluateSteps(cmd.Context(), args[0], o)
		if err == nil {
			err = saver.save(r, runs.Steps, o.Rules, cases)
		}
		if err != nil {
			return err
		}
		return printMeasures(a, measures)
	})
	return cmd
}
