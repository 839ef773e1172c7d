package programs

import (
	"sync"

	"procreason/query"
	"procreason/reason/tracking"
)

var builtinTracker struct {
	once    sync.Once
	tracker *tracking.Tracker
	err     error
}

// Tracker returns the tracker of the built-in rules, which are compiled on first use.
func Tracker() (*tracking.Tracker, error) {
	b := &builtinTracker
	b.once.Do(func() { b.tracker, b.err = tracking.Compile(WithBuiltins(nil, query.Options{})) })
	return b.tracker, b.err
}
