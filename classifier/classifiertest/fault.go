package classifiertest

import (
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"sync/atomic"
	"testing"
	"time"
)

// A Fault is a way for a peer to fail.
type Fault string

// The faults.
const (
	Refuse   Fault = "refuse"   // accept no connection
	Reset    Fault = "reset"    // abort the connection with a TCP reset
	HangUp   Fault = "hang-up"  // close the connection cleanly, without an answer
	Stall    Fault = "stall"    // never answer; the caller needs a timeout
	Garble   Fault = "garble"   // answer in no known protocol, and hang up
	Truncate Fault = "truncate" // hang up in the body of an HTTP response
)

const (
	garbage         = Secret + "\r\n\r\n"
	partialResponse = "HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n" + Secret
)

// action returns what f does to a connection that exists.
func (f Fault) action(t testing.TB) func(net.Conn) {
	t.Helper()
	switch f {
	case Reset:
		return reset
	case HangUp:
		return reply("")
	case Stall:
		return drain
	case Garble:
		return reply(garbage)
	case Truncate:
		return reply(partialResponse)
	case Refuse:
		t.Fatal("classifiertest: a connection that exists cannot be refused; use NewServer or Client")
	default:
		t.Fatalf("classifiertest: unknown fault %q", f)
	}
	return nil
}

// A Server is a loopback TCP server that fails every connection.
type Server struct {
	Addr string // host and port
	URL  string // "http://" and Addr
}

// NewServer returns a server that fails until the test ends. It knows no
// protocol, so any client can dial it. It fails once the client has sent
// something, or after two seconds if the client waits for a greeting.
func NewServer(t testing.TB, fault Fault) *Server {
	t.Helper()
	var addr string
	if fault == Refuse {
		addr = refusingAddr(t)
	} else {
		addr = serve(t, afterRequest(fault.action(t)))
	}
	return &Server{Addr: addr, URL: "http://" + addr}
}

// Client returns a client whose every request fails, whatever its URL: it
// connects to a [NewServer] instead, without TLS, and resolves no name.
func Client(t testing.TB, fault Fault) *http.Client {
	t.Helper()
	addr := NewServer(t, fault).Addr
	redirect := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "tcp", addr)
	}
	return newClient(t, &http.Transport{DialContext: redirect, DialTLSContext: redirect})
}

// Conn returns a TCP connection whose peer has failed. The fault cannot be
// [Refuse]. The connection is closed when the test ends.
func Conn(t testing.TB, fault Fault) net.Conn {
	t.Helper()
	fail := fault.action(t)
	conn, peer := connect(t)
	if fault == Reset {
		fail(peer) // before the caller's first write
	} else {
		go fail(peer)
	}
	return conn
}

// FailFirst returns a handler that fails its first n requests and passes the
// rest to next, for testing retries. It works with and without TLS. The fault
// cannot be [Refuse]. Over HTTP/2, every fault but [Stall] resets the stream.
//
// Note that net/http by itself repeats an idempotent request that fails on a
// connection that it has used before.
func FailFirst(t testing.TB, n int, fault Fault, next http.Handler) http.Handler {
	t.Helper()
	fail := fault.action(t)
	ended, end := context.WithCancel(context.Background())
	t.Cleanup(end)
	var requests atomic.Int64
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) > int64(n) {
			next.ServeHTTP(w, r)
			return
		}
		conn, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			if fault == Stall {
				select {
				case <-r.Context().Done():
				case <-ended.Done():
				}
			}
			panic(http.ErrAbortHandler)
		}
		handleUntil(ended, conn, fail)
	})
}

// afterRequest holds back fail until the client speaks. Otherwise the failure
// would race with the dial, and be reported by either.
func afterRequest(fail func(net.Conn)) func(net.Conn) {
	return func(c net.Conn) {
		_ = c.SetReadDeadline(time.Now().Add(2 * time.Second))
		_ = readByte(c)
		_ = c.SetReadDeadline(time.Time{})
		fail(c)
	}
}

func reset(c net.Conn) {
	if secure, ok := c.(*tls.Conn); ok {
		c = secure.NetConn() // closing secure would say goodbye first
	}
	if tcp, ok := c.(*net.TCPConn); ok {
		_ = tcp.SetLinger(0)
	}
	c.Close()
}

// reply sends text and hangs up cleanly.
func reply(text string) func(net.Conn) {
	return func(c net.Conn) {
		_, _ = io.WriteString(c, text)
		half, ok := c.(interface{ CloseWrite() error })
		if ok && half.CloseWrite() == nil {
			drain(c) // closing with data unread would send a reset
		}
	}
}

// drain reads until either side closes c.
func drain(c net.Conn) { _, _ = io.Copy(io.Discard, c) }
