package main

import (
	"errors"

	"github.com/spf13/cobra"

	"procreason/reason"
	"procreason/repl"
)

func replCommand(a *app) *cobra.Command {
	var options repl.Options
	cmd := &cobra.Command{
		Use:   "repl",
		Short: "Ask goals and try out rules, in a terminal or from a script",
		Long:  "Reads goals, rules and commands; :help lists them. Piped input runs as a script, and stops at the first error.",
		Example: `  reason repl --rules family.dl
  echo 'word_is_a(puddle, Kind).' | reason repl`,
		Args: cobra.NoArgs,
		RunE: a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, _ []string) error {
			if options.Timeout < 0 {
				return errors.New("--timeout cannot be negative")
			}
			options.Out, options.Messages, options.Format = a.stdout, a.meter, a.format
			return repl.New(r, options).Serve(cmd.Context())
		}),
		Annotations: map[string]string{handlesInterrupt: "yes"},
	}
	cmd.Flags().StringArrayVar(&options.Rules, "rules", nil, rulesUsage)
	cmd.Flags().DurationVar(&options.Timeout, "timeout", 0, "stop any goal after this `time`, such as 500ms or 10s")
	return cmd
}
