package browser

import (
	"bytes"
	"encoding/binary"
	"net"
	"syscall"
)

// socketID is the kernel's inet_diag_sockid: the two ends of a connection, in network byte order. See sock_diag(7).
type socketID struct {
	LocalPort, RemotePort       [2]byte
	LocalAddress, RemoteAddress [16]byte
	Interface                   uint32
	Cookie                      uint64
}

// peerUser asks the kernel which user opened the other end of a connection within this machine.
func peerUser(conn net.Conn) (uid int, known bool) {
	ours, isTCP := conn.LocalAddr().(*net.TCPAddr)
	theirs, _ := conn.RemoteAddr().(*net.TCPAddr)
	if !isTCP || theirs == nil {
		return 0, false
	}
	const sockDiagByFamily, anyCookie, anyState = 20, ^uint64(0), ^uint32(0)
	request := struct { // inet_diag_req_v2
		Header           syscall.NlMsghdr
		Family, Protocol uint8
		_                uint16
		States           uint32
		ID               socketID
	}{Family: syscall.AF_INET, Protocol: syscall.IPPROTO_TCP, States: anyState, ID: socketID{Cookie: anyCookie}}
	request.Header = syscall.NlMsghdr{Len: uint32(binary.Size(request)), Type: sockDiagByFamily, Flags: syscall.NLM_F_REQUEST}
	binary.BigEndian.PutUint16(request.ID.LocalPort[:], uint16(theirs.Port))
	binary.BigEndian.PutUint16(request.ID.RemotePort[:], uint16(ours.Port))
	copy(request.ID.LocalAddress[:], theirs.IP.To4())
	copy(request.ID.RemoteAddress[:], ours.IP.To4())

	var reply struct { // inet_diag_msg, as far as the user
		Header syscall.NlMsghdr
		_      [4]byte
		ID     socketID
		_      [3]uint32
		UID    uint32
	}
	message, _ := binary.Append(nil, binary.NativeEndian, request) // its size is fixed
	data, err := askKernel(message)
	if err != nil || binary.Read(bytes.NewReader(data), binary.NativeEndian, &reply) != nil {
		return 0, false
	}
	return int(reply.UID), reply.Header.Type == sockDiagByFamily
}

// askKernel sends one message about sockets, and returns the reply.
func askKernel(message []byte) ([]byte, error) {
	fd, err := syscall.Socket(syscall.AF_NETLINK, syscall.SOCK_DGRAM|syscall.SOCK_CLOEXEC, syscall.NETLINK_INET_DIAG)
	if err != nil {
		return nil, err
	}
	defer syscall.Close(fd)
	if err := syscall.Sendto(fd, message, 0, &syscall.SockaddrNetlink{Family: syscall.AF_NETLINK}); err != nil {
		return nil, err
	}
	reply := make([]byte, 1024)
	n, _, err := syscall.Recvfrom(fd, reply, syscall.MSG_DONTWAIT) // the kernel has replied by the time that Sendto returns
	return reply[:max(n, 0)], err
}
