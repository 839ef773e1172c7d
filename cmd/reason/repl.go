package main

import "github.com/spf13/cobra"

func replCommands(*app) []*cobra.Command { return nil }
