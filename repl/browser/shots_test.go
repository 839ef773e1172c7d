package browser

import (
	"os"
	"strings"
	"testing"

	"procreason/reason"
)

// TestShoot takes pictures of the pages that the file in REASON_PAGES lists, a name and an address on each line, over the store in REASON_STORE.
func TestShoot(t *testing.T) {
	list, err := os.ReadFile(os.Getenv("REASON_PAGES"))
	if err != nil {
		t.Skip("set REASON_PAGES and REASON_SHOTS to take pictures")
	}
	r, err := reason.Open(reason.Options{})
	must(t, err)
	defer r.Close()
	b, home := newTab(t), serve(t, New(r))
	for line := range strings.Lines(string(list)) {
		name, address, _ := strings.Cut(strings.TrimSpace(line), " ")
		b.open(home + address)
		b.shoot(name)
	}
}
