package ingest

import (
	"context"

	"procreason/graph"
	"procreason/ingest/process"
)

func storeProcesses(_ context.Context, files []processFile, _ graph.Progress) ([]*graph.Batch, error) {
	batches := make([]*graph.Batch, len(files))
	for i, file := range files {
		batches[i] = graph.NewBatch(file.source)
		process.Store(batches[i], file.source, file.processes)
	}
	return batches, nil
}
