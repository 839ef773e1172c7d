package main

import "github.com/spf13/cobra"

func eventCommands(*app) []*cobra.Command { return nil }
