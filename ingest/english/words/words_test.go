package words

import (
	"strings"
	"testing"
)

func TestSequence(t *testing.T) {
	for text, want := range map[string]string{
		"The melting leaves of Earth's trees": "melt leaf earth tree",
		"Seeds need gases, and a gas froze":   "seed need gas gas freeze",
		"hoping for spring; glass wings":      "hope spring glass wing",
		"two aquaporins":                      "two aquaporin",
	} {
		if got := strings.Join(Sequence(text), " "); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
