package graph

// Progress is told how far a long job has come. A total of 0 means that it is unknown.
// It may be nil, and may be called from several goroutines.
type Progress func(stage string, done, total int64)

// Report calls p unless it is nil.
func (p Progress) Report(stage string, done, total int64) {
	if p != nil {
		p(stage, done, total)
	}
}
