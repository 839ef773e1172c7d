package main

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"procreason/reason"
	"procreason/reason/discourse/training"
	"procreason/reason/train"
	"procreason/repl/output"
)

func trainSegmenterCommand(a *app) *cobra.Command {
	var data, out string
	cmd := &cobra.Command{
		Use:     "segmenter",
		Short:   "Train the model that cuts text into discourse units and links them",
		Example: "  reason train segmenter --data ../shared/data",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return train.Segmenter(cmd.Context(), data, out, a.meter.Report)
		},
	}
	dataFlag(cmd, &data, "discourse/train")
	modelFlag(cmd, &out, train.SegmenterPath)
	return cmd
}

func trainDiscourseCommand(a *app) *cobra.Command {
	var data, out string
	var lesson train.DiscourseTraining
	cmd := &cobra.Command{
		Use:   "discourse [PATH...]",
		Short: "Learn rules for labelling from annotated files",
		Long: "With paths, learns a rule file for their relations and prints it. Each is a corpus file, a folder of them,\n" +
			"or a table with the columns first, second and relation.\n" +
			"With none, learns from the data folder. With no other option either, it rewrites both shipped files in the repository.",
		Example: "  reason train discourse my-corpus/ > my.dl\n  reason train discourse --data ../shared/data",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if lesson.Rules < 1 {
				return errors.New("--max-rules must be 1 or more")
			}
			if lesson.Paths = paths; len(paths) == 0 {
				if out == "" && !lesson.Semantic && lesson.VoteOptions == (training.VoteOptions{Rules: training.DefaultRules}) {
					return train.Discourse(cmd.Context(), data, ".", a.meter.Report)
				}
				lesson.Paths = train.DiscourseData(data, lesson.Semantic)
			}
			text, err := train.LearnDiscourse(cmd.Context(), lesson, a.meter.Report)
			if err != nil {
				return err
			}
			if a.meter.Clear(); out != "" {
				return os.WriteFile(out, []byte(text), 0o644)
			}
			_, err = io.WriteString(a.stdout, text)
			return err
		},
	}
	dataFlag(cmd, &data, "discourse/")
	cmd.Flags().StringVar(&out, "out", "", "the `file` to write (default: standard output)")
	cmd.Flags().IntVar(&lesson.Rules, "max-rules", training.DefaultRules, "the most rules that vote for relations")
	cmd.Flags().BoolVar(&lesson.Semantic, "semantic", false, "learn as the paper did: four relations, verb semantics, positive examples only")
	cmd.Flags().BoolVar(&lesson.WithoutVerbs, "without-verbs", false, "hide VerbNet and CoreLex from the learner")
	cmd.MarkFlagsMutuallyExclusive("semantic", "without-verbs")
	cmd.MarkFlagsMutuallyExclusive("semantic", "max-rules")
	return cmd
}

func evalDiscourseCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "discourse PATH...",
		Short:   "Measure relations and directions on annotated pairs or corpus files",
		Example: "  reason eval discourse ../shared/data/discourse/pairs-dev.tsv --rules semantic",
		Args:    cobra.MinimumNArgs(1),
	}
	options := labelFlags(cmd)
	cmd.RunE = a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, paths []string) error {
		report, err := r.EvaluateDiscourse(cmd.Context(), paths, options())
		if err != nil {
			return err
		}
		a.meter.Clear()
		return output.LinkReport(a.stdout, a.format, &report)
	})
	return cmd
}

func evalSegmentsCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "segments PATH...",
		Short:   "Measure unit boundaries and attachment on corpus files",
		Example: "  reason eval segments ../shared/data/discourse/dev",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			report, err := train.EvaluateSegments(cmd.Context(), paths, a.meter.Report)
			if err != nil {
				return err
			}
			return printMeasures(a, report.Measures())
		},
	}
}
