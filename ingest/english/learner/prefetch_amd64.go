package learner

// prefetch asks the processor to bring the 16 bytes at each offset into its cache. Scoring mostly waits for memory,
// and a plain load would stall on the first few misses. Go has no such call.
//
//go:noescape
func prefetch(data string, offsets []uint32)
