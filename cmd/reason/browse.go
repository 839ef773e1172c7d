package main

import "github.com/spf13/cobra"

func browseCommands(*app) []*cobra.Command { return nil }
