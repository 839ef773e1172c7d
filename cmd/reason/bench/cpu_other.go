//go:build !unix

package main

import "time"

// ownCPU is measured only on Unix.
func ownCPU() time.Duration { return 0 }
