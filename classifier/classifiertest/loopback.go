package classifiertest

import (
	"context"
	"net"
	"net/http"
	"sync"
	"testing"
)

// Every address made here stays bound until its test ends, so that a failing
// call can never reach somebody else's server.

var loopback = net.IPv4(127, 0, 0, 1)

func listen(t testing.TB) *net.TCPListener {
	ln, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: loopback})
	setUp(t, err)
	closeLater(t, ln)
	return ln
}

func listenUDP(t testing.TB) *net.UDPConn {
	c, err := net.ListenUDP("udp4", &net.UDPAddr{IP: loopback})
	setUp(t, err)
	closeLater(t, c)
	return c
}

func dial(t testing.TB, network, addr string) net.Conn {
	c, err := net.Dial(network, addr)
	setUp(t, err)
	closeLater(t, c)
	return c
}

// connect returns both ends of a TCP connection.
func connect(t testing.TB) (conn, peer net.Conn) {
	ln := listen(t)
	// Binding first keeps the port from being shared with other connections.
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: loopback}}
	conn, err := dialer.Dial("tcp4", ln.Addr().String())
	setUp(t, err)
	closeLater(t, conn)
	peer, err = ln.Accept()
	setUp(t, err)
	closeLater(t, peer)
	return conn, peer
}

// idleConn returns a connection whose peer neither reads nor writes.
func idleConn(t testing.TB) net.Conn {
	conn, _ := connect(t)
	return conn
}

// refusingAddr returns a TCP address that is taken, but not by a listener.
func refusingAddr(t testing.TB) string { return idleConn(t).LocalAddr().String() }

// refusingUDPAddr returns the address of a socket that is connected elsewhere,
// so that the kernel turns other senders away.
func refusingUDPAddr(t testing.TB) string {
	return dial(t, "udp4", listenUDP(t).LocalAddr().String()).LocalAddr().String()
}

// serve runs handle on each connection to the address that it returns.
func serve(t testing.TB, handle func(net.Conn)) string {
	ln := listen(t)
	ended, end := context.WithCancel(context.Background())
	var running sync.WaitGroup
	t.Cleanup(func() {
		end()
		ln.Close()
		running.Wait()
	})
	running.Add(1)
	go func() {
		defer running.Done()
		for {
			conn, err := ln.Accept()
			if err != nil {
				return
			}
			running.Add(1)
			go func() {
				defer running.Done()
				handleUntil(ended, conn, handle)
			}()
		}
	}()
	return ln.Addr().String()
}

// handleUntil closes conn when handle returns or ctx ends.
func handleUntil(ctx context.Context, conn net.Conn, handle func(net.Conn)) {
	defer conn.Close()
	stop := context.AfterFunc(ctx, func() { conn.Close() })
	defer stop()
	handle(conn)
}

// newClient returns a client that ignores the environment's proxy.
func newClient(t testing.TB, transport *http.Transport) *http.Client {
	t.Cleanup(transport.CloseIdleConnections)
	return &http.Client{Transport: transport}
}
