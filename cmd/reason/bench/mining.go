package main

import (
	"context"
	"io"

	"procreason/ingest/mine"
	"procreason/reason"
)

func (b *bench) miningFeatures(a *author) []feature {
	const parts = 10
	size, passage := 10*b.textBytes, b.passage(a)
	corpus := b.file("corpus.md", func(w io.Writer) { a.afresh().writeText(w, size) })
	found := func() ([]string, error) {
		paths, err := passage()
		if err != nil {
			return nil, err
		}
		r, err := reason.Open(reason.Options{Store: b.path("unmade")})
		if err != nil {
			return nil, err
		}
		mined, err := r.Mine(context.Background(), reason.MineOptions{}, paths...)
		if err != nil {
			return nil, err
		}
		return b.file("found.jsonl", func(w io.Writer) {
			for range parts {
				_ = mine.WriteRows(w, mined.Rows) // errors in writing are kept by w
			}
		})()
	}
	return in(plainStore, firstStart,
		feature{name: "mine a text", size: sized(b.passageBytes/1000, "kB"), requests: passage, command: "mine {}", api: "mine"},
		feature{name: "mine a corpus", size: sized(size/1000, "kB"), requests: corpus, command: "mine {}", api: "mine"},
		feature{name: "merge what was mined", size: sized(parts, "parts"), requests: found, command: "mine --merge {}", api: "merge"},
	)
}
