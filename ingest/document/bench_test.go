package document_test

import (
	"strings"
	"testing"
)

func BenchmarkIngest(b *testing.B) {
	text := strings.Repeat("Frost wedging is the process by which ice widens cracks. In spring the thaw loosens the blocks, and they fall.\n\n", 200)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := ingest(b.Context(), "f.md", text); err != nil {
			b.Fatal(err)
		}
	}
}
