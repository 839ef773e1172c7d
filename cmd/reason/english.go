package main

import (
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/spf13/cobra"

	"procreason/reason"
	"procreason/repl/output"
)

func englishCommands(a *app) []*cobra.Command {
	a.train.AddCommand(trainParserCommand(a), trainRolesCommand(a))
	a.eval.AddCommand(evalParserCommand(a), evalRolesCommand(a))
	return []*cobra.Command{parseCommand(a)}
}

type analyses = iter.Seq2[*reason.Analysis, error]

func parseCommand(a *app) *cobra.Command {
	var format, text, process string
	cmd := &cobra.Command{
		Use:     "parse FILE",
		Short:   "Show the syntax, roles and events of a text",
		Example: "  reason parse notes.md\n  reason parse --text \"The sun melts ice into water.\"\n  reason parse notes.txt --format conllu",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if (len(args) == 0) == (text == "") {
				return errors.New("give one file, - for standard input, or --text")
			}
			if format != "conllu" {
				if a.format, err = output.ParseFormat(format); err != nil {
					return fmt.Errorf("%w, or conllu", err)
				}
			}
			if text == "-" {
				args = []string{text}
			}
			passage := reason.NewPassage(text)
			if len(args) > 0 {
				if passage, err = reason.ReadPassageContext(cmd.Context(), args[0], a.meter.Report); err != nil {
					return err
				}
				for _, part := range passage.Skipped {
					a.warn("skipped " + part)
				}
			}
			all := passage.Analyse(cmd.Context(), process, a.meter.Report)
			if a.format != output.Table {
				return printWords(a, all)
			}
			return printAnalyses(a, all, format == "conllu")
		},
	}
	cmd.Flags().StringVar(&format, "format", string(output.Table), "table, conllu, or a row for each word as tsv, csv, json or jsonl")
	cmd.Flags().StringVarP(&text, "text", "t", "", "parse this `text` instead of a file")
	cmd.Flags().StringVar(&process, "process", "", "the `name` of the process that the text is about")
	return cmd
}

func printAnalyses(a *app, all analyses, asCoNLLU bool) error {
	out := a.meter.Beside(a.stdout)
	for analysis, err := range all {
		if err != nil {
			return err
		}
		var text string
		if asCoNLLU {
			text = analysis.CoNLLU()
		} else {
			text = analysis.String() + "\n"
		}
		if _, err := io.WriteString(out, output.Safe(text)); err != nil {
			return err
		}
	}
	return nil
}

func printWords(a *app, all analyses) error {
	rows := a.rows("sentence", "id", "word", "lemma", "upos", "xpos", "head", "relation", "role", "class")
	for analysis, err := range all {
		if err != nil {
			return err
		}
		for i, note := range analysis.Notes() {
			t := analysis.Tokens[i]
			if err := rows.Row(output.Text(analysis.ID), output.Int(i+1), output.Text(t.Text), output.Text(t.Lemma), output.Text(t.UPOS),
				output.Text(t.XPOS), output.Int(t.Head+1), output.Text(t.Dep), output.OptionalText(note.Role), output.OptionalText(note.Class)); err != nil {
				return err
			}
		}
	}
	return rows.Close()
}
