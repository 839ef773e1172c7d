//go:build !linux

package browser

import "net"

// peerUser cannot tell on this system which user opened a connection.
func peerUser(net.Conn) (uid int, known bool) { return 0, false }
