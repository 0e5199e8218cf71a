// Package untypedtransport returns the errors of transport calls with and without a typed wrapper.
package untypedtransport

import (
	"bufio"
	"context"
	"crypto/tls"
	"encoding/binary"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/rpc"
	"net/smtp"
	"os"
	"time"
)

func Requests(c *http.Client, t *http.Transport, req *http.Request, call int) (err error) {
	switch call {
	case 0:
		_, err = http.Get("/") // want
	case 1:
		_, err = http.Head("/") // want
	case 2:
		_, err = http.Post("/", "", nil) // want
	case 3:
		_, err = http.PostForm("/", nil) // want
	case 4:
		_, err = c.Do(req) // want
	case 5:
		_, err = c.PostForm("/", nil) // want
	case 6:
		_, err = t.RoundTrip(req) // want
	case 7:
		_, err = c.Transport.RoundTrip(req) // want
	case 8:
		_, err = (*http.Client).Do(c, req) // want
	}
	return err
}

func Dials(ctx context.Context, r *net.Resolver, c *tls.Conn, addr string, call int) (err error) {
	switch call {
	case 0:
		_, err = net.Dial("tcp", addr) // want
	case 1:
		_, err = net.DialTimeout("tcp", addr, time.Second) // want
	case 2:
		_, err = net.DialUDP("udp", nil, nil) // want
	case 3:
		_, err = new(net.Dialer).DialContext(ctx, "tcp", addr) // want
	case 4:
		_, err = tls.Dial("tcp", addr, nil) // want
	case 5:
		_, err = new(tls.Dialer).DialContext(ctx, "tcp", addr) // want
	case 6:
		_, err = net.LookupHost(addr) // want
	case 7:
		_, _, err = r.LookupSRV(ctx, "", "", addr) // want
	case 8:
		_, err = r.LookupNetIP(ctx, "ip", addr) // want
	case 9:
		err = c.Handshake() // want
	case 10:
		err = c.HandshakeContext(ctx) // want
	}
	return err
}

func Protocols(r *rpc.Client, s *smtp.Client, addr string, call int) (err error) {
	switch call {
	case 0:
		_, err = rpc.Dial("tcp", addr) // want
	case 1:
		err = r.Call("Queue.Pop", 0, nil) // want
	case 2:
		err = smtp.SendMail(addr, nil, "", nil, nil) // want
	case 3:
		err = s.Rcpt(addr) // want
	case 4:
		err = s.Quit() // want
	}
	return err
}

func Streams(c net.Conn, p net.PacketConn, tcp *net.TCPConn, udp *net.UDPConn, local *net.UnixConn, secure *tls.Conn, resp *http.Response, call int) (err error) {
	switch call {
	case 0:
		_, err = c.Read(nil) // want
	case 1:
		_, err = c.Write(nil) // want
	case 2:
		_, _, err = p.ReadFrom(nil) // want
	case 3:
		_, err = p.WriteTo(nil, nil) // want
	case 4:
		_, err = tcp.Write(nil) // want
	case 5:
		_, _, err = udp.ReadFromUDP(nil) // want
	case 6:
		_, _, _, _, err = local.ReadMsgUnix(nil, nil) // want
	case 7:
		_, err = secure.Read(nil) // want
	case 8:
		_, err = resp.Body.Read(nil) // want
	case 9:
		_, err = io.ReadAll(resp.Body) // want
	case 10:
		_, err = io.ReadFull(c, nil) // want
	case 11:
		_, err = io.ReadAll(tcp) // want
	case 12:
		_, err = io.ReadAll(io.LimitReader(resp.Body, 1<<20)) // want
	}
	return err
}

func NeedNoWrapper(l net.Listener, c net.Conn, f *os.File, r io.Reader, req *http.Request, resp *http.Response, w http.ResponseWriter, call int) (err error) {
	switch call {
	case 0:
		_, err = net.Listen("tcp", ":0")
	case 1:
		_, err = l.Accept()
	case 2:
		err = http.Serve(l, nil)
	case 3:
		_, err = io.Copy(f, c)
	case 4:
		_, err = io.Copy(f, resp.Body)
	case 5:
		_, err = bufio.NewReader(c).ReadByte()
	case 6:
		_, err = io.ReadAll(bufio.NewReader(c))
	case 7:
		err = json.NewDecoder(resp.Body).Decode(nil)
	case 8:
		err = binary.Write(c, binary.BigEndian, 1)
	case 9:
		err = resp.Body.Close()
	case 10:
		err = c.Close()
	case 11:
		err = c.SetDeadline(time.Time{})
	case 12:
		_, err = io.ReadAll(r)
	case 13:
		_, err = io.ReadAll(f)
	case 14:
		_, err = io.ReadAll(req.Body)
	case 15:
		_, err = w.Write(nil)
	case 16:
		_, err = http.NewRequest("GET", "/", nil)
	case 17:
		_, _, err = net.SplitHostPort("")
	case 18:
		_, err = net.LookupPort("tcp", "http")
	}
	return err
}

type Doer interface {
	Do(*http.Request) (*http.Response, error)
}

type Task interface{ Do(context.Context) error }

func InterfaceDo(d Doer, req *http.Request) error { _, err := d.Do(req); return err } // want

func OtherDo(ctx context.Context, t Task) error { return t.Do(ctx) }

func TypeParameterDo[D Doer](d D, req *http.Request) error { _, err := d.Do(req); return err } // want

func TypeParameterConn[C net.Conn](c C) error { _, err := c.Write(nil); return err } // want

type Client struct{ *http.Client }

func (c Client) Embedded() error { _, err := c.Get("/"); return err } // want

type Peer struct{ net.Conn }

func (p *Peer) Embedded() error { _, err := p.Write(nil); return err } // want

type Session interface {
	net.Conn
	ID() string
}

func WiderInterface(s Session) error { _, err := s.Write(nil); return err } // want

func BodyInVariable(resp *http.Response) ([]byte, error) {
	var body io.Reader = resp.Body
	return io.ReadAll(body) // want
}

func MethodValue(c *http.Client) error { get := c.Get; _, err := get("/"); return err } // want
