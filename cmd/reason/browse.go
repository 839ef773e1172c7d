package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"procreason/reason"
	"procreason/repl/browser"
)

func browseCommand(a *app) *cobra.Command {
	var port int
	cmd := &cobra.Command{
		Use:     "browse",
		Short:   "Check guides, and explore answers, processes and saved runs in a web browser",
		Long:    "Serves pages to this machine only, and prints their address. They cannot change the store. Ctrl-C stops it.",
		Example: "  reason answer quiz.csv --save base\n  reason browse",
		Args:    cobra.NoArgs,
		RunE: a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, _ []string) error {
			listener, err := browser.Listen(port)
			if err != nil {
				return err
			}
			defer listener.Close()
			if _, err := r.Sources(cmd.Context()); err != nil { // makes the store, so that the first page need not
				return err
			}
			a.meter.Clear()
			server := browser.New(r)
			fmt.Fprintln(a.stdout, server.Address(listener))
			fmt.Fprintln(a.meter, "open that address in a browser; Ctrl-C stops")
			return server.Serve(cmd.Context(), listener)
		}),
	}
	cmd.Flags().IntVar(&port, "port", 8377, "the `port` to serve on; 0 finds a free one")
	return cmd
}
