package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"procreason/ingest/english/roles"
	"procreason/reason/train"
	"procreason/repl/output"
)

// dataFlag adds --data, and says what the command reads there.
func dataFlag(cmd *cobra.Command, folder *string, holds string) {
	cmd.Flags().StringVar(folder, "data", "../shared/data", "the `folder` that holds "+holds)
}

// modelFlag adds --out, which is by default the model's place in the repository.
func modelFlag(cmd *cobra.Command, out *string, shipped string) {
	cmd.Flags().StringVar(out, "out", shipped, "the `file` to write; the next build embeds the default one")
}

// treebankFlag returns what picks the treebank: the command's argument, or else a split in the data folder.
func treebankFlag(cmd *cobra.Command, split string) func(args []string) string {
	var data string
	dataFlag(cmd, &data, "treebank/ewt-"+split+".conllu")
	return func(args []string) string {
		if len(args) > 0 {
			return args[0]
		}
		return train.TreebankPath(data, split)
	}
}

func trainParserCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "parser [TREEBANK]",
		Short:   "Train the tagger, lemmatiser and parser on a CoNLL-U treebank",
		Example: "  reason train parser --data ../shared/data",
		Args:    cobra.MaximumNArgs(1),
	}
	treebank := treebankFlag(cmd, "train")
	var out string
	modelFlag(cmd, &out, train.ParserModelPath)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return train.Parser(cmd.Context(), treebank(args), out, a.meter.Report)
	}
	return cmd
}

func evalParserCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "parser [TREEBANK]",
		Short:   "Measure the parser on the raw text of a CoNLL-U treebank",
		Example: "  reason eval parser --data ../shared/data\n  reason eval parser en_ewt-ud-test.conllu",
		Args:    cobra.MaximumNArgs(1),
	}
	treebank := treebankFlag(cmd, "dev")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		measures, err := train.EvaluateParser(cmd.Context(), treebank(args), a.meter.Report)
		if err != nil {
			return err
		}
		return printRows(a, measures, []string{"measure", "value"}, func(m train.ParserMeasure) []output.Cell {
			return []output.Cell{output.Text(m.Name), output.Fixed(m.Value, 2)}
		})
	}
	return cmd
}

// roleDataFlags returns what picks the data for roles: the command's argument and --text, or else the data folder's files.
func roleDataFlags(cmd *cobra.Command) func(args []string) train.RoleData {
	var folder string
	dataFlag(cmd, &folder, "roles/paper/frames.tsv and roles/unlabelled-web.tsv")
	text := cmd.Flags().StringArray("text", nil, "a file or `folder` of unlabelled text for the distant set-up; may be repeated")
	withoutLibrary := cmd.Flags().Bool("no-library", false, "do not learn from the built-in library's sentences")
	return func(args []string) train.RoleData {
		data := train.RoleDataIn(folder)
		if len(args) > 0 {
			data.Table = args[0]
		}
		if len(*text) > 0 {
			data.Text = *text
		}
		data.WithoutLibrary = *withoutLibrary
		return data
	}
}

func trainRolesCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "roles [TABLE]",
		Short:   "Train the labeller of process roles",
		Example: "  reason train roles --data ../shared/data\n  reason train roles frames.tsv --setup distant --text textbook/ --out distant.model",
		Args:    cobra.MaximumNArgs(1),
	}
	data := roleDataFlags(cmd)
	name := cmd.Flags().String("setup", roles.Standard.String(), "standard, per-process, adaptation or distant")
	var out string
	modelFlag(cmd, &out, train.RoleModelPath)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		setups, err := chosen("set-up", roles.Setups, []string{*name})
		if err != nil {
			return err
		}
		return train.Roles(cmd.Context(), data(args), setups[0], out, a.meter.Report)
	}
	return cmd
}

func evalRolesCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "roles [TABLE]",
		Short:   "Cross-validate the labeller of process roles",
		Example: "  reason eval roles --data ../shared/data\n  reason eval roles frames.tsv --setup standard --folds process",
		Args:    cobra.MaximumNArgs(1),
	}
	data := roleDataFlags(cmd)
	setupNames := cmd.Flags().StringSlice("setup", nil, "standard, per-process, adaptation or distant (default: all)")
	splitNames := cmd.Flags().StringSlice("folds", nil, "split the folds by process or by sentence (default: both)")
	styleName := cmd.Flags().String("on", roles.Table.String(), "score the sentences of the table or of the library")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		setups, setupErr := chosen("set-up", roles.Setups, *setupNames)
		splits, splitErr := chosen("way to split folds", []roles.Split{roles.ByProcess, roles.BySentence}, *splitNames)
		styles, styleErr := chosen("set of sentences", []roles.Style{roles.Table, roles.Library}, []string{*styleName})
		if err := cmp.Or(setupErr, splitErr, styleErr); err != nil {
			return err
		}
		if styles[0] == roles.Library && data(args).WithoutLibrary {
			return errors.New("--on library cannot go with --no-library")
		}
		scores, err := train.EvaluateRoles(cmd.Context(), data(args), train.RoleTrials{Setups: setups, Splits: splits, Style: styles[0]}, a.meter.Report, a.warn)
		if err != nil {
			return err
		}
		return printRows(a, scores, []string{"setup", "folds", "role", "precision", "recall", "f1", "words"}, func(s train.RoleScore) []output.Cell {
			return []output.Cell{output.Text(s.Setup.String()), output.Text(s.Split.String()), output.Text(s.Role),
				output.Fixed(s.Precision, 3), output.Fixed(s.Recall, 3), output.Fixed(s.F1, 3), output.Int(s.Words)}
		})
	}
	return cmd
}

// chosen returns the values that a flag names, or all of them if it names none.
func chosen[T fmt.Stringer](what string, all []T, names []string) ([]T, error) {
	if len(names) == 0 {
		return all, nil
	}
	values := make([]T, len(names))
	for i, name := range names {
		at := slices.IndexFunc(all, func(value T) bool { return value.String() == name })
		if at < 0 {
			return nil, fmt.Errorf("unknown %s %q: choose from %v", what, name, all)
		}
		values[i] = all[at]
	}
	return values, nil
}
