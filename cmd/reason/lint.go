package main

import (
	"errors"

	"github.com/spf13/cobra"

	"procreason/reason"
	"procreason/reason/train"
	"procreason/repl/output"
)

// errFindings ends reason lint with status 1. The findings have been printed, so it is not.
var errFindings = errors.New("the procedure has faults")

func lintCommands(a *app) []*cobra.Command {
	a.train.AddCommand(trainNeedsCommand(a))
	a.eval.AddCommand(evalNeedsCommand(a), evalLintCommand(a))
	return []*cobra.Command{lintCommand(a)}
}

// lintFlags adds --rules, and returns how to read it.
func lintFlags(cmd *cobra.Command) func() (reason.LintOptions, error) {
	var paths []string
	cmd.Flags().StringArrayVar(&paths, "rules", nil, "a `file` of checks that add to those of: reason rules lint")
	return func() (reason.LintOptions, error) {
		rules, err := reason.ReadRules(paths...)
		return reason.LintOptions{Rules: rules}, err
	}
}

func lintCommand(a *app) *cobra.Command {
	var why bool
	cmd := &cobra.Command{
		Use:   "lint FILE...",
		Short: "Check that a guide, runbook, protocol or recipe can be followed",
		Long: "Lint reads a document and prints a line for each fault. The exit status is 1 if there is any.\n" +
			"It stores nothing. To silence a finding, write <!-- lint-ignore RULE --> on its line or above its step.",
		Example: "  reason lint manual.md\n  reason lint runbooks/*.md --rules house-style.dl --format json",
		Args:    cobra.MinimumNArgs(1),
	}
	options := lintFlags(cmd)
	cmd.Flags().BoolVar(&why, "why", false, "print the proof of each finding")
	cmd.RunE = a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, paths []string) error {
		if why && a.format != output.Table {
			return errors.New("--why prints text: leave out --format")
		}
		o, err := options()
		if err != nil {
			return err
		}
		o.Prove = why
		findings, err := r.Lint(cmd.Context(), paths, o)
		if err != nil {
			return err
		}
		a.meter.Clear()
		if err := output.Findings(a.stdout, a.format, findings); err != nil || len(findings) == 0 {
			return err
		}
		return errFindings
	})
	return cmd
}

func evalLintCommand(a *app) *cobra.Command {
	var seed uint64
	cmd := &cobra.Command{
		Use:     "lint FOLDER",
		Short:   "Count false alarms on sound procedures, and the planted faults that are caught",
		Example: "  reason eval lint ../shared/data/procedures",
		Args:    cobra.ExactArgs(1),
	}
	options := lintFlags(cmd)
	cmd.Flags().Uint64Var(&seed, "seed", 1, "the `number` that decides where faults are planted")
	cmd.RunE = a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, args []string) error {
		o, err := options()
		if err != nil {
			return err
		}
		measures, err := train.EvaluateLint(cmd.Context(), r, args[0], seed, o, a.meter.Report)
		if err != nil {
			return err
		}
		return printMeasures(a, measures)
	})
	return cmd
}
