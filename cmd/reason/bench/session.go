package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// peer is another engine, driven through its own command line.
type peer struct {
	title string
	// load stores the network, and open starts a session that has it in memory.
	load, open command
	query      func(shape) command
	// timed returns the input that makes a session print "clock" and its time in seconds, then a line that starts
	// with the number of rows at least once, and then its clock again.
	timed func(s shape, times int) string

	session *session
}

func (p *peer) name() string { return p.title }

func (p *peer) cold(s shape) command { return p.query(s) }

func (p *peer) installed() bool {
	_, err := exec.LookPath(p.load.args[0])
	return err == nil
}

func (p *peer) repeat(ctx context.Context, s shape, times int) (elapsed time.Duration, rows int, err error) {
	if p.session == nil {
		if p.session, err = startSession(p.open); err != nil {
			return 0, 0, err
		}
	}
	session := p.session
	defer context.AfterFunc(ctx, session.kill)()
	if elapsed, rows, err = session.time(p.timed(s, times)); err != nil {
		p.close()
		err = fmt.Errorf("%w\n%s", cmp.Or(ctx.Err(), err), &session.messages)
	}
	return elapsed, rows, err
}

func (p *peer) close() {
	if p.session != nil {
		p.session.kill()
		_ = p.session.cmd.Wait() // it reports the kill
		p.session = nil
	}
}

// session is a running peer that reads statements from a pipe.
type session struct {
	cmd      *exec.Cmd
	in       io.Writer
	out      *bufio.Reader
	messages bytes.Buffer
}

func startSession(c command) (*session, error) {
	s := &session{cmd: exec.Command(c.args[0], c.args[1:]...)}
	s.cmd.Stderr = &s.messages
	out, err := s.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	s.out = bufio.NewReader(out)
	if s.in, err = s.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	return s, s.cmd.Start()
}

func (s *session) kill() { _ = s.cmd.Process.Kill() }

func (s *session) time(input string) (elapsed time.Duration, rows int, err error) {
	go func() { _, _ = io.WriteString(s.in, input) }() // if this fails, so does the reading
	var clocks []float64
	for len(clocks) < 2 {
		line, err := s.out.ReadString('\n')
		if err != nil {
			return 0, 0, err
		}
		first, rest, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if first == "clock" {
			var seconds float64
			seconds, err = strconv.ParseFloat(rest, 64)
			clocks = append(clocks, seconds)
		} else {
			rows, err = strconv.Atoi(first)
		}
		if err != nil {
			return 0, 0, err
		}
	}
	return time.Duration((clocks[1] - clocks[0]) * float64(time.Second)), rows, nil
}
