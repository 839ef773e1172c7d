package main

import "github.com/spf13/cobra"

func englishCommands(*app) []*cobra.Command { return nil }
