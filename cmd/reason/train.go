package main

import (
	"github.com/spf13/cobra"

	"procreason/reason/train"
)

func trainAllCommand(a *app) *cobra.Command {
	var data string
	cmd := &cobra.Command{
		Use:   "all",
		Short: "Rebuild every shipped model, in order",
		Long: "Trains the parser, events, roles, segmenter, discourse rules, word vectors, ranker, needs, tracking, influences, passages and naming, and writes them into the repository.\n" +
			"Each learns from the output of those before it, so the program is built again before each step:\n" +
			"run this in the repository's root, with Go installed. Your store is not touched.",
		Example: "  reason train all --data ../shared/data",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return train.All(cmd.Context(), data, a.meter)
		},
	}
	dataFlag(cmd, &data, "the public data")
	return cmd
}
