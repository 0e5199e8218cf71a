package failuretest

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"go/constant"
	"go/importer"
	"go/types"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/textproto"
	"net/url"
	"os"
	"os/exec"
	"reflect"
	"runtime"
	"sync"
	"syscall"

	"github.com/errclasslint/errclasslint/internal/failure"
)

// Types lists the standard types that [Disagreements] tests for.
func Types() []reflect.Type {
	return []reflect.Type{
		reflect.TypeFor[net.Error](), reflect.TypeFor[*net.OpError](), reflect.TypeFor[*net.DNSError](),
		reflect.TypeFor[*net.AddrError](), reflect.TypeFor[*net.ParseError](), reflect.TypeFor[*net.DNSConfigError](),
		reflect.TypeFor[net.InvalidAddrError](), reflect.TypeFor[net.UnknownNetworkError](),
		reflect.TypeFor[*url.Error](), reflect.TypeFor[url.EscapeError](), reflect.TypeFor[url.InvalidHostError](),
		reflect.TypeFor[*http.MaxBytesError](),
		reflect.TypeFor[*http.ProtocolError](), //nolint:staticcheck // deprecated, but code still tests for it
		reflect.TypeFor[*textproto.Error](), reflect.TypeFor[textproto.ProtocolError](),
		reflect.TypeFor[tls.AlertError](), reflect.TypeFor[tls.RecordHeaderError](),
		reflect.TypeFor[*tls.CertificateVerificationError](), reflect.TypeFor[*tls.ECHRejectionError](),
		reflect.TypeFor[x509.CertificateInvalidError](), reflect.TypeFor[x509.ConstraintViolationError](),
		reflect.TypeFor[x509.HostnameError](), reflect.TypeFor[x509.InsecureAlgorithmError](),
		reflect.TypeFor[x509.SystemRootsError](), reflect.TypeFor[x509.UnhandledCriticalExtension](),
		reflect.TypeFor[x509.UnknownAuthorityError](),
		reflect.TypeFor[*fs.PathError](), reflect.TypeFor[*os.LinkError](), reflect.TypeFor[*os.SyscallError](),
		reflect.TypeFor[*exec.Error](), reflect.TypeFor[syscall.Errno](),
		reflect.TypeFor[timeouter](), reflect.TypeFor[temporary](),
		reflect.TypeFor[interface{ Unwrap() error }](), reflect.TypeFor[interface{ Unwrap() []error }](),
	}
}

type (
	timeouter interface{ Timeout() bool }
	temporary interface{ Temporary() bool }
)

// Sentinels holds the standard variables that [Disagreements] tests for, by
// name. Package os's aliases of io/fs's are left out.
//
//nolint:staticcheck // some are deprecated, but code still tests for them
func Sentinels() map[string]error {
	return map[string]error{
		failure.EOF: io.EOF, failure.UnexpectedEOF: io.ErrUnexpectedEOF,
		"io.ErrClosedPipe": io.ErrClosedPipe, "io.ErrShortWrite": io.ErrShortWrite,
		"errors.ErrUnsupported": errors.ErrUnsupported, "os/exec.ErrNotFound": exec.ErrNotFound,
		failure.Canceled: context.Canceled, failure.ContextDeadline: context.DeadlineExceeded,
		failure.NetClosed: net.ErrClosed, "net.ErrWriteToConnected": net.ErrWriteToConnected,

		failure.NotExist: fs.ErrNotExist, failure.Exist: fs.ErrExist, failure.Permission: fs.ErrPermission,
		failure.FileClosed: fs.ErrClosed, failure.Invalid: fs.ErrInvalid,
		"io/fs.SkipAll": fs.SkipAll, "io/fs.SkipDir": fs.SkipDir,
		failure.DeadlineExceeded: os.ErrDeadlineExceeded, "os.ErrNoDeadline": os.ErrNoDeadline,
		"os.ErrProcessDone": os.ErrProcessDone, "os.ErrNoHandle": os.ErrNoHandle,

		"crypto/x509.ErrUnsupportedAlgorithm": x509.ErrUnsupportedAlgorithm,
		"crypto/x509.IncorrectPasswordError":  x509.IncorrectPasswordError,

		"net/http.ErrAbortHandler": http.ErrAbortHandler, "net/http.ErrBodyNotAllowed": http.ErrBodyNotAllowed,
		"net/http.ErrBodyReadAfterClose": http.ErrBodyReadAfterClose, "net/http.ErrContentLength": http.ErrContentLength,
		"net/http.ErrHandlerTimeout": http.ErrHandlerTimeout, "net/http.ErrHeaderTooLong": http.ErrHeaderTooLong,
		"net/http.ErrHijacked": http.ErrHijacked, "net/http.ErrLineTooLong": http.ErrLineTooLong,
		"net/http.ErrMissingBoundary": http.ErrMissingBoundary, "net/http.ErrMissingFile": http.ErrMissingFile,
		"net/http.ErrMissingContentLength": http.ErrMissingContentLength, "net/http.ErrNoCookie": http.ErrNoCookie,
		"net/http.ErrNoLocation": http.ErrNoLocation, "net/http.ErrNotMultipart": http.ErrNotMultipart,
		"net/http.ErrNotSupported": http.ErrNotSupported, "net/http.ErrSchemeMismatch": http.ErrSchemeMismatch,
		"net/http.ErrServerClosed": http.ErrServerClosed, "net/http.ErrShortBody": http.ErrShortBody,
		"net/http.ErrSkipAltProtocol": http.ErrSkipAltProtocol, "net/http.ErrUnexpectedTrailer": http.ErrUnexpectedTrailer,
		"net/http.ErrUseLastResponse": http.ErrUseLastResponse, "net/http.ErrWriteAfterFlush": http.ErrWriteAfterFlush,
	}
}

// targets maps each sentinel, and each errno that package syscall names, to the catalogue's view of it.
var targets = sync.OnceValue(func() map[error]*failure.Link {
	links := map[error]*failure.Link{}
	for name, err := range Sentinels() {
		links[err] = failure.StandardSentinel(name)
	}
	pkg, err := importer.Default().Import("syscall")
	if err != nil {
		panic("failuretest: listing the errnos: " + err.Error())
	}
	names := map[uint64][]string{}
	for _, name := range pkg.Scope().Names() {
		if c, ok := pkg.Scope().Lookup(name).(*types.Const); ok && c.Type().String() == failure.Errno {
			value, _ := constant.Uint64Val(c.Val())
			names[value] = append(names[value], name)
		}
	}
	for value := range names {
		links[syscall.Errno(value)] = failure.ErrnoOf(value, names[value], runtime.GOOS == "windows")
	}
	return links
})

// Target returns the catalogue's view of a standard sentinel or an errno, or nil for another error.
func Target(err error) *failure.Link {
	if !reflect.ValueOf(err).Comparable() {
		return nil
	}
	return targets()[err]
}
