package document

import "procreason/graph"

// meter reports progress in bytes of text.
type meter struct {
	stage    string
	progress graph.Progress
	// starts holds the bytes before each document, and then those of all.
	starts []int64
	done   int64
}

func newMeter(documents []*Document, stage string, progress graph.Progress) *meter {
	m := &meter{stage: stage, progress: progress, starts: []int64{0}}
	for i, d := range documents {
		m.starts = append(m.starts, m.starts[i]+d.size())
	}
	return m
}

func (m *meter) advance(p passage) {
	m.done = max(m.done, m.starts[p.document]) + int64(p.to-p.from)
	m.progress.Report(m.stage, m.done, m.starts[len(m.starts)-1])
}

func (m *meter) finish() {
	total := m.starts[len(m.starts)-1]
	m.progress.Report(m.stage, total, total)
}
