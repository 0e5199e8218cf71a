// Package kit holds what generated flows import.
package kit

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"

	"github.com/errclasslint/errclasslint/classifier"
)

// A Scene holds arguments that make real calls fail.
type Scene struct {
	RefusingURL, ResettingURL string
	RefusingAddr, BusyAddr    string
	MissingPath               string
	// Request will be refused, and Conn has been reset.
	Request *http.Request
	Conn    net.Conn
	Expired context.Context
}

type wrappedError struct{ cause error }

func (e wrappedError) Error() string { return "kit: " + e.cause.Error() }
func (e wrappedError) Unwrap() error { return e.cause }

type sealedError struct{ cause error }

func (sealedError) Error() string { return "kit failed" }

// Errorf keeps the cause or drops it, as the format says.
func Errorf(format string, args ...any) error { return fmt.Errorf(format, args...) }

// These keep the cause.

func Same(err error) error      { return err }
func Annotate(err error) error  { return fmt.Errorf("kit: %w", err) }
func Join(err error) error      { return errors.Join(err, errors.New("cleanup")) }
func Wrap(err error) error      { return wrappedError{err} }
func Transport(err error) error { return classifier.WrapTransport("kit", err) }

// These drop it.

func Flatten(err error) error { return fmt.Errorf("kit: %q", err) }
func Retell(err error) error  { return errors.New(err.Error()) }
func Seal(err error) error    { return sealedError{err} }
