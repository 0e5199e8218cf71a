package classifier_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net"
	"net/url"
	"os"
	"syscall"
	"testing"

	"github.com/errclasslint/errclasslint/classifier"
	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

// retryAnswers asks err what retry code asks.
func retryAnswers(err error) map[string]bool {
	answers := map[string]bool{"os.IsTimeout": os.IsTimeout(err)}
	for _, target := range []error{
		context.Canceled, context.DeadlineExceeded, os.ErrDeadlineExceeded, net.ErrClosed,
		io.EOF, io.ErrUnexpectedEOF, fs.ErrNotExist, fs.ErrExist, fs.ErrPermission, fs.ErrClosed,
		syscall.ECONNREFUSED, syscall.ECONNRESET, syscall.EPIPE, syscall.ENOSPC,
	} {
		answers["Is "+target.Error()] = errors.Is(err, target)
	}
	if e, ok := err.(net.Error); ok {
		answers["asserted net.Error: Timeout"] = e.Timeout()
	}
	if e := net.Error(nil); errors.As(err, &e) {
		answers["net.Error: Timeout"] = e.Timeout()
	}
	var timeout interface{ Timeout() bool }
	if errors.As(err, &timeout) {
		answers["Timeout"] = timeout.Timeout()
	}
	var temporary interface{ Temporary() bool }
	if errors.As(err, &temporary) {
		answers["Temporary"] = temporary.Temporary()
	}
	// These ask their cause by assertion, as they would a RoundTripper's error.
	enclosed := &url.Error{Err: err}
	answers["enclosed: Timeout"], answers["enclosed: Temporary"] = enclosed.Timeout(), enclosed.Temporary()
	answers["As *net.OpError"] = errors.As(err, new(*net.OpError))
	answers["As *fs.PathError"] = errors.As(err, new(*fs.PathError))
	return answers
}

func checkWrap(t *testing.T, err error) {
	t.Helper()
	wrapped := classifier.WrapTransport("step", err)
	if before, after := retryAnswers(err), retryAnswers(wrapped); !maps.Equal(before, after) {
		t.Errorf("wrapping %s changed an answer\nbefore %v\nafter  %v", classifiertest.Chain(err), before, after)
	}
	var found *classifier.TransportError
	if !errors.As(wrapped, &found) || found.Op != "step" || found.Err != err || errors.Unwrap(wrapped) != err {
		t.Errorf("errors.As found %#v", found)
	}
	if got, want := wrapped.Error(), "step: "+err.Error(); got != want {
		t.Errorf("got text %q, want %q", got, want)
	}
	typed, ok := wrapped.(interface{ ErrorType() string })
	if !ok || typed.ErrorType() != classifier.Classify(wrapped).String() {
		t.Errorf("%T does not give its class as its ErrorType", wrapped)
	}
	for _, marked := range []error{wrapped, fmt.Errorf("job: %w", wrapped)} {
		if classifier.WrapTransport("again", marked) != marked {
			t.Errorf("wrapped %s twice", classifiertest.Chain(marked))
		}
	}
}

func TestWrapKeepsRetryAnswers(t *testing.T) {
	forEachFailure(t, func(t *testing.T, _ classifiertest.Failure, err error) {
		checkWrap(t, err)
		checkWrap(t, fmt.Errorf("job: %w", err))
	})
}

type onlyTemporary struct{ error }

func (onlyTemporary) Temporary() bool { return true }

func TestWrapKeepsUnusualMethodSets(t *testing.T) {
	checkWrap(t, onlyTemporary{io.ErrNoProgress})

	// A LinkError has no Timeout method, but os.IsTimeout looks inside it.
	if !os.IsTimeout(classifier.WrapTransport("step", &os.LinkError{Op: "rename", Err: syscall.ETIMEDOUT})) {
		t.Error("os.IsTimeout no longer matches a rename that timed out")
	}
}

func TestWrapPassesNilAndEOF(t *testing.T) {
	for _, err := range []error{nil, io.EOF} {
		if got := classifier.WrapTransport("step", err); got != err {
			t.Errorf("WrapTransport(%v) = %v", err, got)
		}
	}
}
