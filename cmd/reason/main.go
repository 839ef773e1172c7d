// Command reason reads text about processes into a knowledge graph and reasons over it.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// interrupted is the shell's exit status for a program that Ctrl-C stopped.
const interrupted = 130

// grace is how long an interrupted command gets to tidy up.
const grace = time.Second

func main() { os.Exit(run()) }

func run() int {
	paceCollector()
	app := newApp()
	err := app.root().ExecuteContext(context.Background())
	app.meter.Clear()
	switch {
	case err == nil, errors.Is(err, syscall.EPIPE):
		return 0
	case errors.Is(err, errFindings):
		return 1
	case errors.Is(err, context.Canceled):
		app.exitInterrupted()
	}
	fmt.Fprintln(app.meter, err)
	return 1
}

// untilInterrupt returns a context that Ctrl-C cancels. A command that waits on a pipe or the keyboard
// never sees that, so the program ends soon in any case; the store is safe at any moment.
func (a *app) untilInterrupt(ctx context.Context) context.Context {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		stop() // a second Ctrl-C ends the program at once
		time.Sleep(grace)
		a.exitInterrupted()
	})
	return ctx
}

// exitInterrupted may be called twice, by a command that ends just as its grace does.
func (a *app) exitInterrupted() {
	a.exiting.Do(func() { fmt.Fprintln(a.meter, "interrupted") })
	os.Exit(interrupted)
}
