package main

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"procreason/ingest/knowledge/library"
	"procreason/reason/programs"
	"procreason/reason/rules"
	"procreason/repl/output"
)

func rulesCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "rules [NAME]",
		Short:   "List the built-in rule files, or print one to edit",
		Example: "  reason rules roles > mine.dl\n  reason answer quiz.csv --rules mine.dl",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 1 {
				return a.printFile(programs.BuiltinText(args[0]))
			}
			return printRows(a, rules.List(), []string{"name", "summary"}, func(f rules.File) []output.Cell {
				return []output.Cell{output.Text(f.Name), output.Text(f.Summary)}
			})
		},
	}
}

func libraryCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "library [TOPIC]",
		Short:   "List the topics of the built-in process library, or print one to edit",
		Example: "  reason library plants > plants.txt\n  reason ingest plants.txt",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 1 {
				return a.printFile(library.BuiltinText(args[0]))
			}
			topics, err := library.Builtin()
			if err != nil {
				return err
			}
			return printRows(a, topics, []string{"topic", "processes"}, func(t library.Topic) []output.Cell {
				return []output.Cell{output.Text(strings.TrimSuffix(t.Name, ".txt")), output.Int(len(t.Processes))}
			})
		},
	}
}

func (a *app) printFile(text string, err error) error {
	if err == nil {
		_, err = io.WriteString(a.stdout, text)
	}
	return err
}
