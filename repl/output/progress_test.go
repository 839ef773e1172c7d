//go:build linux

package output

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

func TestTheBarFitsANarrowTerminal(t *testing.T) {
	const columns = 40
	screen, device, err := pty.Open()
	if err != nil {
		t.Skipf("no pseudo-terminal: %v", err)
	}
	defer screen.Close()
	if err := pty.Setsize(screen, &pty.Winsize{Rows: 24, Cols: columns}); err != nil {
		t.Fatal(err)
	}
	m := NewMeter(device)
	for _, total := range []int64{100, 0} {
		m.next = time.Now()
		m.Report("reading \x1b[2J"+strings.Repeat("a long name ", 9), 50, total)
		m.Clear()
	}
	_ = device.Close()
	drawn, _ := io.ReadAll(screen) // the end of a terminal's output is an error
	for line := range strings.SplitSeq(string(drawn), "\r") {
		if width(line) >= columns || strings.Contains(line, "\x1b[2J") {
			t.Errorf("drew %q", line)
		}
	}
	if !strings.Contains(string(drawn), "50%") {
		t.Errorf("drew no bar: %q", drawn)
	}
}
