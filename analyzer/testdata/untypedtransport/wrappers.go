package untypedtransport

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"

	"example.com/fixtures/lostcause/errs"
	"github.com/errclasslint/errclasslint/classifier"
	pkgerrors "github.com/pkg/errors"
	"go.uber.org/multierr"
)

type Error struct{ Err error }

func (e *Error) Error() string { return e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }

type Errors []error

func (e Errors) Error() string { return "several" }

func (e Errors) Unwrap() []error { return e }

type Tagged[T any] struct {
	Tag T
	Err error
}

func (e Tagged[T]) Error() string { return e.Err.Error() }

func (e Tagged[T]) Unwrap() error { return e.Err }

type standardAlias = net.OpError

func Typed(c net.Conn, style int) error {
	_, err := c.Write(nil)
	if err == nil {
		return nil
	}
	switch style {
	case 0:
		return &Error{err}
	case 1:
		return Errors{err}
	case 2:
		return Tagged[int]{style, err}
	case 3:
		return fmt.Errorf("send: %w", &Error{err})
	case 4:
		return &Error{fmt.Errorf("send: %w", err)}
	case 5:
		return errors.Join(io.EOF, &Error{err})
	case 6:
		return pkgerrors.WithStack(&Error{err})
	case 7:
		return errs.Wrapf(err, "send")
	case 8:
		return errs.KeepLast("send: %v", err)
	}
	return classifier.WrapTransport("send", err)
}

func PercentW(c net.Conn) error { _, err := c.Write(nil); return fmt.Errorf("send: %w", err) } // want

func WithSentinel(c net.Conn) error {
	_, err := c.Write(nil) // want
	return fmt.Errorf("%w: %w", io.ErrClosedPipe, err)
}

func Joined(c net.Conn) error { _, err := c.Write(nil); return errors.Join(err, c.Close()) } // want

func JoinedBesideTyped(c net.Conn) error {
	_, err := c.Write(nil) // want
	return errors.Join(err, &Error{io.EOF})
}

func GeneralWrapper(c net.Conn) error {
	_, err := c.Write(nil) // want
	return pkgerrors.Wrap(err, "send")
}

func GeneralList(c net.Conn) error {
	_, err := c.Write(nil) // want
	return multierr.Append(err, c.Close())
}

func StandardWrapper(c net.Conn) error {
	_, err := c.Write(nil) // want
	return &url.Error{Op: "send", Err: err}
}

func AliasOfStandardWrapper(c net.Conn) error {
	_, err := c.Write(nil) // want
	return &standardAlias{Op: "send", Err: err}
}

func PrintfHelper(c net.Conn) error { _, err := c.Write(nil); return errs.Errorf("send: %w", err) } // want

func WrapperDiscarded(c net.Conn) error {
	_, err := c.Write(nil) // want
	if err != nil {
		log.Print(&Error{err})
	}
	return err
}

func WrapperPeeledOff(c net.Conn) error {
	_, err := c.Write(nil) // want
	return errors.Unwrap(&Error{err})
}

func NilPassedOn(c net.Conn) error {
	_, err := c.Write(nil)
	if err != nil {
		err = &Error{err}
	}
	return err
}

// The end of a stream must stay bare.
func EOFPassedOn(c *net.TCPConn) error {
	_, err := c.Read(nil)
	if err == nil || err == io.EOF {
		return err
	}
	return &Error{err}
}

func CancellationPassedOn(c *http.Client, req *http.Request) error {
	_, err := c.Do(req)
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return &Error{err}
}

func wrapOnce(err error) error {
	if err == nil || errors.As(err, new(*Error)) {
		return err
	}
	return &Error{err}
}

func WrappedOnce(c net.Conn) error { _, err := c.Write(nil); return wrapOnce(err) }

func WrappedOnceAfterRequest(c *http.Client, req *http.Request) error {
	_, err := c.Do(req)
	return wrapOnce(err)
}

func WrappedOnceAfterInterfaceDo(d Doer, req *http.Request) error {
	_, err := d.Do(req)
	return wrapOnce(err)
}

func WrappedIfNetwork(addr string) error {
	_, err := net.Dial("tcp", addr)
	if errors.As(err, new(net.Error)) {
		return &Error{err}
	}
	return err
}

func checked[T any](value T, err error) (T, error) {
	if err != nil {
		return value, &Error{err}
	}
	return value, nil
}

func GenericHelper(c net.Conn) (int, error) { return checked(c.Write(nil)) }

func ConcreteResult(c net.Conn) *Error {
	if _, err := c.Write(nil); err != nil {
		return &Error{err}
	}
	return nil
}

func mark(err *error) {
	if *err != nil {
		*err = &Error{*err}
	}
}

func DeferredHelper(c net.Conn) (err error) { defer mark(&err); _, err = c.Write(nil); return }

func DeferredTooLate(c net.Conn) (err error) {
	if _, err = c.Write(nil); err != nil { // want
		return err
	}
	defer mark(&err)
	_, err = c.Read(nil)
	return
}

// The result has no name, so the deferred wrap changes only a variable.
func DeferredOnUnnamedResult(c net.Conn) error {
	var err error
	defer mark(&err)
	_, err = c.Write(nil) // want
	return err
}

func DeferredThenJoined(c net.Conn) (err error) {
	defer func() { err = errors.Join(err, c.Close()) }()
	defer mark(&err)
	_, err = c.Write(nil)
	return
}

func marker(err *error) func() { return func() { mark(err) } }

func DeferredFromFactory(c net.Conn) (err error) { defer marker(&err)(); _, err = c.Write(nil); return }

func DeferredWithRecover(c net.Conn) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v", r)
			return
		}
		mark(&err)
	}()
	_, err = c.Write(nil)
	return
}

func WrappedByCallback(c net.Conn, wrap func(error) error) error {
	_, err := c.Write(nil)
	return wrap(err)
}

func Dropped(c net.Conn) error { c.Write(nil); return nil }

func Replaced(c net.Conn) error {
	if _, err := c.Write(nil); err != nil {
		return io.ErrClosedPipe
	}
	return nil
}

// That is for lost-cause to report.
func Flattened(c net.Conn) error { _, err := c.Write(nil); return fmt.Errorf("send: %v", err) }

func Fallback(c net.Conn, path string) error {
	_, err := c.Write(nil)
	if err != nil {
		err = os.WriteFile(path, nil, 0o600)
	}
	return err
}
