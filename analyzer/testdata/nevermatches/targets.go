package nevermatches

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

func FreshPointers(err error) []bool {
	return []bool{
		errors.Is(err, &net.DNSError{}),                     // want
		errors.Is(err, new(url.Error)),                      // want
		errors.Is(err, &os.PathError{Err: syscall.ENOENT}),  // want
		errors.Is(err, &os.SyscallError{}),                  // want
		errors.Is(err, &http.MaxBytesError{}),               // want
		errors.Is(err, &tls.CertificateVerificationError{}), // want
		errors.Is(err, &exec.ExitError{}),                   // want
	}
}

func FreshPointerInVariable(err error) bool {
	target := &net.OpError{}
	return errors.Is(err, target) // want
}

// The pointer is put in the chain before it is looked for.
func SharedPointer(wrap func(error) error) bool {
	cause := &net.OpError{Op: "dial"}
	return errors.Is(wrap(cause), cause)
}

var errNoHost = &net.DNSError{IsNotFound: true}

func PointerSentinel(err error) bool {
	return errors.Is(err, errNoHost) || errors.Is(err, http.ErrNotSupported)
}

type codeError struct{ code int }

func (e *codeError) Error() string { return "code" }

func (e *codeError) Is(target error) bool {
	other, ok := target.(*codeError)
	return ok && other.code == e.code
}

func FreshPointerToOwnType(err error) bool { return errors.Is(err, &codeError{404}) }

func ComparableValue(err error) bool { return errors.Is(err, net.UnknownNetworkError("sctp")) }

func PointerTargets(err error) []bool {
	return []bool{
		errors.As(err, new(*x509.UnknownAuthorityError)),   // want
		errors.As(err, new(*x509.HostnameError)),           // want
		errors.As(err, new(*x509.CertificateInvalidError)), // want
		errors.As(err, new(*x509.SystemRootsError)),        // want
		errors.As(err, new(*tls.RecordHeaderError)),        // want
		errors.As(err, new(*tls.AlertError)),               // want
		errors.As(err, new(*syscall.Errno)),                // want
		errors.As(err, new(*unix.Errno)),                   // want
		errors.As(err, new(*net.UnknownNetworkError)),      // want
		errors.As(err, new(*url.EscapeError)),              // want
		errors.As(err, new(*url.InvalidHostError)),         // want
	}
}

func ValueTargets(err error) []bool {
	return []bool{
		errors.As(err, &x509.UnknownAuthorityError{}),
		errors.As(err, &tls.RecordHeaderError{}),
		errors.As(err, new(*tls.CertificateVerificationError)),
		errors.As(err, new(*tls.ECHRejectionError)),
		errors.As(err, new(*net.AddrError)),
		errors.As(err, new(*http.ProtocolError)),
	}
}

func PointerAsType(err error) bool { _, ok := errors.AsType[*x509.HostnameError](err); return ok } // want

func PointerAssertion(err error) bool { _, ok := err.(*syscall.Errno); return ok } // want

func holds[T error](err error) bool { var target T; return errors.As(err, &target) }

func ValueTypeArgument(err error) bool { return holds[x509.HostnameError](err) }

func Swapped(path string) bool { _, err := os.Stat(path); return errors.Is(fs.ErrNotExist, err) } // want

func SwappedErrno(addr string) bool {
	_, err := net.Dial("tcp", addr)
	return errors.Is(syscall.ECONNREFUSED, err) // want
}

func SwappedRequest(target string) bool {
	_, err := http.Get(target)
	return errors.Is(context.DeadlineExceeded, err) // want
}

// Swapping does no harm where the sentinel arrives bare.
func SwappedBare(ctx context.Context) bool { return errors.Is(context.Canceled, ctx.Err()) }

func SwappedServerClosed(s *http.Server) bool {
	return errors.Is(http.ErrServerClosed, s.ListenAndServe())
}

func SwappedUnknown(err error) bool { return errors.Is(fs.ErrNotExist, err) }
