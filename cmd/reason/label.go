package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"procreason/reason"
	"procreason/reason/runs"
	"procreason/repl/output"
)

func labelCommands(a *app) []*cobra.Command {
	a.train.AddCommand(trainSegmenterCommand(a), trainDiscourseCommand(a))
	a.eval.AddCommand(evalDiscourseCommand(a), evalSegmentsCommand(a))
	return []*cobra.Command{labelCommand(a)}
}

// labelFlags adds --rules and --only, and returns how to read them.
func labelFlags(cmd *cobra.Command) func() reason.LabelOptions {
	var o reason.LabelOptions
	cmd.Flags().StringVar(&o.Rules, "rules", "default", "default, semantic, or the `file` of your own rules")
	cmd.Flags().StringSliceVar(&o.Only, "only", nil, "choose only among these `relations`, separated by commas")
	return func() reason.LabelOptions {
		for i, name := range o.Only {
			o.Only[i] = strings.TrimSpace(name)
		}
		o.Only = slices.DeleteFunc(o.Only, func(name string) bool { return name == "" })
		return o
	}
}

func labelCommand(a *app) *cobra.Command {
	const rs3 = "rs3"
	var format, save string
	cmd := &cobra.Command{
		Use:   "label FILE...",
		Short: "Label the goals, steps, conditions and other links of a text",
		Long: "Label cuts a document into units and prints one row for each link between them.\n" +
			"A table with the columns first and second gets one row out for each row in.\n" +
			"The links of an annotated corpus (.rs3, .rs4, .dis, .rsd, .rels) are labelled beside their annotation.",
		Example: "  reason label manual.md\n  reason label pairs.tsv --only goal:act,step1:step2 --format tsv\n  reason label manual.md --format rs3 > manual.rs3",
		Args:    cobra.MinimumNArgs(1),
	}
	options := labelFlags(cmd)
	cmd.Flags().StringVar(&format, "format", string(output.Table), "print rows as table, tsv, csv, json or jsonl, or a tree as rs3")
	cmd.Flags().StringVar(&save, "save", "", saveHelp)
	cmd.RunE = a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, paths []string) (err error) {
		if format != rs3 {
			a.format, err = output.ParseFormat(format)
		} else if len(paths) > 1 {
			err = errors.New("an rs3 tree holds one file: label the files one at a time")
		}
		if err == nil && cmd.Flags().Changed("save") {
			err = runs.CheckSave(save, options().Rules)
		}
		if err != nil {
			return err
		}
		documents, err := r.LabelFiles(cmd.Context(), paths, options())
		if err == nil && save != "" {
			err = r.SaveLabels(cmd.Context(), save, options(), documents)
		}
		if err != nil {
			return err
		}
		if a.meter.Clear(); format == rs3 {
			return documents[0].WriteRS3(a.stdout)
		}
		return output.Links(a.stdout, a.format, documents...)
	})
	return cmd
}
