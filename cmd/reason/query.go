package main

import "github.com/spf13/cobra"

func queryCommands(*app) []*cobra.Command { return nil }
