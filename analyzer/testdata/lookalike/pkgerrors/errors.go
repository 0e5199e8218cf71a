// Package errors stands in for a library that keeps causes without %w.
package errors

import (
	"errors"
	"fmt"
	"runtime"
)

type message struct{ text string }

func (m *message) Error() string { return m.text }

func New(text string) error { return &message{text} }

func Errorf(format string, args ...any) error { return &message{fmt.Sprintf(format, args...)} }

type traced struct {
	error
	callers []uintptr
}

func (t *traced) Cause() error { return t.error }

func (t *traced) Unwrap() error { return t.error }

type noted struct {
	cause error
	note  string
}

func (n *noted) Error() string { return n.note + ": " + n.cause.Error() }

func (n *noted) Cause() error { return n.cause }

func (n *noted) Unwrap() error { return n.cause }

func WithStack(err error) error {
	if err == nil {
		return nil
	}
	callers := make([]uintptr, 8)
	return &traced{err, callers[:runtime.Callers(2, callers)]}
}

func WithMessage(err error, note string) error {
	if err == nil {
		return nil
	}
	return &noted{err, note}
}

func Wrap(err error, note string) error { return WithStack(WithMessage(err, note)) }

func Wrapf(err error, format string, args ...any) error {
	return Wrap(err, fmt.Sprintf(format, args...))
}

func Cause(err error) error {
	for err != nil {
		link, ok := err.(interface{ Cause() error })
		if !ok {
			break
		}
		err = link.Cause()
	}
	return err
}

func Is(err, target error) bool { return errors.Is(err, target) }

func As(err error, target any) bool { return errors.As(err, target) }
