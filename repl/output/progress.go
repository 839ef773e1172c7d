package output

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	// Quick jobs finish before any progress is shown.
	barDelay = 150 * time.Millisecond
	// Where there is no terminal, progress is a line now and then.
	lineInterval = 2 * time.Second
)

// Meter shows the progress of long work: a bar on a terminal, and plain lines elsewhere.
// It is also the writer for messages to the same place, and takes the bar away before each.
type Meter struct {
	out      io.Writer
	terminal bool

	mu    sync.Mutex
	next  time.Time
	stage string
	bar   *progressbar.ProgressBar
}

// NewMeter returns a Meter that writes to out.
func NewMeter(out io.Writer) *Meter {
	return &Meter{out: out, terminal: IsTerminal(out)}
}

// IsTerminal reports whether out is a terminal.
func IsTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Columns returns the width of a terminal, or 0 if out is none.
func Columns(out io.Writer) (width int) {
	if file, ok := out.(*os.File); ok {
		width, _, _ = term.GetSize(int(file.Fd()))
	}
	return max(width, 0)
}

// Report is a graph.Progress.
func (m *Meter) Report(stage string, done, total int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	switch {
	case m.next.IsZero() && m.terminal:
		m.next = now.Add(barDelay)
	case m.next.IsZero():
		m.next = now.Add(lineInterval / 2)
	case now.Before(m.next):
	case m.terminal:
		m.draw(Line(stage), done, total)
	case total > 0:
		fmt.Fprintf(m.out, "%s: %d%%\n", Line(stage), 100*done/total)
		m.next = now.Add(lineInterval)
	default:
		fmt.Fprintf(m.out, "%s...\n", Line(stage))
		m.next = now.Add(lineInterval)
	}
}

func (m *Meter) draw(stage string, done, total int64) {
	if total <= 0 {
		total = -1 // the library's mark for a spinner
	}
	if m.bar == nil || m.stage != stage {
		m.clear()
		m.stage = stage
		// A line that wrapped could be neither redrawn nor cleared.
		const figures = 16
		columns := cmp.Or(Columns(m.out), 80)
		bar := min(24, columns/4)
		m.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(m.out), progressbar.OptionSetDescription(Clip(columns-bar-figures, stage)),
			progressbar.OptionSetWidth(bar), progressbar.OptionThrottle(80*time.Millisecond), progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false), progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionClearOnFinish())
	} else if total > 0 && total != m.bar.GetMax64() {
		m.bar.ChangeMax64(total)
	}
	_ = m.bar.Set64(done) // a bar that cannot be drawn must not stop the work
}

// Clear takes the bar off the screen.
func (m *Meter) Clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.clear()
	m.next = time.Time{}
}

func (m *Meter) clear() {
	if m.bar != nil {
		_ = m.bar.Clear()
		m.bar = nil
	}
}

// Write prints a message, made safe for the terminal.
func (m *Meter) Write(message []byte) (int, error) {
	m.Clear()
	_, err := io.WriteString(m.out, Safe(string(message)))
	return len(message), err
}

// Beside returns a writer for results that are printed while work goes on. On a terminal, it takes the bar away first.
func (m *Meter) Beside(out io.Writer) io.Writer {
	if !IsTerminal(out) {
		return out
	}
	return beside{m, out}
}

type beside struct {
	meter *Meter
	out   io.Writer
}

func (b beside) Write(text []byte) (int, error) {
	b.meter.Clear()
	return b.out.Write(text)
}
