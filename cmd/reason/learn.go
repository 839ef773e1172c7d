package main

import (
	"io"

	"github.com/spf13/cobra"

	"procreason/reason"
	"procreason/reason/learn"
	"procreason/repl/output"
)

func learnCommands(a *app) []*cobra.Command {
	var options reason.LearnOptions
	var folds string
	var bare bool
	cmd := &cobra.Command{
		Use:   "learn STEM",
		Short: "Learn rules from examples, and print them as a rule file",
		Long: "learn reads modes and background from STEM.b, positive examples from STEM.f and negative ones from STEM.n,\n" +
			"as Aleph does. What STEM.b does not define comes from the graph, and so do the positives if there is no STEM.f.\n" +
			"With no files at all, name a predicate of the graph, such as uncle/2. A flag overrides a setting in STEM.b.",
		Example: "  reason learn testdata/learn/garden > garden.dl\n" +
			"  reason query 'thrives(Plant)' --rules garden.dl\n" +
			"  reason learn testdata/learn/garden --folds 5\n" +
			"  reason learn uncle/2 --negative 'not_uncle(A, B)'",
		Args: cobra.ExactArgs(1),
		RunE: a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, args []string) error {
			options.Stem = args[0]
			if cmd.Flags().Changed("folds") {
				results, err := r.CrossValidate(cmd.Context(), options, folds)
				if err != nil {
					return err
				}
				return printFolds(a, results)
			}
			learned, err := r.Learn(cmd.Context(), options)
			if err != nil {
				return err
			}
			text := learned.RuleFile()
			if bare {
				text = learned.Text()
			}
			a.meter.Clear()
			_, err = io.WriteString(a.stdout, text)
			return err
		}),
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&options.Rules, "rules", nil, "a rule `file` to add to the background, with the graph; may be repeated")
	flags.BoolVar(&options.Graph, "graph", false, "add the graph to the background, though STEM.b defines all that it names")
	flags.StringVar(&options.Positive, "positive", "", "a `goal` whose answers are the positive examples")
	flags.StringVar(&options.Negative, "negative", "", "a `goal` whose answers are the negative examples")
	flags.BoolVar(&options.Exclusive, "exclusive", false, "take an example of one label (the head's # constants) as a negative of the others")
	flags.StringVar(&folds, "folds", "", "cross-validate: a number of folds, or a table that gives each example's fold (`N|FILE`)")
	flags.BoolVar(&bare, "bare", false, "print the rules without the lines that load their background, to ingest or share them")
	options.Adjust = settingFlags(cmd)
	return []*cobra.Command{cmd}
}

// settingFlags adds a flag for each of the learner's settings, and returns a function that applies those that were given.
func settingFlags(cmd *cobra.Command) func(*learn.Settings) {
	s, flags := learn.Defaults(), cmd.Flags()
	flags.IntVar(&s.MaxBody, "max-body", s.MaxBody, "the most goals in a rule")
	flags.IntVar(&s.Depth, "depth", s.Depth, "the longest chain of goals from the head")
	flags.IntVar(&s.Nodes, "nodes", s.Nodes, "the most connected clauses to test for one example")
	flags.IntVar(&s.MinPositives, "min-positives", s.MinPositives, "the fewest positives that a rule must add")
	flags.Float64Var(&s.MinPrecision, "min-precision", s.MinPrecision, "the lowest precision of a rule, from 0 to 1")
	flags.IntVar(&s.Noise, "noise", s.Noise, "the most negatives that a rule may cover, in place of the default precision; -1 is no limit")
	flags.BoolVar(&s.PositiveOnly, "positive-only", s.PositiveOnly, "learn without the negatives")
	flags.DurationVar(&s.TimeLimit, "time-limit", s.TimeLimit, "stop after this long, such as 30s, and keep the rules found; 0 is no limit")
	flags.Uint64Var(&s.Seed, "seed", s.Seed, "fixes the order in which examples are tried and dealt into folds")
	return func(to *learn.Settings) {
		override(cmd, "max-body", &to.MaxBody, s.MaxBody)
		override(cmd, "depth", &to.Depth, s.Depth)
		override(cmd, "nodes", &to.Nodes, s.Nodes)
		override(cmd, "min-positives", &to.MinPositives, s.MinPositives)
		if flags.Changed("noise") {
			to.SetNoise(s.Noise)
		}
		override(cmd, "min-precision", &to.MinPrecision, s.MinPrecision)
		override(cmd, "positive-only", &to.PositiveOnly, s.PositiveOnly)
		override(cmd, "time-limit", &to.TimeLimit, s.TimeLimit)
		override(cmd, "seed", &to.Seed, s.Seed)
	}
}

func override[T any](cmd *cobra.Command, flag string, setting *T, value T) {
	if cmd.Flags().Changed(flag) {
		*setting = value
	}
}

func printFolds(a *app, folds []learn.Fold) error {
	columns := []string{"fold", "examples", "rules", "true_positives", "false_negatives", "false_positives", "true_negatives", "accuracy"}
	return printRows(a, append(folds, learn.Total(folds)), columns, func(f learn.Fold) []output.Cell {
		return []output.Cell{output.Text(f.Name), output.Int(f.Examples()), output.Int(f.Rules), output.Int(f.Found), output.Int(f.Missed),
			output.Int(f.Accepted), output.Int(f.Rejected), output.Fixed(f.Accuracy(), 2)}
	})
}
