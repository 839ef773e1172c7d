package browser

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
)

// policy lets a page load its own style, script and data, and nothing else.
const policy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// ServeHTTP answers only requests that the user made, or that these pages made.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", policy)
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin") // with no-referrer, a form that these pages post would not name its origin
	header.Set("Cache-Control", "no-cache")
	switch {
	case r.Context().Value(otherUserKey{}) != nil:
		http.Error(w, "reason browse answers only to the user who started it", http.StatusForbidden)
	case !isLocal(r.Host):
		http.Error(w, "reason browse answers only to localhost and 127.0.0.1", http.StatusForbidden)
	case isCrossOrigin(r):
		http.Error(w, "reason browse refuses requests from other sites: paste the address into the address bar", http.StatusForbidden)
	case !s.admits(w, r):
		http.Error(w, "reason browse answers only to the user who started it: open the whole address that it printed", http.StatusForbidden)
	default:
		s.mux.ServeHTTP(w, r)
	}
}

// otherUserKey is set in the context of a connection that another user of this machine has opened.
type otherUserKey struct{}

// markOtherUsers keeps the pages as private as the store's folder is. Root can read that folder anyway.
func markOtherUsers(ctx context.Context, conn net.Conn) context.Context {
	if uid, known := peerUser(conn); known && uid != os.Geteuid() && uid != 0 {
		return context.WithValue(ctx, otherUserKey{}, true)
	}
	return ctx
}

// isLocal keeps out a site that points its own name at this machine. Any port will do, as a tunnel may change it.
func isLocal(host string) bool {
	return slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, (&url.URL{Host: host}).Hostname())
}

// isCrossOrigin is stricter than http.CrossOriginProtection, which lets every GET through: here a GET runs a query.
func isCrossOrigin(r *http.Request) bool {
	site, origin := r.Header.Get("Sec-Fetch-Site"), r.Header.Get("Origin")
	return site != "" && site != "same-origin" && site != "none" || origin != "" && origin != "http://"+r.Host
}
