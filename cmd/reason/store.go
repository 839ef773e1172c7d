package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"procreason/graph"
	"procreason/reason"
	"procreason/repl/output"
)

func storeCommands(a *app) []*cobra.Command {
	return []*cobra.Command{initCommand(a), ingestCommand(a), sourcesCommand(a), forgetCommand(a), exportCommand(a), checkCommand(a)}
}

func initCommand(a *app) *cobra.Command {
	var builtin string
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Create a store, or change how much built-in knowledge it holds",
		Long: "Any command creates the store on first use, with all built-in knowledge. Use init to choose less:\n" +
			"lexicons leaves out the process library, and none gives an empty store. Your own sources are kept.",
		Example: "  reason init --builtin lexicons --store ./course",
		Args:    cobra.NoArgs,
		RunE: a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, _ []string) error {
			if err := r.Init(cmd.Context(), reason.Builtin(builtin)); err != nil {
				return err
			}
			_, err := fmt.Fprintf(a.meter, "the store in %s is ready\n", r.Dir())
			return err
		}),
	}
	cmd.Flags().StringVar(&builtin, "builtin", string(reason.BuiltinAll), "built-in knowledge: all, lexicons or none")
	return cmd
}

func ingestCommand(a *app) *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:   "ingest PATH...",
		Short: "Add files or folders to the store",
		Long: "Adds text (.txt, .md, .html, .docx, .pptx, .pdf, .conllu), process files,\nrole tables (.tsv, .csv, .xlsx), rules (.dl, .b),\n" +
			"RDF (.nq, .nt, .jsonld), annotated discourse, and WordNet or VerbNet folders. All of it lands, or none.\n" +
			"A file that was ingested before is replaced. A folder drops the files that it brought before and that are gone.",
		Example: "  reason ingest course/ glossary.csv\n  cat notes.md | reason ingest - --as notes.md",
		Args:    cobra.MinimumNArgs(1),
		RunE: a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, paths []string) (err error) {
			collectLessOften()
			var reports []graph.SourceReport
			switch {
			case name == "":
				reports, err = r.Ingest(cmd.Context(), paths...)
			case len(paths) == 1:
				reports, err = r.IngestAs(cmd.Context(), paths[0], name)
			default:
				err = errors.New("--as names one source, so give it one file")
			}
			if err != nil {
				return err
			}
			return printReports(a, reports)
		}),
	}
	cmd.Flags().StringVar(&name, "as", "", "the source's `name`, whose ending tells the format; standard input needs one")
	return cmd
}

func sourcesCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "sources",
		Short:   "List the sources in the store",
		Example: "  reason sources --format csv",
		Args:    cobra.NoArgs,
		RunE: a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, _ []string) error {
			sources, err := r.Sources(cmd.Context())
			if err != nil {
				return err
			}
			return printRows(a, sources, []string{"source", "facts"}, func(s graph.Source) []output.Cell {
				return []output.Cell{output.Text(s.Name), output.Int(s.Facts)}
			})
		}),
	}
}

func forgetCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "forget SOURCE...",
		Short:   "Remove sources, named by file, folder, group or label",
		Example: "  reason forget notes/chapter-3.md",
		Args:    cobra.MinimumNArgs(1),
		RunE: a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, names []string) error {
			reports, err := r.Forget(cmd.Context(), names...)
			if err != nil {
				return err
			}
			return printReports(a, reports)
		}),
	}
}

func printReports(a *app, reports []graph.SourceReport) error {
	return printRows(a, reports, []string{"source", "facts", "added", "removed"}, func(r graph.SourceReport) []output.Cell {
		return []output.Cell{output.Text(r.Name), output.Int(r.Facts), output.Int(r.Added), output.Int(r.Removed)}
	})
}

func exportCommand(a *app) *cobra.Command {
	const nquads = "nquads"
	var format string
	cmd := &cobra.Command{
		Use:     "export",
		Short:   "Write the whole graph as N-Quads",
		Long:    "Writes every fact, with its source as the label. Ingest the result to restore the store.",
		Example: "  reason export > graph.nq",
		Args:    cobra.NoArgs,
		RunE: a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, _ []string) error {
			if format != nquads {
				return fmt.Errorf("export writes only N-Quads, not %q\n  for rows of one predicate, use a query: reason query 'hypernym(A, B)' --format csv", format)
			}
			return r.Export(cmd.Context(), a.stdout)
		}),
	}
	cmd.Flags().StringVar(&format, "format", nquads, "only nquads")
	return cmd
}

func checkCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "check",
		Short:   "Verify every block of the store",
		Example: "  reason check",
		Args:    cobra.NoArgs,
		RunE: a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, _ []string) error {
			summary, err := r.Check(cmd.Context())
			if err != nil {
				return err
			}
			columns := []string{"status", "sources", "predicates", "facts", "terms", "bytes"}
			return printRows(a, []graph.Summary{summary}, columns, func(s graph.Summary) []output.Cell {
				return []output.Cell{output.Text("ok"), output.Int(s.Sources), output.Int(s.Predicates), output.Int(s.Facts), output.Int(s.Terms), output.Int(int(s.Bytes))}
			})
		}),
	}
}
