package nevermatches

import (
	"bufio"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/rpc"
	"net/smtp"
	"net/textproto"
	"net/url"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func Dial(ctx context.Context, d *net.Dialer, addr string) []bool {
	_, err := d.DialContext(ctx, "tcp", addr)
	return []bool{
		err == context.Canceled,                                // want
		err == context.DeadlineExceeded,                        // want
		err == syscall.ECONNREFUSED,                            // want
		err == unix.ECONNREFUSED,                               // want
		os.IsNotExist(err),                                     // want
		os.IsPermission(err),                                   // want
		errors.As(err, new(*url.Error)),                        // want
		errors.As(err, new(*tls.CertificateVerificationError)), // want
		errors.Is(err, context.Canceled),
		errors.Is(err, context.DeadlineExceeded),
		errors.Is(err, os.ErrDeadlineExceeded),
		errors.Is(err, fs.ErrNotExist),
		errors.Is(err, fs.ErrPermission),
		errors.Is(err, errors.ErrUnsupported),
		errors.Is(err, syscall.EADDRNOTAVAIL),
		errors.As(err, new(*net.DNSError)),
		errors.As(err, new(*net.AddrError)),
		errors.As(err, new(net.UnknownNetworkError)),
		os.IsTimeout(err),
	}
}

func DialByTypeSwitch(addr string) string {
	_, err := net.DialTimeout("tcp", addr, time.Second)
	switch err.(type) {
	case *net.DNSError: // want
		return "dns"
	case *net.AddrError: // want
		return "address"
	case syscall.Errno: // want
		return "errno"
	case *net.OpError:
		return "socket"
	}
	return "other"
}

func DialPeeled(addr string) string {
	_, err := net.Dial("tcp", addr)
	op, ok := err.(*net.OpError)
	if !ok {
		return "ok"
	}
	switch op.Err.(type) {
	case *net.DNSError:
		return "dns"
	case *net.AddrError:
		return "address"
	case *os.SyscallError:
		return "call"
	case net.UnknownNetworkError:
		return "network"
	}
	return "other"
}

// The classic of Go 1.4: since then a *os.SyscallError lies between.
func DialPeeledByEquality(addr string) bool {
	_, err := net.Dial("tcp", addr)
	op, ok := err.(*net.OpError)
	return ok && op.Err == syscall.ECONNREFUSED // want
}

func ListenPeeledByEquality(addr string) bool {
	_, err := net.Listen("tcp", addr)
	op, ok := err.(*net.OpError)
	return ok && op.Err == syscall.EADDRINUSE // want
}

func DialPeeledForOSPredicate(path string) bool {
	_, err := net.Dial("unix", path)
	op, ok := err.(*net.OpError)
	return ok && os.IsNotExist(op.Err)
}

func Read(c net.Conn) []bool {
	_, err := c.Read(nil)
	return []bool{
		err == os.ErrDeadlineExceeded,    // want
		err == syscall.ECONNRESET,        // want
		err == syscall.EAGAIN,            // want
		errors.Is(err, context.Canceled), // want
		errors.Is(err, os.ErrClosed),     // want
		errors.As(err, new(*url.Error)),  // want
		err == io.EOF,
		err == io.ErrUnexpectedEOF,
		err == io.ErrClosedPipe,
		errors.Is(err, net.ErrClosed),
		errors.Is(err, os.ErrDeadlineExceeded),
		errors.Is(err, syscall.ETIMEDOUT),
		errors.Is(err, syscall.ECONNREFUSED),
		errors.As(err, new(tls.RecordHeaderError)),
		os.IsTimeout(err),
	}
}

func ReadTCP(c *net.TCPConn) []bool {
	_, err := c.Read(nil)
	return []bool{
		err == net.ErrClosed,                     // want
		errors.Is(err, context.DeadlineExceeded), // want
		errors.As(err, new(*net.DNSError)),       // want
		errors.Is(err, syscall.EINVAL),
		errors.Unwrap(err) == net.ErrClosed,
	}
}

// crypto/tls returns net.ErrClosed bare.
func WriteTLS(c *tls.Conn) bool { _, err := c.Write(nil); return err == net.ErrClosed }

func Write(c net.Conn) []bool {
	_, err := c.Write(nil)
	return []bool{
		err == syscall.EPIPE, // want
		err == net.ErrClosed,
		errors.Is(err, syscall.EPIPE),
		errors.Is(err, syscall.ENOBUFS),
		errors.Is(err, io.ErrClosedPipe),
	}
}

// The package visibly uses a connection that is no socket.
func InMemoryPipe() bool {
	c, _ := net.Pipe()
	_, err := c.Read(nil)
	return err == os.ErrDeadlineExceeded
}

func Datagram(c *net.UDPConn, to net.Addr) []bool {
	_, err := c.WriteTo(nil, to)
	return []bool{
		err == net.ErrWriteToConnected, // want
		err == syscall.EMSGSIZE,        // want
		errors.Is(err, net.ErrWriteToConnected),
		errors.Is(err, syscall.EMSGSIZE),
	}
}

func Accept(l net.Listener) []bool {
	_, err := l.Accept()
	return []bool{
		err == net.ErrClosed,                 // want
		errors.Is(err, http.ErrServerClosed), // want
		errors.Is(err, net.ErrClosed),
		errors.Is(err, syscall.EMFILE),
		errors.Is(err, os.ErrDeadlineExceeded),
	}
}

func AcceptTemporary(l net.Listener) bool {
	_, err := l.Accept()
	n, ok := err.(net.Error)
	return ok && n.Temporary()
}

func CloseTwice(c *net.TCPConn) []bool {
	err := c.Close()
	return []bool{
		errors.Is(err, os.ErrClosed), // want
		errors.Is(err, net.ErrClosed),
	}
}

func Lookup(ctx context.Context, r *net.Resolver, host string) []bool {
	_, err := r.LookupHost(ctx, host)
	_, dns := err.(*net.DNSError)
	return []bool{
		dns,
		errors.Is(err, context.Canceled),
		errors.Is(err, context.DeadlineExceeded),
		err == context.DeadlineExceeded, // want
		errors.As(err, new(*url.Error)), // want
	}
}

func Resolve(addr string) bool {
	_, err := net.ResolveTCPAddr("tcp", addr)
	switch err.(type) {
	case *net.AddrError, *net.DNSError, net.UnknownNetworkError:
		return true
	}
	return false
}

func SplitHostPort(addr string) []bool {
	_, _, err := net.SplitHostPort(addr)
	return []bool{
		errors.As(err, new(*net.AddrError)),
		errors.As(err, new(*net.ParseError)), // want
	}
}

func Handshake(ctx context.Context, c *tls.Conn) string {
	err := c.HandshakeContext(ctx)
	if err == context.Canceled || err == context.DeadlineExceeded || err == io.EOF {
		return "gone"
	}
	switch err.(type) {
	case tls.RecordHeaderError:
		return "record"
	case *tls.CertificateVerificationError:
		return "certificate"
	case x509.UnknownAuthorityError: // want
		return "authority"
	case *net.OpError:
		return "socket"
	}
	return "other"
}

// Only QUIC connections give a tls.AlertError.
func Alert(addr string) bool {
	_, err := tls.Dial("tcp", addr, nil)
	return errors.As(err, new(tls.AlertError)) // want
}

func Verify(cert *x509.Certificate) bool {
	_, err := cert.Verify(x509.VerifyOptions{})
	switch err.(type) {
	case x509.UnknownAuthorityError, x509.HostnameError, x509.CertificateInvalidError:
		return true
	}
	return false
}

func Mail(addr string) bool {
	_, ok := smtp.SendMail(addr, nil, "", nil, nil).(*textproto.Error)
	return ok
}

func RemoteCall(c *rpc.Client) bool {
	err := c.Call("Queue.Pop", 0, nil)
	_, answered := err.(rpc.ServerError)
	return answered || err == rpc.ErrShutdown
}

func Buffered(c net.Conn) bool {
	_, err := bufio.NewReader(c).ReadSlice('\n')
	return err == bufio.ErrBufferFull || err == io.EOF || os.IsTimeout(err)
}

func Decoded(c net.Conn, into json.Unmarshaler) bool {
	return json.NewDecoder(c).Decode(into) == context.Canceled
}
