//go:build linux

package catalogue

import (
	"crypto/tls"
	"io"
	"net"
	"net/netip"
	"time"
)

// pair returns both ends of a TCP connection.
func (t *trial) pair() (conn, peer *net.TCPConn) {
	ln := t.listen()
	conn, err := net.DialTCP("tcp", nil, ln.Addr().(*net.TCPAddr))
	t.setUp(err)
	t.closeLater(conn)
	peer, err = ln.AcceptTCP()
	t.setUp(err)
	t.closeLater(peer)
	return conn, peer
}

func reset(conn *net.TCPConn) {
	_ = conn.SetLinger(0)
	conn.Close()
}

func drain(r io.Reader) { _, _ = io.Copy(io.Discard, r) }

// A mishap befalls a connection.
type mishap func(t *trial, conn, peer *net.TCPConn)

var mishaps = []mishap{
	func(_ *trial, _, peer *net.TCPConn) { reset(peer) },
	func(_ *trial, _, peer *net.TCPConn) { // a reset in answer to the next request
		go func() {
			_, _ = peer.Read(make([]byte, 1))
			reset(peer)
		}()
	},
	func(_ *trial, conn, _ *net.TCPConn) { _ = conn.CloseWrite() }, // EPIPE, with no reset for a reader to take
	func(_ *trial, conn, _ *net.TCPConn) { _ = conn.SetWriteDeadline(time.Now()) },
	func(_ *trial, conn, _ *net.TCPConn) { conn.Close() },
	func(_ *trial, _, peer *net.TCPConn) { _ = peer.CloseWrite() },
	func(_ *trial, _, peer *net.TCPConn) {
		_, _ = io.WriteString(peer, "no known protocol\r\n\r\n")
		_ = peer.CloseWrite()
	},
	func(*trial, *net.TCPConn, *net.TCPConn) {}, // silence
}

// eachMishap lets prepare use a sound connection, brings a mishap on it, and
// records how the call that prepare returned fails, twice: some errors stick.
func (t *trial) eachMishap(prepare func(conn, peer *net.TCPConn) (call func() error)) {
	for _, befall := range mishaps {
		conn, peer := t.pair()
		call := prepare(conn, peer)
		_ = conn.SetDeadline(t.soon())
		befall(t, conn, peer)
		t.saw(call())
		t.saw(call())
		conn.Close()
	}
}

// usingSocket probes a call on a TCP connection.
func usingSocket(use func(net.Conn) error) probe {
	return func(t *trial) {
		t.eachMishap(func(conn, _ *net.TCPConn) func() error { return func() error { return use(conn) } })
	}
}

// usingConn probes a call on every standard kind of stream connection.
func usingConn(use func(net.Conn) error) probe {
	return func(t *trial) {
		usingSocket(use)(t)
		shakingHands(func(conn *tls.Conn) error { return use(conn) })(t)
		t.eachMishap(func(conn, peer *net.TCPConn) func() error {
			secure := t.secure(conn, peer)
			return func() error { return use(secure) }
		})
		closed := t.secure(t.pair())
		closed.Close()
		t.saw(use(closed))

		pipe, _ := net.Pipe()
		t.setUp(pipe.SetDeadline(time.Now()))
		t.saw(use(pipe))
		pipe.Close()
		t.saw(use(pipe))
	}
}

func connProbes() map[string]probe {
	type unix = *net.UnixConn
	return map[string]probe{
		"net.conn.Close":            usingSocket(net.Conn.Close),
		"net.Conn.Close":            usingConn(net.Conn.Close),
		"net.UnixConn.ReadFromUnix": usingUnix(func(c unix, b []byte) error { return third(c.ReadFromUnix(b)) }),
		"net.UnixConn.ReadMsgUnix":  usingUnix(func(c unix, b []byte) error { return fifth(c.ReadMsgUnix(b, nil)) }),
		"net.UnixConn.WriteMsgUnix": usingUnix(func(c unix, b []byte) error { return third(c.WriteMsgUnix(b, nil, nil)) }),
	}
}

