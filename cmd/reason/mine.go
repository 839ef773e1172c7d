package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"procreason/ingest/mine"
	"procreason/reason"
	"procreason/repl/output"
)

// mining holds the flags of reason mine.
type mining struct {
	reason.MineOptions
	merge, onlyNames, listNames bool
	nameFiles                   []string
	format                      string
}

func mineCommand(a *app) *cobra.Command {
	var m mining
	cmd := &cobra.Command{
		Use:   "mine PATH...",
		Short: "Find the best sentences about each process in any amount of text",
		Long: "Mine reads files, folders and standard input (-), as text or JSON lines, gzipped or not, and prints the best sentences\n" +
			"for each process as JSON lines. With --merge, it turns any number of those into one process file. It stores nothing.",
		Example: "  reason mine corpus/ > found.jsonl\n  reason mine --merge found.jsonl > mined.txt\n  reason ingest mined.txt",
		Args: func(cmd *cobra.Command, args []string) error {
			if m.listNames {
				return cobra.NoArgs(cmd, args)
			}
			return cobra.MinimumNArgs(1)(cmd, args)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&m.merge, "merge", false, "turn what mine printed into a process file or, with --format jsonl, into lines for a further merge")
	flags.StringArrayVar(&m.nameFiles, "names", nil, "also look for the processes in this `file`: one on each line, with | before its other names")
	flags.BoolVar(&m.onlyNames, "only-names", false, "look for the processes of --names alone, and read no store")
	flags.BoolVar(&m.listNames, "list-names", false, "print the names that would be looked for, as a file for --names")
	flags.IntVar(&m.Best, "best", mine.DefaultBest, "keep this `number` of sentences for each process; give a merge the same")
	flags.StringVar(&m.TextField, "text-field", "", "the `field` of a JSON line that holds its text (default: text, content, body or sentence)")
	flags.StringVar(&m.OriginField, "origin-field", "", "the `field` that says where it came from (default: file, url, origin, id or source)")
	flags.StringVar(&m.As, "as", "", "give standard input this `name` as its origin")
	flags.StringVar(&m.format, "format", "", "print rows as jsonl, json, table, tsv or csv (default: jsonl, or a process file with --merge)")
	for _, searching := range []string{"names", "only-names", "list-names", "text-field", "origin-field", "as"} {
		cmd.MarkFlagsMutuallyExclusive("merge", searching)
	}
	cmd.RunE = a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, paths []string) (err error) {
		if a.format = output.JSONL; m.format != "" {
			if a.format, err = output.ParseFormat(m.format); err != nil {
				return err
			}
		}
		if m.merge {
			rows, err := r.MergeMined(cmd.Context(), m.Best, paths...)
			if err != nil {
				return err
			}
			return m.print(a, rows)
		}
		return m.search(cmd, a, r, paths)
	})
	return cmd
}

func (m *mining) search(cmd *cobra.Command, a *app, r *reason.Reasoner, paths []string) (err error) {
	switch {
	case !m.onlyNames:
		m.Names, err = r.MineNames(cmd.Context(), m.nameFiles...)
	case m.nameFiles == nil:
		err = errors.New("--only-names needs --names FILE")
	default:
		m.Names = mine.Names{}
		err = m.Names.AddFiles(m.nameFiles...)
	}
	if err != nil {
		return err
	}
	if m.listNames {
		_, err := io.WriteString(a.stdout, m.Names.String())
		return err
	}
	limitMemory(len(m.Names) * m.Best)
	mined, err := r.Mine(cmd.Context(), m.MineOptions, paths...)
	if err != nil {
		return err
	}
	return m.print(a, mined.Rows)
}

// limitMemory makes the collector run sooner when several very long records are open at once, unless the user has set a limit.
func limitMemory(sentences int) {
	const forReading, perSentence = 280 << 20, 3 << 9
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(forReading + perSentence*int64(max(0, sentences)))
	}
}

func (m *mining) print(a *app, rows []mine.Row) error {
	if !slices.ContainsFunc(rows, mine.Row.IsRelated) {
		a.warn("found no sentence about any of the processes")
	}
	switch a.meter.Clear(); {
	case m.merge && m.format == "":
		return mine.WriteProcesses(a.stdout, rows)
	case a.format == output.JSONL:
		return mine.WriteRows(a.stdout, rows)
	case a.format == output.JSON:
		return output.Document(a.stdout, a.format, append([]mine.Row{}, rows...))
	}
	return printRows(a, rows, []string{"process", "kind", "text", "roles", "file", "line"}, func(row mine.Row) []output.Cell {
		var roles []string
		for _, role := range row.Roles {
			roles = append(roles, fmt.Sprintf("%s: %s", role.Role, role.Text))
		}
		return []output.Cell{output.Text(row.Process), output.Text(row.Kind), output.Text(row.Text), output.List(a.format, roles, "; "),
			output.Text(row.File), output.Int(row.Line)}
	})
}
