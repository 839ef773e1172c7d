package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// headroom is the least that the heap may grow between collections. With Go's 4 MB, a short command spends
// a fifth of its time collecting.
const headroom = 48 << 20

// paceCollector lets the heap double or grow by the headroom, whichever is more, unless the user has set GOGC.
// It runs again after each collection.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const goMinimum = 4 << 20 // Go scales its least heap by the percentage too
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(100, int(100*headroom/max(goMinimum, live[0].Value.Uint64()))))
	runtime.AddCleanup(new([64]byte), func(struct{}) { paceCollector() }, struct{}{})
}
