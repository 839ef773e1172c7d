package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"procreason/ingest/format/textfile"
	"procreason/query"
	"procreason/reason"
	"procreason/repl/output"
)

func queryCommands(a *app) []*cobra.Command {
	return []*cobra.Command{queryCommand(a), predicatesCommand(a)}
}

const rulesUsage = "a rule `file`, or the name of a built-in one; may be repeated"

type queryFlags struct {
	reason.Query
	rules                    []string
	why, whyNot, plan, count bool
	limit, megabytes         int
}

func queryCommand(a *app) *cobra.Command {
	var f queryFlags
	cmd := &cobra.Command{
		Use:   "query GOAL",
		Short: "Ask the graph, and see why",
		Long:  "Prints one row for each distinct answer, with one column for each named variable, in sorted order.\nThe goal - is read from standard input. `reason predicates` lists what you can ask.",
		Example: `  reason query 'sense(puddle, S), is_a(S, Kind)'
  reason query --why "is_a('puddle.n.01', 'entity.n.01')"
  reason query --rules family.dl 'order_by([desc(N)], children(Parent, N))' --limit 3`,
		Args: cobra.ExactArgs(1),
		RunE: a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, args []string) (err error) {
			if f.limit < 0 || f.Timeout < 0 || f.megabytes < 1 || f.megabytes > query.MaxMemory>>20 {
				return errors.New("--limit and --timeout cannot be negative, and --memory goes from 1 to 32768")
			}
			f.Memory = f.megabytes << 20
			if f.Goal, err = typedOrStdin(args[0]); err != nil {
				return err
			}
			if f.Rules, err = reason.ReadRules(f.rules...); err != nil {
				return err
			}
			return r.Query(cmd.Context(), f.Query, func(run *query.Run, goal *query.Goal) error { return f.print(cmd.Context(), a, run, goal) })
		}),
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.rules, "rules", nil, rulesUsage)
	flags.BoolVar(&f.why, "why", false, "prove the answers, down to facts with their file and line")
	flags.BoolVar(&f.whyNot, "why-not", false, "show how far each rule got, and the goal that failed")
	flags.BoolVar(&f.plan, "plan", false, "show how the goal would be evaluated")
	flags.BoolVar(&f.count, "count", false, "print only the number of rows")
	flags.IntVar(&f.limit, "limit", 0, "print only the first `N` rows (default all)")
	flags.DurationVar(&f.Timeout, "timeout", 0, "stop after this `time`, such as 500ms or 10s")
	flags.IntVar(&f.megabytes, "memory", query.DefaultMemory>>20, "stop a query that needs more `MB` than this")
	cmd.MarkFlagsMutuallyExclusive("why", "why-not", "plan", "count")
	return cmd
}

func (f *queryFlags) print(ctx context.Context, a *app, run *query.Run, goal *query.Goal) error {
	a.meter.Clear()
	switch {
	case f.plan:
		_, err := io.WriteString(a.stdout, output.Safe(goal.Plan()))
		return err
	case f.count:
		count, err := run.Count(goal)
		if err != nil {
			return err
		}
		return printRows(a, []int{count}, []string{"count"}, func(n int) []output.Cell { return []output.Cell{output.Int(n)} })
	case f.why || f.whyNot:
		explanation, err := run.Why(goal)
		if err != nil {
			return err
		}
		if explanation.Holds && f.whyNot {
			a.warn("the goal does hold; this is why")
		}
		return output.Explanation(a.stdout, a.format, explanation)
	}
	rows, err := run.Query(goal)
	if err != nil {
		return err
	}
	count := rows.Len()
	if f.limit > 0 && f.limit < count {
		count = f.limit
		defer a.warn(fmt.Sprintf("these are the first %d of %d rows", count, rows.Len()))
	}
	return output.Answers(output.Stoppable(ctx, a.stdout), a.format, goal.Columns, rows, count)
}

func predicatesCommand(a *app) *cobra.Command {
	var paths []string
	cmd := &cobra.Command{
		Use:     "predicates",
		Short:   "List what a query can ask, with a line of help for each",
		Example: "  reason predicates --rules family.dl",
		Args:    cobra.NoArgs,
		RunE: a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, _ []string) error {
			files, err := reason.ReadRules(paths...)
			if err != nil {
				return err
			}
			list, err := r.Predicates(cmd.Context(), files...)
			if err != nil {
				return err
			}
			a.meter.Clear()
			return output.Predicates(a.stdout, a.format, list)
		}),
	}
	cmd.Flags().StringArrayVar(&paths, "rules", nil, rulesUsage)
	return cmd
}

// typedOrStdin returns a goal or a question as it was typed or, for "-", from standard input.
func typedOrStdin(typed string) (string, error) {
	if typed != "-" {
		return typed, nil
	}
	file, err := textfile.Read(typed)
	return file.Text, err
}
