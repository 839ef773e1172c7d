package main

import "github.com/spf13/cobra"

func learnCommands(*app) []*cobra.Command { return nil }
