package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"procreason/reason"
	"procreason/repl/output"
)

// handlesInterrupt is the annotation of a command that gives Ctrl-C a meaning of its own.
const handlesInterrupt = "handles-interrupt"

// app holds what all commands share.
type app struct {
	storeDir string
	format   output.Format
	stdout   io.Writer
	// meter shows progress, and is the writer for standard error.
	meter *output.Meter
	// train and eval are the parents of one subcommand for each model and task.
	train, eval *cobra.Command
	exiting     sync.Once
}

func newApp() *app {
	return &app{stdout: os.Stdout, meter: output.NewMeter(os.Stderr)}
}

func (a *app) root() *cobra.Command {
	var format string
	root := &cobra.Command{
		Use:   "reason",
		Short: "Reason about processes, with a proof for every answer",
		Long: "reason reads text about how things happen into a knowledge graph, and answers questions\n" +
			"over it with rules that you can read and change.",
		Example:       `  reason answer -q "A puddle dries in the sun. (A) melting (B) evaporation" --explain`,
		Version:       reason.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, args []string) (err error) {
			if err := checkStandardInput(cmd, args); err != nil {
				return err
			}
			if cmd.Annotations[handlesInterrupt] == "" {
				cmd.SetContext(a.untilInterrupt(cmd.Context()))
			}
			a.format, err = output.ParseFormat(format)
			return err
		},
	}
	root.PersistentFlags().StringVar(&a.storeDir, "store", "", "the store's `folder` (default: $REASON_STORE, or one in your data folder)")
	root.PersistentFlags().StringVar(&format, "format", string(output.Table), "print rows as table, tsv, csv, json or jsonl")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nsee: %s --help", err, cmd.CommandPath())
	})
	a.train = group("train MODEL", "Rebuild a shipped model", "  reason train all --data ../shared/data")
	a.eval = group("eval TASK", "Measure accuracy on a task", "  reason eval answers testdata/questions.jsonl")
	a.train.AddCommand(trainAllCommand(a))
	a.eval.AddCommand(evalRunCommand(a), evalCompareCommand(a))
	root.AddCommand(a.train, a.eval, replCommand(a), browseCommand(a), mineCommand(a))
	root.AddCommand(slices.Concat(storeCommands(a), answerCommands(a), queryCommands(a), englishCommands(a), eventCommands(a),
		learnCommands(a), labelCommands(a), stepsCommands(a), lintCommands(a), trackCommands(a))...)
	a.addCompletion(root)
	explainArguments(root)
	addHelp(root)
	return root
}

// checkStandardInput refuses a second "-", whose reader would find the input empty.
func checkStandardInput(cmd *cobra.Command, args []string) error {
	values := slices.Clone(args)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = append(values, list.GetSlice()...)
		} else {
			values = append(values, flag.Value.String())
		}
	})
	if first := slices.Index(values, "-"); first >= 0 && slices.Contains(values[first+1:], "-") {
		return errors.New("- is given twice, and standard input can be read only once")
	}
	return nil
}

// addHelp adds cobra's help command, but makes it fail for a command that does not exist.
func addHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Example = "  reason help answer"
	help.Args = func(_ *cobra.Command, args []string) error {
		_, _, err := root.Find(args)
		return err
	}
}

// explainArguments makes a wrong number of arguments show how the command is used.
func explainArguments(cmd *cobra.Command) {
	for _, child := range cmd.Commands() {
		explainArguments(child)
	}
	valid := cmd.Args
	if valid == nil || cmd.HasSubCommands() {
		return
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if valid(cmd, args) == nil {
			return nil
		}
		fault := "an argument is missing"
		if len(args) > 0 {
			fault = fmt.Sprintf("wrong number of arguments: %q", args)
		}
		return fmt.Errorf("%s\nusage: %s\n%s", fault, cmd.UseLine(), cmd.Example)
	}
}

// group returns a command that only holds subcommands, and fails if none is named.
func group(use, short, example string) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, Example: example, Args: cobra.NoArgs, RunE: sayWhich}
}

func sayWhich(cmd *cobra.Command, _ []string) error {
	return fmt.Errorf("say which one\n\n%s", cmd.UsageString())
}

// open returns the reasoner for the chosen store. The store is made when it is first read or written.
func (a *app) open() (*reason.Reasoner, error) {
	return reason.Open(reason.Options{Store: a.storeDir, Progress: a.meter.Report, Warn: a.warn})
}

func (a *app) warn(message string) { fmt.Fprintln(a.meter, "warning:", message) }

// rows starts printing rows in the chosen format.
func (a *app) rows(columns ...string) *output.Writer {
	a.meter.Clear()
	return output.New(a.stdout, a.format, columns...)
}

// withReasoner makes the body of a command that works on the store.
func (a *app) withReasoner(run func(*cobra.Command, *reason.Reasoner, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		r, err := a.open()
		if err != nil {
			return err
		}
		return run(cmd, r, args)
	}
}

// printRows prints one row for each item.
func printRows[T any](a *app, items []T, columns []string, cells func(T) []output.Cell) error {
	rows := a.rows(columns...)
	for _, item := range items {
		if err := rows.Row(cells(item)...); err != nil {
			return err
		}
	}
	return rows.Close()
}
