package classifiertest

import (
	"io"
	"net"
	"testing"
	"time"

	"github.com/errclasslint/errclasslint/classifier"
)

var socketFailures = []Failure{
	network("dial/refused", classifier.KindRefused, dialRefused),
	network("dial/timeout", classifier.KindTimeout, func(t testing.TB) error {
		return errOf(new(net.Dialer).DialContext(expiredContext(t), "tcp", listen(t).Addr().String()))
	}),
	canceled("dial/canceled", classifier.KindCanceled, func(t testing.TB) error {
		return errOf(new(net.Dialer).DialContext(canceledContext(), "tcp", listen(t).Addr().String()))
	}),
	network("dial/bad-port", classifier.KindOther, func(testing.TB) error {
		return errOf(net.Dial("tcp", "127.0.0.1:99999"))
	}),
	network("dial/unknown-network", classifier.KindOther, func(t testing.TB) error {
		return errOf(net.Dial(Secret, refusingAddr(t)))
	}),

	network("listen/address-in-use", classifier.KindAddressInUse, func(t testing.TB) error {
		return errOf(net.Listen("tcp4", listen(t).Addr().String()))
	}),
	network("accept/closed", classifier.KindClosed, func(t testing.TB) error {
		ln := listen(t)
		ln.Close()
		return errOf(ln.Accept())
	}),
	network("accept/timeout", classifier.KindTimeout, func(t testing.TB) error {
		ln := listen(t)
		setUp(t, ln.SetDeadline(time.Now()))
		return errOf(ln.Accept())
	}),

	network("conn/read-reset", classifier.KindReset, func(t testing.TB) error {
		return readByte(Conn(t, Reset))
	}),
	network("conn/write-reset", classifier.KindReset, func(t testing.TB) error {
		return flood(Conn(t, Reset))
	}),
	network("conn/write-broken-pipe", classifier.KindReset, func(t testing.TB) error {
		return flood(brokenConn(t))
	}),
	network("conn/read-timeout", classifier.KindTimeout, func(t testing.TB) error {
		conn := idleConn(t)
		setUp(t, conn.SetReadDeadline(time.Now().Add(brief)))
		return readByte(conn)
	}),
	network("conn/write-timeout", classifier.KindTimeout, func(t testing.TB) error {
		conn := idleConn(t)
		setUp(t, conn.SetWriteDeadline(time.Now().Add(brief)))
		return flood(conn)
	}),
	network("conn/read-closed", classifier.KindClosed, func(t testing.TB) error {
		conn := idleConn(t)
		conn.Close()
		return readByte(conn)
	}),
	network("conn/write-closed", classifier.KindClosed, func(t testing.TB) error {
		conn := idleConn(t)
		conn.Close()
		return flood(conn)
	}),
	network("conn/close-twice", classifier.KindClosed, func(t testing.TB) error {
		conn := idleConn(t)
		conn.Close()
		return conn.Close()
	}),
	network("conn/datagram-too-long", classifier.KindOther, func(t testing.TB) error {
		return errOf(dial(t, "udp4", listenUDP(t).LocalAddr().String()).Write(make([]byte, 1<<17)))
	}),
	unmarked("conn/short-read", classifier.KindUnexpectedEOF, func(t testing.TB) error {
		return errOf(io.ReadFull(Conn(t, Garble), make([]byte, len(garbage)+1)))
	}),
}

func dialRefused(t testing.TB) error { return errOf(net.Dial("tcp", refusingAddr(t))) }

// brokenConn returns a connection whose reset has been reported already, so
// that writes get EPIPE.
func brokenConn(t testing.TB) net.Conn {
	conn := Conn(t, Reset)
	_ = readByte(conn)
	return conn
}
