package nevermatches

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"syscall"

	"github.com/errclasslint/errclasslint/classifier"
	pkgerrors "github.com/pkg/errors"
	"go.uber.org/multierr"
)

func stat(path string) error { _, err := os.Stat(path); return err }

func read(c net.Conn) error { _, err := c.Read(nil); return err }

type sealed struct{ cause error }

func (e *sealed) Error() string { return e.cause.Error() }

type open struct{ cause error }

func (e *open) Error() string { return e.cause.Error() }

func (e *open) Unwrap() error { return e.cause }

type forwardsIs struct{ cause error }

func (e forwardsIs) Error() string { return e.cause.Error() }

func (e forwardsIs) Is(target error) bool { return errors.Is(e.cause, target) }

type forwardsAs struct{ cause error }

func (e forwardsAs) Error() string { return e.cause.Error() }

func (e forwardsAs) As(target any) bool { return errors.As(e.cause, target) }

type slow struct{ error }

func (slow) Timeout() bool { return true }

func (slow) Temporary() bool { return true }

type inherits struct{ open }

type embedsNetError struct{ *net.OpError }

type several []error

func (s several) Error() string { return "several" }

func (s several) Unwrap() []error { return s }

type pointerUnwrap struct{ cause error }

func (e pointerUnwrap) Error() string { return e.cause.Error() }

func (e *pointerUnwrap) Unwrap() error { return e.cause }

func Wrappers(path string) []func() bool {
	return []func() bool{
		func() bool { return errors.Is(&sealed{stat(path)}, fs.ErrNotExist) }, // want
		func() bool { return errors.Is(&open{stat(path)}, fs.ErrNotExist) },
		func() bool { return os.IsNotExist(&open{stat(path)}) }, // want
		func() bool { return errors.Is(forwardsIs{stat(path)}, fs.ErrNotExist) },
		func() bool { return errors.As(forwardsAs{stat(path)}, new(*fs.PathError)) },
		func() bool { return errors.Is(&inherits{open{stat(path)}}, fs.ErrNotExist) },
		func() bool { return errors.Is(several{io.EOF, stat(path)}, fs.ErrNotExist) },
		func() bool { return errors.Is(pointerUnwrap{stat(path)}, fs.ErrNotExist) }, // want
		func() bool { return errors.Is(&pointerUnwrap{stat(path)}, fs.ErrNotExist) },
		func() bool { return errors.Is(fmt.Errorf("stat: %v", stat(path)), fs.ErrNotExist) }, // want
		func() bool { return errors.Is(fmt.Errorf("%w: %v", fs.ErrNotExist, stat(path)), fs.ErrNotExist) },
		func() bool { return errors.Is(fmt.Errorf("%w: %w", io.EOF, stat(path)), fs.ErrNotExist) },
		func() bool { return errors.Is(fmt.Errorf("%*d%%: %+w", 3, 50, stat(path)), fs.ErrNotExist) },
		func() bool { return os.IsNotExist(errors.Join(stat(path))) },            // want
		func() bool { return os.IsNotExist(pkgerrors.Wrap(stat(path), "stat")) }, // want
		func() bool { return os.IsNotExist(pkgerrors.Cause(pkgerrors.Wrap(stat(path), "stat"))) },
		func() bool { return os.IsNotExist(pkgerrors.Cause(fmt.Errorf("stat: %w", stat(path)))) }, // want
		func() bool { return os.IsNotExist(errors.Unwrap(fmt.Errorf("stat: %w", stat(path)))) },
		func() bool { return os.IsNotExist(multierr.Append(nil, stat(path))) },
		func() bool { return os.IsNotExist(&fs.PathError{Op: "load", Path: path, Err: fs.ErrNotExist}) },
		func() bool { return os.IsNotExist((&sealed{stat(path)}).cause) },
		func() bool { return os.IsTimeout(slow{stat(path)}) },
	}
}

func FormatFromCaller(format, path string) bool {
	return errors.Is(fmt.Errorf(format, stat(path)), fs.ErrNotExist)
}

func PrefixFromCaller(prefix, path string) bool {
	return errors.Is(fmt.Errorf(prefix+": %w", stat(path)), fs.ErrNotExist)
}

func EmbeddedOpError(c net.Conn) bool {
	op, ok := read(c).(*net.OpError)
	if !ok {
		return false
	}
	var err error = embedsNetError{op}
	return os.IsTimeout(err) || errors.Is(err, syscall.ECONNRESET)
}

func wrappedOnExit(path string) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("load: %w", err)
		}
	}()
	return stat(path)
}

func DeferredWrap(path string) bool { return os.IsNotExist(wrappedOnExit(path)) } // want

func peeledOnExit(path string) (err error) {
	defer func() { err = errors.Unwrap(err) }()
	return fmt.Errorf("load: %w", stat(path))
}

func DeferredPeel(path string) bool { return os.IsNotExist(peeledOnExit(path)) }

func recovering(path string, hook func()) (err error) {
	defer func() {
		if cause, ok := recover().(error); ok {
			err = cause
		}
	}()
	hook()
	return fmt.Errorf("load: %w", stat(path))
}

func Recovered(path string, hook func()) bool { return os.IsNotExist(recovering(path, hook)) }

func translated(path string) error {
	if err := stat(path); os.IsNotExist(err) {
		return fs.ErrNotExist
	} else if err != nil {
		return fmt.Errorf("load: %w", err)
	}
	return nil
}

func Translated(path string) bool { return translated(path) == fs.ErrNotExist }

func preferContext(ctx context.Context, c net.Conn) error {
	err := read(c)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func ContextPreferred(ctx context.Context, c net.Conn) bool {
	return preferContext(ctx, c) == context.Canceled
}

func rootCause(err error) error {
	for {
		next := errors.Unwrap(err)
		if next == nil {
			return err
		}
		err = next
	}
}

func RootCause(c net.Conn) bool {
	return rootCause(fmt.Errorf("frame: %w", read(c))) == syscall.ECONNRESET
}

// Writing to a link changes the chain that the test sees.
func EditedInPlace(addr string) bool {
	_, err := net.Dial("tcp", addr)
	var op *net.OpError
	if errors.As(err, &op) {
		op.Err = io.ErrClosedPipe
		op.Err = http.ErrServerClosed
	}
	return errors.Is(err, http.ErrServerClosed)
}

func FilledLater(path string) bool {
	wrapper := &open{}
	var err error = wrapper
	wrapper.cause = stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

func (e *open) because(cause error) *open { e.cause = cause; return e }

func Built(path string) bool { return errors.Is(new(open).because(stat(path)), fs.ErrNotExist) }

func FilledByOption(path string, options ...func(*open)) bool {
	wrapper := &open{cause: read(nil)}
	for _, option := range options {
		option(wrapper)
	}
	return errors.Is(wrapper, context.Canceled)
}

func transportError(c net.Conn) error { return classifier.WrapTransport("read", read(c)) }

func ClassifierWrapper(c net.Conn) []func() bool {
	return []func() bool{
		func() bool { _, ok := transportError(c).(net.Error); return ok },
		func() bool { _, ok := transportError(c).(*net.OpError); return ok }, // want
		func() bool { return transportError(c) == io.EOF },
		func() bool { return os.IsTimeout(transportError(c)) },
		func() bool { return errors.Is(transportError(c), net.ErrClosed) },
		func() bool { return errors.As(transportError(c), new(*classifier.TransportError)) },
	}
}
