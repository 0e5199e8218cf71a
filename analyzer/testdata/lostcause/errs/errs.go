// Package errs holds a project's own helpers, some of which keep the cause.
package errs

import (
	"errors"
	"fmt"
	"log"
	"strings"
)

type Error struct {
	Text  string
	Cause error
}

func (e *Error) Error() string { return e.Text }

func (e *Error) Unwrap() error { return e.Cause }

func Flatten(err error) error { return errors.New(err.Error()) }

func Errorf(format string, args ...any) error { return fmt.Errorf(format, args...) }

func Prefixed(format string, args ...any) error { return fmt.Errorf("store: "+format, args...) }

func KeepLast(format string, args ...any) error {
	e := &Error{Text: fmt.Sprintf(format, args...)}
	if len(args) > 0 {
		e.Cause, _ = args[len(args)-1].(error)
	}
	return e
}

func Upgraded(format string, args ...any) error {
	return fmt.Errorf(strings.Replace(format, "%v", "%w", 1), args...)
}

func Wrapf(err error, format string, args ...any) error {
	return &Error{fmt.Sprintf(format, args...), err}
}

func Logged(err error) error { log.Print(errors.New(err.Error())); return err }
