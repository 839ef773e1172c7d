package browser

import (
	"crypto/rand"
	"crypto/subtle"
	"net"
	"net/http"
)

// Address returns the address for the user to open. Call it before Serve. Where the system cannot tell which user
// connects, the address holds a key, and the server then answers only to a browser that was given that key.
func (s *Server) Address(listener net.Listener) string {
	address := "http://" + listener.Addr().String() + "/"
	if tellsUsersApart(listener) {
		return address
	}
	return address + s.requireKey(listener)
}

func tellsUsersApart(listener net.Listener) bool {
	conn, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		return false
	}
	defer conn.Close()
	_, known := peerUser(conn)
	return known
}

// requireKey makes a key, and returns the query that hands it to a browser.
func (s *Server) requireKey(listener net.Listener) string {
	// Cookies do not tell ports apart, so the name keeps two servers from replacing each other's.
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	s.key = &http.Cookie{Name: "reason-" + port, Value: rand.Text(), Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode}
	return "?key=" + s.key.Value
}

// admits reports whether a request has the key, if one is needed. A key in the address is handed back as a cookie,
// so that links need not hold it.
func (s *Server) admits(w http.ResponseWriter, r *http.Request) bool {
	if s.key == nil {
		return true
	}
	isKey := func(given string) bool { return subtle.ConstantTimeCompare([]byte(given), []byte(s.key.Value)) == 1 }
	if isKey(r.URL.Query().Get("key")) {
		http.SetCookie(w, s.key)
		return true
	}
	cookie, err := r.Cookie(s.key.Name)
	return err == nil && isKey(cookie.Value)
}
