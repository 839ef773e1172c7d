package browser

import (
	"net"
	"net/http"
	"os"
	"runtime"
	"syscall"
	"testing"

	"procreason/reason"
)

func TestAnotherUserOfTheMachineIsRefused(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can open a connection as another user")
	}
	s, _ := newServer(t, reason.BuiltinNone)
	listener, err := Listen(0)
	must(t, err)
	go func() { _ = s.Serve(t.Context(), listener) }()
	const nobody = 65534
	for uid, want := range map[int]int{0: http.StatusOK, nobody: http.StatusForbidden} {
		// A socket belongs to the file-system user of the thread that makes it.
		dial := func(network, address string) (net.Conn, error) {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			defer syscall.Setfsuid(0) //nolint:errcheck // it has no error to give
			_ = syscall.Setfsuid(uid)
			return net.Dial(network, address)
		}
		client := http.Client{Transport: &http.Transport{Dial: dial, DisableKeepAlives: true}} //nolint:staticcheck // no context is needed
		response, err := client.Get("http://" + listener.Addr().String() + "/")
		must(t, err)
		if response.Body.Close(); response.StatusCode != want {
			t.Errorf("user %d gets status %d, want %d", uid, response.StatusCode, want)
		}
	}
}
