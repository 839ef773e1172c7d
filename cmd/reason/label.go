package main

import "github.com/spf13/cobra"

func labelCommands(*app) []*cobra.Command { return nil }
