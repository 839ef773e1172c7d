package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"procreason/graph"
	"procreason/ingest/knowledge/library"
	"procreason/reason/rules"
	"procreason/reason/runs"
	"procreason/repl/output"
)

// addCompletion adds the command that prints a shell's script, and tells that script what each argument and flag takes.
func (a *app) addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	scripts, _, _ := root.Find([]string{"completion"})
	const bash = "  source <(reason completion bash)"
	scripts.Example, scripts.RunE = bash, sayWhich
	for _, shell := range scripts.Commands() {
		shell.Example = map[string]string{
			"bash": bash, "zsh": "  source <(reason completion zsh)", "fish": "  reason completion fish | source",
			"powershell": "  reason completion powershell | Out-String | Invoke-Expression",
		}[shell.Name()]
	}
	a.completeWithin(root)
}

func (a *app) completeWithin(cmd *cobra.Command) {
	for _, child := range cmd.Commands() {
		a.completeWithin(child)
	}
	switch _, argument, _ := strings.Cut(cmd.Use, " "); {
	case cmd.Name() == "rules":
		cmd.ValidArgsFunction = onlyFrom(ruleFileNames)
	case cmd.Name() == "library":
		cmd.ValidArgsFunction = onlyFrom(topicNames)
	case cmd.Name() == "forget":
		cmd.ValidArgsFunction = filesOr(a.sourcesAfter(""))
	case cmd.Name() == "run", cmd.Name() == "compare":
		cmd.ValidArgsFunction = onlyFrom(a.sourcesAfter(runs.SourcePrefix))
	case argument == "", argument == "GOAL":
		cmd.ValidArgsFunction = cobra.NoFileCompletions
	}
	for flag, complete := range map[string]cobra.CompletionFunc{
		"format":  onlyFrom(formatNames),
		"builtin": cobra.FixedCompletions([]string{"all", "lexicons", "none"}, cobra.ShellCompDirectiveNoFileComp),
		"rules":   filesOr(ruleFileNames),
		"source":  filesOr(a.sourcesAfter("")),
		"store":   cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	} {
		if cmd.Flags().Lookup(flag) != nil || cmd.PersistentFlags().Lookup(flag) != nil {
			_ = cmd.RegisterFlagCompletionFunc(flag, complete) // it fails only for a flag that has one
		}
	}
}

// choices lists what may stand in some place of a command.
type choices func(*cobra.Command) []string

func onlyFrom(list choices) cobra.CompletionFunc {
	return offer(list, cobra.ShellCompDirectiveNoFileComp)
}

// filesOr leaves a word to the shell, as a file's name, once no choice starts with it.
func filesOr(list choices) cobra.CompletionFunc { return offer(list, cobra.ShellCompDirectiveDefault) }

func offer(list choices, directive cobra.ShellCompDirective) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, typed string) (names []string, _ cobra.ShellCompDirective) {
		for _, name := range list(cmd) {
			if strings.HasPrefix(name, typed) && output.Line(name) == name {
				names = append(names, name)
			}
		}
		return names, directive
	}
}

// formatNames includes the formats that only one command has.
func formatNames(cmd *cobra.Command) []string {
	names := map[string][]string{"parse": {"conllu"}, "label": {"rs3"}}[cmd.Name()]
	for _, format := range output.Formats {
		names = append(names, string(format))
	}
	return names
}

func ruleFileNames(*cobra.Command) (names []string) {
	for _, file := range rules.List() {
		names = append(names, file.Name)
	}
	return names
}

func topicNames(*cobra.Command) (names []string) {
	topics, _ := library.Builtin() // a shell has no place for an error
	for _, topic := range topics {
		names = append(names, strings.TrimSuffix(topic.Name, ".txt"))
	}
	return names
}

// sourcesAfter lists the sources that start with a prefix, without it.
func (a *app) sourcesAfter(prefix string) choices {
	return func(cmd *cobra.Command) (names []string) {
		for _, source := range a.peekSources(cmd.Context()) {
			if name, found := strings.CutPrefix(source.Name, prefix); found {
				names = append(names, name)
			}
		}
		return names
	}
}

// peekSources lists the sources for a hint. Unlike Reasoner.Sources it never makes or refreshes the store, and a fault gives none.
func (a *app) peekSources(ctx context.Context) []graph.Source {
	r, err := a.open()
	if err != nil {
		return nil
	}
	store, err := graph.Open(r.Dir())
	if err != nil {
		return nil
	}
	defer store.Close()
	v, err := store.View(ctx)
	if err != nil {
		return nil
	}
	defer v.Close()
	return v.Totals()
}
