package untypedtransport

import (
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"time"
)

type Retrying struct{ Next Doer }

func (r Retrying) Do(req *http.Request) (*http.Response, error) { return r.Next.Do(req) }

func Decorate(next http.RoundTripper) func(*http.Request) (*http.Response, error) {
	return func(req *http.Request) (*http.Response, error) { return next.RoundTrip(req) }
}

type Tracing struct{ Next http.RoundTripper }

func (t Tracing) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, _, err := t.timed(req)
	return resp, err
}

// Its only caller must not wrap, so neither may it.
func (t Tracing) timed(req *http.Request) (*http.Response, time.Duration, error) {
	start := time.Now()
	resp, err := t.Next.RoundTrip(req)
	return resp, time.Since(start), err
}

func CallsDecorator(r Retrying, req *http.Request) error { _, err := r.Do(req); return err } // want

func CallsDecoratorAndWraps(r Retrying, req *http.Request) error {
	_, err := r.Do(req)
	return wrapOnce(err)
}

func Connect(ctx context.Context, network, addr string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, network, addr)
}

func ConnectTLS(addr string) (*tls.Conn, error) {
	raw, err := net.Dial("tcp", addr)
	if err != nil {
		return nil, err
	}
	c := tls.Client(raw, nil)
	return c, c.Handshake()
}

func ConnectPeer(addr string) (*Peer, error) { c, err := net.Dial("tcp", addr); return &Peer{c}, err }

func CallsDialFunction(ctx context.Context, addr string) error {
	_, err := Connect(ctx, "tcp", addr) // want
	return err
}

func ConnectTyped(addr string) (net.Conn, error) { return checked(net.Dial("tcp", addr)) }

func CallsTypedDialFunction(addr string) error { _, err := ConnectTyped(addr); return err }

type Mailbox struct{ conn net.Conn }

// A Mailbox is no connection.
func OpenMailbox(addr string) (*Mailbox, error) {
	c, err := net.Dial("tcp", addr) // want
	return &Mailbox{c}, err
}

type Framed struct{ conn net.Conn }

func (f Framed) Read(p []byte) (int, error) {
	if err := f.header(); err != nil {
		return 0, err
	}
	return f.conn.Read(p)
}

func (f Framed) header() error { _, err := io.ReadFull(f.conn, make([]byte, 4)); return err }

func (f Framed) Write(p []byte) (int, error) { return f.conn.Write(p) }

func (f Framed) ReadFrom(io.Reader) (int64, error) { n, err := f.conn.Write(nil); return int64(n), err }

func (f Framed) WriteTo(io.Writer) (int64, error) { n, err := f.conn.Read(nil); return int64(n), err }

func (f Framed) Send(p []byte) (int, error) { return f.conn.Write(p) } // want

type Packets struct{ net.PacketConn }

func (p Packets) ReadFrom(b []byte) (int, net.Addr, error) { return p.PacketConn.ReadFrom(b) }

func (p Packets) WriteTo(b []byte, to net.Addr) (int, error) { return p.PacketConn.WriteTo(b, to) }
