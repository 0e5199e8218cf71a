package lostcause

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
)

type sealed struct{ cause error }

func (e *sealed) Error() string { return e.cause.Error() }

type embeds struct{ error }

type text string

func (t text) Error() string { return string(t) }

type detailed struct {
	Message string
	Err     error
}

func (e *detailed) Error() string { return e.Message }

func (e *detailed) Unwrap() error { return e.Err }

func (e *detailed) because(err error) *detailed { e.Err = err; return e }

type causeOnly struct{ cause error }

func (e causeOnly) Error() string { return e.cause.Error() }

func (e causeOnly) Cause() error { return e.cause }

type unwrapsKind struct{ kind, cause error }

func (e *unwrapsKind) Error() string { return e.cause.Error() }

func (e *unwrapsKind) Unwrap() error { return e.kind }

type unwrapsBoth struct{ kind, cause error }

func (e *unwrapsBoth) Error() string { return e.cause.Error() }

func (e *unwrapsBoth) Unwrap() []error { return []error{e.kind, e.cause} }

type pointerUnwrap struct{ cause error }

func (e pointerUnwrap) Error() string { return e.cause.Error() }

func (e *pointerUnwrap) Unwrap() error { return e.cause }

type inherits struct{ detailed }

type inheritsByPointer struct{ *detailed }

type tagged[T any] struct {
	tag   T
	cause error
}

func (e tagged[T]) Error() string { return e.cause.Error() }

func (e tagged[T]) Unwrap() error { return e.cause }

type sealedList []error

func (l sealedList) Error() string { return "several" }

type openList []error

func (l openList) Error() string { return "several" }

func (l openList) Unwrap() []error { return l }

type forwards struct{ cause error }

func (e forwards) Error() string { return e.cause.Error() }

func (e forwards) Is(target error) bool { return errors.Is(e.cause, target) }

func (e forwards) As(target any) bool { return errors.As(e.cause, target) }

type guardedUnwrap struct{ cause error }

func (e *guardedUnwrap) Error() string { return "failed" }

func (e *guardedUnwrap) Unwrap() error {
	if e == nil {
		return nil
	}
	return e.cause
}

func LosingTypes(addr string, style int) error {
	err := dial(addr)
	if err == nil {
		return nil
	}
	switch style {
	case 0:
		return &sealed{err} // want
	case 1:
		return embeds{err} // want
	case 2:
		return text(err.Error()) // want
	case 3:
		return &detailed{Message: err.Error()} // want
	case 4:
		return &detailed{Message: err.Error(), Err: ErrOffline} // want
	case 5:
		return causeOnly{err} // want
	case 6:
		return &unwrapsKind{ErrOffline, err} // want
	case 7:
		return pointerUnwrap{err} // want
	case 8:
		return sealedList{err} // want
	}
	return nil
}

func KeepingTypes(addr string, style int) error {
	err := dial(addr)
	if err == nil {
		return nil
	}
	switch style {
	case 0:
		return &detailed{Message: err.Error(), Err: err}
	case 1:
		return (&detailed{Message: err.Error()}).because(err)
	case 2:
		return &unwrapsBoth{ErrOffline, err}
	case 3:
		return &pointerUnwrap{err}
	case 4:
		return &inherits{detailed{err.Error(), err}}
	case 5:
		return inheritsByPointer{&detailed{err.Error(), err}}
	case 6:
		return tagged[string]{err.Error(), err}
	case 7:
		return openList{errors.New(err.Error()), err}
	case 8:
		return forwards{err}
	case 9:
		return &guardedUnwrap{err}
	case 10:
		return &net.OpError{Op: err.Error(), Err: err}
	case 11:
		return &fs.PathError{Op: "open", Path: addr, Err: err}
	case 12:
		return &detailed{Message: fmt.Sprint(err), Err: fmt.Errorf("dial: %w", err)}
	}
	return nil
}

func FilledInSteps(addr string) error {
	err := dial(addr)
	if err == nil {
		return nil
	}
	e := new(detailed)
	e.Message = err.Error()
	e.Err = err
	return e
}

func withCause(err error) func(*detailed) { return func(e *detailed) { e.Err = err } }

func newDetailed(message string, options ...func(*detailed)) error {
	e := &detailed{Message: message}
	for _, option := range options {
		option(e)
	}
	return e
}

func FilledByOption(addr string) error {
	if err := dial(addr); err != nil {
		return newDetailed(err.Error(), withCause(err))
	}
	return nil
}

// A result is no error, though it has a field for one.
type result struct{ err error }

func InResult(addr string) result { return result{dial(addr)} }
