// Command stopwatch runs a command, and ends standard error with a line that gives its wall and processor time in
// nanoseconds and its peak memory in bytes. It is a program of its own because on Linux a process inherits its parent's peak.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"time"
)

func main() {
	if len(os.Args) < 2 {
		fail("usage: stopwatch COMMAND...")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	cmd := exec.CommandContext(ctx, os.Args[1], os.Args[2:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 2*time.Second
	start := time.Now()
	// A server that is interrupted and ends well has done its job.
	if err := cmd.Run(); err != nil && !errors.Is(err, context.Canceled) {
		fail(err.Error())
	}
	state := cmd.ProcessState
	fmt.Fprintf(os.Stderr, "\n%d %d %d", time.Since(start), state.UserTime()+state.SystemTime(), peakBytes(state))
}

func fail(message string) {
	fmt.Fprintln(os.Stderr, message)
	os.Exit(1)
}
