// Command reason reads text about processes into a knowledge graph and reasons over it.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
)

// interrupted is the shell's exit status for a program that Ctrl-C stopped.
const interrupted = 130

func main() { os.Exit(run()) }

func run() int {
	paceCollector()
	app := newApp()
	err := app.root().ExecuteContext(context.Background())
	app.meter.Clear()
	switch {
	case err == nil, errors.Is(err, syscall.EPIPE):
		return 0
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(app.meter, "interrupted")
		return interrupted
	}
	fmt.Fprintln(app.meter, err)
	return 1
}
