package browser

import (
	"net/http"
	"net/http/cookiejar"
	"runtime"
	"strings"
	"testing"

	"procreason/reason"
)

func TestAKeyStandsInWhereUsersCannotBeToldApart(t *testing.T) {
	s, _ := newServer(t, reason.BuiltinNone)
	listener, err := Listen(0)
	must(t, err)
	if address := s.Address(listener); runtime.GOOS != "linux" && !strings.Contains(address, "?key=") {
		t.Errorf("%s has no key", address)
	}
	home, key := "http://"+listener.Addr().String()+"/", s.requireKey(listener)
	go func() { _ = s.Serve(t.Context(), listener) }()
	jar, err := cookiejar.New(nil)
	must(t, err)
	owner, other := &http.Client{Jar: jar}, &http.Client{}
	for _, visit := range []struct {
		client *http.Client
		page   string
		want   int
	}{
		{owner, "", 403}, {owner, key, 200}, {owner, "search?q=a", 200},
		{other, "search?q=a", 403}, {other, "?key=", 403}, {other, "?key=guess", 403}, {other, key + "&format=json", 200},
	} {
		response, err := visit.client.Get(home + visit.page)
		must(t, err)
		if response.Body.Close(); response.StatusCode != visit.want {
			t.Errorf("/%s gives status %d, want %d", visit.page, response.StatusCode, visit.want)
		}
	}
}
