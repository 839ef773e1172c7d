package main

import "github.com/spf13/cobra"

func answerCommands(*app) []*cobra.Command { return nil }
