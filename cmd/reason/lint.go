package main

import "github.com/spf13/cobra"

func lintCommands(a *app) []*cobra.Command {
	a.train.AddCommand(trainNeedsCommand(a))
	a.eval.AddCommand(evalNeedsCommand(a))
	return nil
}
