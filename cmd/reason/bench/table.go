package main

import (
	"fmt"
	"strings"
	"time"
)

// notMeasured fills a cell that has no figure.
const notMeasured = "–"

// printHead starts a Markdown table. Its rows are printed as they are measured, so that a long run shows progress.
func printHead(title string, columns ...string) {
	fmt.Printf("\n### %s\n\n", title)
	printRow(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

func printRow(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

func spellUsage(u usage) string {
	if u.cpu == 0 {
		return spellTime(u.wall)
	}
	if u.diskBytes > 0 {
		return fmt.Sprintf("%s (%s, %s, %s)", spellTime(u.wall), spellTime(u.cpu), spellBytes(u.peakBytes), spellBytes(u.diskBytes))
	}
	return fmt.Sprintf("%s (%s, %s)", spellTime(u.wall), spellTime(u.cpu), spellBytes(u.peakBytes))
}

// spellTime gives about three digits.
func spellTime(d time.Duration) string {
	switch {
	case d == 0:
		return notMeasured
	case d < 999*time.Microsecond:
		return fmt.Sprintf("%.3g µs", d.Seconds()*1e6)
	case d < 999*time.Millisecond:
		return fmt.Sprintf("%.3g ms", d.Seconds()*1e3)
	}
	return fmt.Sprintf("%.3g s", d.Seconds())
}

func spellBytes(n int64) string {
	if n == 0 {
		return notMeasured
	}
	return fmt.Sprintf("%d MB", n>>20)
}
