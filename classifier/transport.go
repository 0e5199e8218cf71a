package classifier

import (
	"errors"
	"fmt"
	"io"
	"os"
)

// A TransportError marks Err as the failure of a call that reaches a peer.
//
// It settles only what the chain leaves open, such as an EOF or a deadline. A
// full disk beneath it is still local, and a peer's answer or a malformed URL
// is still [OriginOther].
//
// Make one with [WrapTransport], and find it with [errors.As].
type TransportError struct {
	Op  string // the step that failed, such as "fetch status"
	Err error
}

// Error returns Op and the text of Err, which may hold addresses and tokens.
// [Summary] leaves both out.
func (e *TransportError) Error() string {
	if e == nil {
		return "<nil>"
	}
	cause := "transport failed"
	if e.Err != nil {
		cause = fmt.Sprint(e.Err) // unlike Err.Error, safe on a nil pointer
	}
	if e.Op == "" {
		return cause
	}
	return e.Op + ": " + cause
}

// Unwrap returns Err.
func (e *TransportError) Unwrap() error {
	if e == nil {
		return nil
	}
	return e.Err
}

// ErrorType returns the error's class as a string, such as "network.reset".
// OpenTelemetry uses it for the error.type attribute.
func (e *TransportError) ErrorType() string { return Classify(e).String() }

// WrapTransport marks err as the failure of op, a call that reaches a peer.
// It returns err itself if that is nil, a bare [io.EOF] or already marked.
//
// Wrapping does not change retries: [errors.Is], [os.IsTimeout], and whether
// [net.Error] matches and what it answers, stay as they were. For that the
// result has the methods Timeout and Temporary only where err does, so its
// type varies; errors.As always finds it as a *[TransportError]. What stops
// matching is ==, assertions to concrete types, and the functions built on
// those, such as [os.IsNotExist].
func WrapTransport(op string, err error) error {
	if err == nil || err == io.EOF || isMarked(err) {
		return err
	}
	plain := TransportError{Op: op, Err: err}
	if isNilPointer(err) {
		return &plain
	}
	_, hasTimeout := err.(interface{ Timeout() bool })
	_, hasTemporary := err.(temporary)
	if _, ok := err.(*os.LinkError); ok {
		hasTimeout = os.IsTimeout(err) // which looks inside, though it has no method
	}
	switch {
	case hasTimeout && hasTemporary:
		return &netTransportError{timeoutTransportError{variant{plain}}}
	case hasTimeout:
		return &timeoutTransportError{variant{plain}}
	case hasTemporary:
		return &temporaryTransportError{variant{plain}}
	default:
		return &plain
	}
}

// isMarked reports whether a TransportError is in err's chain. It does not
// look into a join, whose other members would be left unmarked.
func isMarked(err error) (marked bool) {
	defer func() { _ = recover() }() // as in walk.follow

	for links := 0; err != nil && links < maxLinks; links++ {
		if _, ok := err.(transporter); ok {
			return true
		}
		err = errors.Unwrap(err)
	}
	return false
}

// A transporter is a *TransportError, or a type that embeds one.
type transporter interface {
	Unwrap() error
	transport()
}

func (*TransportError) transport() {}

type temporary interface{ Temporary() bool }

// A variant is a TransportError with further methods.
type variant struct{ TransportError }

func (e *variant) As(target any) bool {
	p, ok := target.(**TransportError)
	if ok {
		*p = &e.TransportError
	}
	return ok
}

func (e *variant) causeIsTemporary() bool {
	cause, ok := e.Err.(temporary)
	return ok && cause.Temporary()
}

type (
	timeoutTransportError   struct{ variant }
	temporaryTransportError struct{ variant }
	netTransportError       struct{ timeoutTransportError }
)

func (e *timeoutTransportError) Timeout() bool     { return os.IsTimeout(e.Err) }
func (e *temporaryTransportError) Temporary() bool { return e.causeIsTemporary() }
func (e *netTransportError) Temporary() bool       { return e.causeIsTemporary() }
