//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

func peakBytes(state *os.ProcessState) int64 {
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // its type varies with the system
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}
