package main

import (
	"errors"

	"github.com/spf13/cobra"

	"procreason/reason"
	"procreason/reason/runs"
	"procreason/reason/train"
	"procreason/repl/output"
)

func trackCommands(a *app) []*cobra.Command {
	a.eval.AddCommand(evalTrackingCommand(a))
	a.train.AddCommand(trainTrackingCommand(a))
	return []*cobra.Command{trackCommand(a)}
}

const trackRulesHelp = "a `file` of rules that add to those of: reason rules tracking"

func trackCommand(a *app) *cobra.Command {
	var o reason.TrackOptions
	var format string
	var rules []string
	cmd := &cobra.Command{
		Use:   "track FILE",
		Short: "Say what each step makes, moves, changes and destroys",
		Long: "Track reads plain text, Markdown or HTML and prints one row for each thing and step: what happens to it, its place before and after, and its state.\n" +
			"Each list item, or else each sentence, is a step. It stores nothing; ingest stores the same changes.",
		Example: "  reason track manual.md\n  reason track rain.txt --thing water --thing 'vapor; steam' --format json",
		Args:    cobra.ExactArgs(1),
	}
	cmd.Flags().StringArrayVar(&o.Things, "thing", nil, "follow the thing with this `name`, with any other names after semicolons; by default, all that the text changes")
	cmd.Flags().StringArrayVar(&rules, "rules", nil, trackRulesHelp)
	cmd.Flags().StringVar(&format, "format", string(output.Table), "print rows as table, tsv, csv, json or jsonl")
	cmd.Flags().BoolVar(&o.Prove, "why", false, "print the proof of each change in place of the rows")
	cmd.RunE = a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, paths []string) error {
		layout, err := output.ParseFormat(format)
		if err != nil {
			return err
		}
		if o.Prove && layout != output.Table {
			return errors.New("--why prints text: leave out --format")
		}
		if o.Rules, err = reason.ReadRules(rules...); err != nil {
			return err
		}
		rows, err := r.Track(cmd.Context(), paths[0], o)
		if err != nil {
			return err
		}
		if len(rows) == 0 {
			a.warn("found nothing that changes in " + paths[0])
		}
		if a.meter.Clear(); o.Prove {
			return output.TrackedProofs(a.stdout, rows)
		}
		return output.Tracked(a.stdout, layout, rows)
	})
	return cmd
}

func trainTrackingCommand(a *app) *cobra.Command {
	var data, out string
	cmd := &cobra.Command{
		Use:     "tracking",
		Short:   "Fit the weights by which a step is found to make, move or destroy a thing",
		Example: "  reason train tracking --data ../shared/data",
		Args:    cobra.NoArgs,
		RunE: a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, _ []string) error {
			return train.Tracking(cmd.Context(), r, data, out, a.meter.Report)
		}),
	}
	dataFlag(cmd, &data, "tracking/train/")
	modelFlag(cmd, &out, train.TrackingPath)
	return cmd
}

func evalTrackingCommand(a *app) *cobra.Command {
	var trial train.TrackingTrial
	var rules []string
	cmd := &cobra.Command{
		Use:     "tracking FOLDER",
		Short:   "Measure reason track on ProPara's sentences.tsv and answers.tsv",
		Example: "  reason eval tracking ../shared/data/tracking/dev\n  reason eval tracking ../shared/data/tracking/train --folds 5",
		Args:    cobra.ExactArgs(1),
	}
	cmd.Flags().StringVar(&trial.Predictions, "predictions", "", "score the answers in this `file` instead")
	cmd.Flags().IntVar(&trial.Folds, "folds", 0, "cross-validate: fit the weights on the other parts of the folder for each of this `number` of parts")
	cmd.Flags().StringArrayVar(&rules, "rules", nil, trackRulesHelp)
	saver := addSaveFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("predictions", "folds")
	cmd.MarkFlagsMutuallyExclusive("predictions", "rules")
	cmd.RunE = a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, args []string) (err error) {
		if trial.Rules, err = reason.ReadRules(rules...); err != nil {
			return err
		}
		measures, cases, err := train.EvaluateTracking(cmd.Context(), r, args[0], trial, a.meter.Report)
		if err == nil {
			err = saver.save(r, runs.Tracking, trial.Rules, cases)
		}
		if err != nil {
			return err
		}
		return printMeasures(a, measures)
	})
	return cmd
}
