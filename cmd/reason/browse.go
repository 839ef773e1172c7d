package main

import "github.com/spf13/cobra"

func browseCommands(a *app) []*cobra.Command {
	a.eval.AddCommand(evalRunCommand(a), evalCompareCommand(a))
	return nil
}
