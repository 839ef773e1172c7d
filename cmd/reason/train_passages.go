package main

import (
	"github.com/spf13/cobra"

	"procreason/reason"
	"procreason/reason/train"
)

func trainPassagesCommand(a *app) *cobra.Command {
	var data, out string
	cmd := &cobra.Command{
		Use:     "passages",
		Short:   "Fit the weights and confidences for questions on a passage",
		Example: "  reason train passages --data ../shared/data",
		Args:    cobra.NoArgs,
		RunE: a.withReasoner(func(cmd *cobra.Command, r *reason.Reasoner, _ []string) error {
			return train.Passages(cmd.Context(), r, data, out, a.meter.Report)
		}),
	}
	dataFlag(cmd, &data, "passages/")
	modelFlag(cmd, &out, train.PassagesPath)
	return cmd
}