// usingUnix probes a call on a Unix socket that the peer has reset, and then on one that has timed out.
func usingUnix(use func(conn *net.UnixConn, data []byte) error) probe {
	return func(t *trial) {
		ln := t.listenUnix()
		conn, err := net.DialUnix("unix", nil, ln.Addr().(*net.UnixAddr))
		t.setUp(err)
		t.closeLater(conn)
		peer, err := ln.Accept()
		t.setUp(err)
		t.setUp(errOf(conn.Write([]byte{0}))) // closing with unread data is a reset
		peer.Close()
		t.saw(use(conn, []byte{0}))
		t.setUp(conn.SetDeadline(time.Now()))
		t.saw(use(conn, []byte{0}))
	}
}

// usingDatagrams probes a call on UDP sockets, connected and not. Its address is one of the test's own.
func usingDatagrams(use func(conn *net.UDPConn, data []byte, to netip.AddrPort) error) probe {
	return func(t *trial) {
		dial := func(to netip.AddrPort) *net.UDPConn {
			conn, err := net.DialUDP("udp4", nil, net.UDPAddrFromAddrPort(to))
			t.setUp(err)
			t.closeLater(conn)
			return conn
		}
		to := ownUDP(t)
		// The kernel turns senders away from a socket that is connected elsewhere.
		refused := dial(dial(to).LocalAddr().(*net.UDPAddr).AddrPort())
		t.setUp(errOf(refused.Write([]byte{0})))
		for _, conn := range []*net.UDPConn{refused, t.listenUDP()} {
			t.setUp(conn.SetDeadline(t.soon()))
			t.saw(use(conn, make([]byte, 1<<17), to))
			t.saw(use(conn, []byte{0}, netip.AddrPort{}))
			t.setUp(conn.SetDeadline(time.Now()))
			t.saw(use(conn, []byte{0}, to))
			conn.Close()
			t.saw(use(conn, []byte{0}, to))
		}
	}
}

func third[A, B any](_ A, _ B, err error) error { return err }

func fifth[A any](_, _, _ int, _ A, err error) error { return err }

// udpAddr gives nil for the zero address, which as a number would name a port of any host.
func udpAddr(addr netip.AddrPort) *net.UDPAddr {
	if !addr.IsValid() {
		return nil
	}
	return net.UDPAddrFromAddrPort(addr)
}

func datagramProbes() map[string]probe {
	type (
		conn = *net.UDPConn
		addr = netip.AddrPort
	)
	probes := map[string]probe{}
	for name, use := range map[string]func(conn, []byte, addr) error{
		"PacketConn.ReadFrom":         func(c conn, b []byte, _ addr) error { return third(net.PacketConn(c).ReadFrom(b)) },
		"UDPConn.ReadFrom":            func(c conn, b []byte, _ addr) error { return third(c.ReadFrom(b)) },
		"UDPConn.ReadFromUDP":         func(c conn, b []byte, _ addr) error { return third(c.ReadFromUDP(b)) },
		"UDPConn.ReadFromUDPAddrPort": func(c conn, b []byte, _ addr) error { return third(c.ReadFromUDPAddrPort(b)) },
		"UDPConn.ReadMsgUDP":          func(c conn, b []byte, _ addr) error { return fifth(c.ReadMsgUDP(b, nil)) },
		"UDPConn.ReadMsgUDPAddrPort":  func(c conn, b []byte, _ addr) error { return fifth(c.ReadMsgUDPAddrPort(b, nil)) },
		"PacketConn.WriteTo":          func(c conn, b []byte, to addr) error { return errOf(net.PacketConn(c).WriteTo(b, udpAddr(to))) },
		"UDPConn.WriteTo":             func(c conn, b []byte, to addr) error { return errOf(c.WriteTo(b, udpAddr(to))) },
		"UDPConn.WriteToUDP":          func(c conn, b []byte, to addr) error { return errOf(c.WriteToUDP(b, udpAddr(to))) },
		"UDPConn.WriteToUDPAddrPort":  func(c conn, b []byte, to addr) error { return errOf(c.WriteToUDPAddrPort(b, to)) },
		"UDPConn.WriteMsgUDP":         func(c conn, b []byte, to addr) error { return third(c.WriteMsgUDP(b, nil, udpAddr(to))) },
		"UDPConn.WriteMsgUDPAddrPort": func(c conn, b []byte, to addr) error { return third(c.WriteMsgUDPAddrPort(b, nil, to)) },
	} {
		probes["net."+name] = usingDatagrams(use)
	}
	return probes
}
