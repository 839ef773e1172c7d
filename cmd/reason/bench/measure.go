package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// usage is what one piece of work cost. What was not measured is zero.
type usage struct {
	wall, cpu            time.Duration
	peakBytes, diskBytes int64
}

// command is a program to run, and the path of the program that times it.
type command struct {
	stopwatch string
	args, env []string
	input     string
	// output, if set, takes what the program prints.
	output io.Writer
}

func (c command) reading(input string) command {
	c.input = input
	return c
}

// run runs the command once.
func (c command) run(ctx context.Context) (usage, error) {
	cmd, messages := c.prepare(ctx)
	return c.result(ctx, cmd.Run(), messages.String())
}

// serve starts the command, lets use read what it prints, and then interrupts it.
func (c command) serve(ctx context.Context, use func(printed io.Reader) error) (usage, error) {
	cmd, messages := c.prepare(ctx)
	printed, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return usage{}, err
	}
	err = errors.Join(use(printed), cmd.Cancel(), cmd.Wait())
	return c.result(ctx, err, messages.String())
}

func (c command) prepare(ctx context.Context) (*exec.Cmd, *bytes.Buffer) {
	var messages bytes.Buffer
	cmd := exec.CommandContext(ctx, c.stopwatch, c.args...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = append(os.Environ(), c.env...), strings.NewReader(c.input), c.output, &messages
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 5*time.Second
	return cmd, &messages
}

// result reads the stopwatch's line.
func (c command) result(ctx context.Context, failure error, messages string) (u usage, err error) {
	if failure != nil {
		return u, fmt.Errorf("%s: %w\n%s", strings.Join(c.args, " "), cmp.Or(ctx.Err(), failure), messages)
	}
	_, err = fmt.Sscan(messages[strings.LastIndexByte(messages, '\n'):], &u.wall, &u.cpu, &u.peakBytes)
	return u, err
}

// median measures again and again for about half a second, and returns the run whose wall time is in the middle.
func median(ctx context.Context, measure func(context.Context) (usage, error)) (usage, error) {
	const mostRuns = 15
	var runs []usage
	for start := time.Now(); len(runs) < mostRuns && time.Since(start) < time.Second/2; {
		u, err := measure(ctx)
		if err != nil {
			return u, err
		}
		runs = append(runs, u)
	}
	slices.SortFunc(runs, func(a, b usage) int { return cmp.Compare(a.wall, b.wall) })
	return runs[(len(runs)-1)/2], nil
}

// each returns the cost of one of so many operations.
func (u usage) each(count int) usage {
	return usage{u.wall / time.Duration(count), u.cpu / time.Duration(count), u.peakBytes, u.diskBytes}
}
