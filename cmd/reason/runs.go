package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"procreason/query"
	"procreason/reason"
	"procreason/reason/runs"
	"procreason/repl/output"
)

const saveHelp = "save the results in the store as a run of this `name`, for eval run, eval compare and browse"

// saver keeps the cases of an evaluation as a run, if --save names one.
type saver struct {
	name string
	cmd  *cobra.Command
}

// addSaveFlag adds --save to a command, which then checks the name before it does any work.
func addSaveFlag(cmd *cobra.Command) *saver {
	s := &saver{cmd: cmd}
	cmd.Flags().StringVar(&s.name, "save", "", saveHelp)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if !cmd.Flags().Changed("save") {
			return nil
		}
		return runs.CheckName(s.name)
	}
	return s
}

func (s *saver) save(r *reason.Reasoner, task runs.Task, rules []query.Source, cases []*runs.Case) error {
	if s.name == "" {
		return nil
	}
	return r.SaveCases(s.cmd.Context(), s.name, task, rules, cases)
}

// printAccuracy follows some rows: under a table, or as a message where a program reads them.
func (a *app) printAccuracy(accuracy fmt.Stringer) error {
	return a.printTotal("accuracy " + accuracy.String())
}

// printTotal prints a line below a table, or to standard error beside the other formats.
func (a *app) printTotal(line string) (err error) {
	if a.format == output.Table {
		_, err = fmt.Fprintf(a.stdout, "\n%s\n", line)
	} else {
		_, err = fmt.Fprintln(a.meter, line)
	}
	return err
}

func evalRunCommand(a *app) *cobra.Command {
	var (
		causes string
		cases  bool
	)
	cmd := &cobra.Command{
		Use:     "run NAME",
		Short:   "Sort the errors of a saved run by likely cause",
		Example: "  reason answer quiz.csv --save base\n  reason eval run base\n  reason eval run base --cases",
		Args:    cobra.ExactArgs(1),
		RunE: a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, args []string) error {
			run, err := r.Run(cmd.Context(), args[0], causes)
			if err != nil {
				return err
			}
			accuracy := runs.Accuracy(run.Cases)
			if accuracy.Total == 0 {
				return fmt.Errorf("the run %s has no key or annotation to measure against", run.Name)
			}
			if a.meter.Clear(); cases {
				err = output.WrongCases(a.stdout, a.format, run)
			} else {
				err = output.Causes(a.stdout, a.format, run)
			}
			if err != nil {
				return err
			}
			return a.printAccuracy(accuracy)
		}),
	}
	cmd.Flags().StringVar(&causes, "rules", reason.DefaultCauses, "the rule `file` that defines cause(Case, Cause)")
	cmd.Flags().BoolVar(&cases, "cases", false, "list the wrong cases")
	return cmd
}

func evalCompareCommand(a *app) *cobra.Command {
	var cases bool
	cmd := &cobra.Command{
		Use:     "compare BEFORE AFTER",
		Short:   "Compare two saved runs: fixed, broken, and whether it is chance",
		Long:    "Compares two runs on the cases that both have. The p-value is that of McNemar's exact test, two-sided.",
		Example: "  reason answer quiz.csv --save base\n  reason answer quiz.csv --rules my.dl --save mine\n  reason eval compare base mine",
		Args:    cobra.ExactArgs(2),
		RunE: a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, names []string) (err error) {
			var pair [2]*runs.Run
			for i, name := range names {
				if pair[i], err = r.Run(cmd.Context(), name, reason.DefaultCauses); err != nil {
					return err
				}
			}
			comparison, err := runs.Compare(pair[0], pair[1])
			if err != nil {
				return err
			}
			if comparison.Unpaired > 0 {
				a.warn(fmt.Sprintf("cases that only one run has are left out: %d", comparison.Unpaired))
			}
			if a.meter.Clear(); cases {
				return output.Changes(a.stdout, a.format, comparison)
			}
			return output.Comparison(a.stdout, a.format, comparison)
		}),
	}
	cmd.Flags().BoolVar(&cases, "cases", false, "list the cases that were fixed or broken")
	return cmd
}
