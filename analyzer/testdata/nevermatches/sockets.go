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

func dialError(ctx context.Context, d *net.Dialer, addr string) error {
	_, err := d.DialContext(ctx, "tcp", addr)
	return err
}

func Dial(ctx context.Context, d *net.Dialer, addr string) []func() bool {
	return []func() bool{
		func() bool { return dialError(ctx, d, addr) == context.Canceled },                                // want
		func() bool { return dialError(ctx, d, addr) == context.DeadlineExceeded },                        // want
		func() bool { return dialError(ctx, d, addr) == syscall.ECONNREFUSED },                            // want
		func() bool { return dialError(ctx, d, addr) == unix.ECONNREFUSED },                               // want
		func() bool { return os.IsNotExist(dialError(ctx, d, addr)) },                                     // want
		func() bool { return os.IsPermission(dialError(ctx, d, addr)) },                                   // want
		func() bool { return errors.As(dialError(ctx, d, addr), new(*url.Error)) },                        // want
		func() bool { return errors.As(dialError(ctx, d, addr), new(*tls.CertificateVerificationError)) }, // want
		func() bool { return errors.Is(dialError(ctx, d, addr), context.Canceled) },
		func() bool { return errors.Is(dialError(ctx, d, addr), context.DeadlineExceeded) },
		func() bool { return errors.Is(dialError(ctx, d, addr), os.ErrDeadlineExceeded) },
		func() bool { return errors.Is(dialError(ctx, d, addr), fs.ErrNotExist) },
		func() bool { return errors.Is(dialError(ctx, d, addr), fs.ErrPermission) },
		func() bool { return errors.Is(dialError(ctx, d, addr), errors.ErrUnsupported) },
		func() bool { return errors.Is(dialError(ctx, d, addr), syscall.EADDRNOTAVAIL) },
		func() bool { return errors.As(dialError(ctx, d, addr), new(*net.DNSError)) },
		func() bool { return errors.As(dialError(ctx, d, addr), new(*net.AddrError)) },
		func() bool { return errors.As(dialError(ctx, d, addr), new(net.UnknownNetworkError)) },
		func() bool { return os.IsTimeout(dialError(ctx, d, addr)) },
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

func readError(c net.Conn) error {
	_, err := c.Read(nil)
	return err
}

func Read(c net.Conn) []func() bool {
	return []func() bool{
		func() bool { return readError(c) == os.ErrDeadlineExceeded },    // want
		func() bool { return readError(c) == syscall.ECONNRESET },        // want
		func() bool { return readError(c) == syscall.EAGAIN },            // want
		func() bool { return errors.Is(readError(c), context.Canceled) }, // want
		func() bool { return errors.Is(readError(c), os.ErrClosed) },     // want
		func() bool { return errors.As(readError(c), new(*url.Error)) },  // want
		func() bool { return readError(c) == io.EOF },
		func() bool { return readError(c) == io.ErrUnexpectedEOF },
		func() bool { return readError(c) == io.ErrClosedPipe },
		func() bool { return errors.Is(readError(c), net.ErrClosed) },
		func() bool { return errors.Is(readError(c), os.ErrDeadlineExceeded) },
		func() bool { return errors.Is(readError(c), syscall.ETIMEDOUT) },
		func() bool { return errors.Is(readError(c), syscall.ECONNREFUSED) },
		func() bool { return errors.As(readError(c), new(tls.RecordHeaderError)) },
		func() bool { return os.IsTimeout(readError(c)) },
	}
}

func readTCPError(c *net.TCPConn) error {
	_, err := c.Read(nil)
	return err
}

func ReadTCP(c *net.TCPConn) []func() bool {
	return []func() bool{
		func() bool { return readTCPError(c) == net.ErrClosed },                     // want
		func() bool { return errors.Is(readTCPError(c), context.DeadlineExceeded) }, // want
		func() bool { return errors.As(readTCPError(c), new(*net.DNSError)) },       // want
		func() bool { return errors.Is(readTCPError(c), syscall.EINVAL) },
		func() bool { return errors.Unwrap(readTCPError(c)) == net.ErrClosed },
	}
}

// crypto/tls returns net.ErrClosed bare.
func WriteTLS(c *tls.Conn) bool { _, err := c.Write(nil); return err == net.ErrClosed }

func writeError(c net.Conn) error {
	_, err := c.Write(nil)
	return err
}

func Write(c net.Conn) []func() bool {
	return []func() bool{
		func() bool { return writeError(c) == syscall.EPIPE }, // want
		func() bool { return writeError(c) == net.ErrClosed },
		func() bool { return errors.Is(writeError(c), syscall.EPIPE) },
		func() bool { return errors.Is(writeError(c), syscall.ENOBUFS) },
		func() bool { return errors.Is(writeError(c), io.ErrClosedPipe) },
	}
}

func datagramError(c *net.UDPConn, to net.Addr) error {
	_, err := c.WriteTo(nil, to)
	return err
}

func Datagram(c *net.UDPConn, to net.Addr) []func() bool {
	return []func() bool{
		func() bool { return datagramError(c, to) == net.ErrWriteToConnected }, // want
		func() bool { return datagramError(c, to) == syscall.EMSGSIZE },        // want
		func() bool { return errors.Is(datagramError(c, to), net.ErrWriteToConnected) },
		func() bool { return errors.Is(datagramError(c, to), syscall.EMSGSIZE) },
	}
}

func acceptError(l net.Listener) error {
	_, err := l.Accept()
	return err
}

func Accept(l net.Listener) []func() bool {
	return []func() bool{
		func() bool { return acceptError(l) == net.ErrClosed },                 // want
		func() bool { return errors.Is(acceptError(l), http.ErrServerClosed) }, // want
		func() bool { return errors.Is(acceptError(l), net.ErrClosed) },
		func() bool { return errors.Is(acceptError(l), syscall.EMFILE) },
		func() bool { return errors.Is(acceptError(l), os.ErrDeadlineExceeded) },
	}
}

func AcceptTemporary(l net.Listener) bool {
	_, err := l.Accept()
	n, ok := err.(net.Error)
	return ok && n.Temporary()
}

func closeTwiceError(c *net.TCPConn) error { return c.Close() }

func CloseTwice(c *net.TCPConn) []func() bool {
	return []func() bool{
		func() bool { return errors.Is(closeTwiceError(c), os.ErrClosed) }, // want
		func() bool { return errors.Is(closeTwiceError(c), net.ErrClosed) },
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

func splitHostPortError(addr string) error {
	_, _, err := net.SplitHostPort(addr)
	return err
}

func SplitHostPort(addr string) []func() bool {
	return []func() bool{
		func() bool { return errors.As(splitHostPortError(addr), new(*net.AddrError)) },
		func() bool { return errors.As(splitHostPortError(addr), new(*net.ParseError)) }, // want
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
