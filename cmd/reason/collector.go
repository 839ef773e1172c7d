package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// headroom is the least that the heap may grow between collections. With Go's 4 MB, a short command spends
// a fifth of its time collecting.
const headroom = 48 << 20

// extraRoom, if it is more, stands in for the headroom.
var extraRoom atomic.Uint64

// collectLessOften is for an ingest, whose heap is full of parses and so costs a collection much.
func collectLessOften() { extraRoom.Store(2 * headroom) }

// paceCollector lets the heap grow by the headroom or, if that is more, by a
// quarter. A large heap is mostly rows, which cost a collection little. It runs again after each collection, unless the
// user has set GOGC.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const goMinimum = 4 << 20 // Go scales its least heap by the percentage too
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	size := max(goMinimum, live[0].Value.Uint64())
	debug.SetGCPercent(int(100 * max(headroom, size/4, extraRoom.Load()) / size))
	runtime.AddCleanup(new([64]byte), func(struct{}) { paceCollector() }, struct{}{})
}
