// Package traps is correct code of the kinds that tempt a linter. Every rule is on.
package traps

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"syscall"

	"github.com/errclasslint/errclasslint/classifier"
)

func request(path, target string) error {
	if _, err := os.Stat(path); err != nil {
		return err
	}
	_, err := http.Get(target)
	return classifier.WrapTransport("get", err)
}

// An errno arm is narrowed by its returned value.
func diskFull(err error) bool {
	var errno syscall.Errno
	if errors.As(err, &errno) {
		return errno == syscall.ENOSPC
	}
	return false
}

func Narrowed(path, target string) string {
	err := request(path, target)
	if diskFull(err) {
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

// The errno's own text is the shortest true answer.
func Brief(path, target string) string {
	err := request(path, target)
	if sys, ok := errors.AsType[*os.SyscallError](err); ok {
		return sys.Err.Error()
	}
	if errors.As(err, new(*url.Error)) {
		return "request failed"
	}
	return "other"
}

// Peeling decides nothing, and afterwards == is right.
func peel(err error) error {
	var u *url.Error
	if errors.As(err, &u) {
		err = u.Err
	}
	var sys *os.SyscallError
	if errors.As(err, &sys) {
		err = sys.Err
	}
	var op *net.OpError
	if errors.As(err, &op) {
		err = op.Err
	}
	return err
}

func Refused(path, target string) bool { return peel(request(path, target)) == syscall.ECONNREFUSED }

func Redacted(err error) error {
	if sys, ok := errors.AsType[*os.SyscallError](err); ok {
		err = sys
	}
	if op, ok := errors.AsType[*net.OpError](err); ok {
		bare := *op
		bare.Source, bare.Addr = nil, nil
		err = &bare
	}
	return err
}

func Underlying(err error) error {
	for {
		switch e := err.(type) {
		case *fs.PathError:
			err = e.Err
		case *os.SyscallError:
			err = e.Err
		case *net.OpError:
			err = e.Err
		default:
			return err
		}
	}
}

func PeeledInPlace(err error) bool {
	if sys, ok := errors.AsType[*os.SyscallError](err); ok {
		err = sys.Err
	} else if op, ok := errors.AsType[*net.OpError](err); ok {
		err = op.Err
	}
	return err == syscall.EPIPE
}

// Only files get here, though the package imports net.
func fromFiles(err error) bool {
	return errors.As(err, new(*fs.PathError)) || errors.As(err, new(*os.LinkError)) || errors.As(err, new(*os.SyscallError))
}

func Move(from, to string) string {
	if fromFiles(os.Rename(from, to)) {
		return "disk"
	}
	return "other"
}

func Touch(path string) string {
	if fromFiles(os.WriteFile(path, nil, 0o600)) {
		return "disk"
	}
	return "other"
}

func TimedOut(path, target string) string {
	var n net.Error
	if err := request(path, target); errors.As(err, &n) && n.Timeout() {
		return "network timeout, retry"
	}
	return "other"
}

// A *fs.PathError arm leaves the *os.LinkError of os.Rename for the later arm.
func Publish(from, to string) string {
	err := os.Chmod(from, 0o644)
	if err == nil {
		err = os.Rename(from, to)
	}
	switch {
	case errors.As(err, new(*fs.PathError)):
		return "chmod"
	case errors.As(err, new(*os.LinkError)):
		return "rename"
	}
	return "other"
}

// A remote file system reports its peer's failures as a *fs.PathError.
func remoteStat(c net.Conn, path string) error {
	reply := make([]byte, 1)
	if _, err := c.Read(reply); err != nil {
		return &fs.PathError{Op: "stat", Path: path, Err: classifier.WrapTransport("stat", err)}
	}
	if reply[0] != 0 {
		return &fs.PathError{Op: "stat", Path: path, Err: fs.ErrNotExist}
	}
	return nil
}

func Remote(c net.Conn, path string) string {
	switch err := remoteStat(c, path); {
	case errors.As(err, new(net.Error)):
		return "network"
	case os.IsNotExist(err):
		return "missing"
	}
	return "other"
}

func RemoteFileSystem(files fs.FS) string {
	if _, err := files.Open("state"); errors.As(err, new(net.Error)) {
		return "network"
	}
	return "other"
}

type Error struct {
	Message string
	Err     error
}

func (e *Error) Error() string { return e.Message }

func (e *Error) Unwrap() error { return e.Err }

func errorf(format string, args ...any) error {
	e := &Error{Message: fmt.Sprintf(format, args...)}
	for _, arg := range slices.Backward(args) {
		if cause, ok := arg.(error); ok {
			e.Err = cause
			break
		}
	}
	return e
}

func Ping(target string) error {
	if _, err := http.Head(target); err != nil {
		return errorf("ping %s: %v", target, err)
	}
	return nil
}

func PingTimedOut(target string) bool { return errors.Is(Ping(target), context.DeadlineExceeded) }

func Notify(target string) error {
	if _, err := http.Get(target); err != nil {
		return &Error{Message: err.Error(), Err: err}
	}
	return nil
}

// The classifier that the messages recommend.
func Corrected(path, target string) string {
	switch err := request(path, target); {
	case err == nil:
		return "ok"
	case classifier.IsNetwork(err):
		return "network"
	case errors.As(err, new(syscall.Errno)):
		return "disk"
	}
	return "other"
}

// The usual full classifier, in the right order.
func Thorough(path, target string) string {
	err := request(path, target)
	var n net.Error
	switch {
	case err == nil:
		return "ok"
	case errors.Is(err, context.Canceled):
		return "canceled"
	case errors.Is(err, context.DeadlineExceeded):
		return "deadline"
	case errors.As(err, new(*fs.PathError)), errors.As(err, new(*os.LinkError)):
		return "file"
	case errors.As(err, new(*net.DNSError)):
		return "dns"
	case errors.As(err, new(x509.UnknownAuthorityError)):
		return "certificate"
	case errors.Is(err, syscall.ECONNREFUSED):
		return "refused"
	case errors.As(err, &n) && n.Timeout():
		return "timeout"
	case errors.As(err, &n):
		return "network"
	}
	return "other"
}

func closedConn(err error) bool {
	return errors.Is(err, net.ErrClosed) || errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE)
}

func Drain(c net.Conn) {
	if _, err := io.Copy(io.Discard, c); err != nil && !closedConn(err) {
		log.Print(err)
	}
}

func Serve(l net.Listener) {
	if err := http.Serve(l, nil); err != nil && !errors.Is(err, http.ErrServerClosed) && !errors.Is(err, net.ErrClosed) {
		log.Fatal(err)
	}
}
