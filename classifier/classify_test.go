package classifier_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/url"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/errclasslint/errclasslint/classifier"
	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

// forEachFailure runs test on the error of every real failure.
func forEachFailure(t *testing.T, test func(*testing.T, classifiertest.Failure, error)) {
	for _, f := range classifiertest.Failures() {
		t.Run(f.Name, func(t *testing.T) { test(t, f, f.Provoke(t)) })
	}
}

func wantClass(t *testing.T, err error, want string) {
	t.Helper()
	got := classifier.Classify(err)
	if got.String() != want {
		t.Errorf("got %q, want %q for %s", got, want, classifiertest.Chain(err))
	}
	if classifier.IsNetwork(err) != strings.HasPrefix(want, "network.") || classifier.IsLocal(err) != strings.HasPrefix(want, "local.") {
		t.Errorf("IsNetwork or IsLocal disagrees with %q", want)
	}
}

func TestClassifyRealFailures(t *testing.T) {
	forEachFailure(t, func(t *testing.T, f classifiertest.Failure, err error) {
		if f.NeedsWrap {
			if classifier.IsNetwork(err) {
				t.Errorf("%s is a network failure without a wrapper", classifiertest.Chain(err))
			}
			err = classifier.WrapTransport("step", err)
		}
		want := f.Class.String()
		wantClass(t, err, want)
		wantClass(t, fmt.Errorf("job: %w", err), want)
		wantClass(t, errors.Join(errors.New("job"), err), want)
		if f.Class.Origin != classifier.OriginOther && f.Class.Kind != classifier.KindDeadline {
			wantClass(t, classifier.WrapTransport("step", err), want)
		}
	})
}

func TestWrapperSettlesOnlyWhatIsOpen(t *testing.T) {
	for name, want := range map[string]string{
		"context/deadline":        "network.timeout",
		"file/short-read":         "network.unexpected-eof",
		"tls/offline-verify":      "network.tls-certificate",
		"parse/json":              "network.other",
		"parse/url":               "other.other",
		"http/unsupported-scheme": "other.other",
		"rpc/server-error":        "other.other",
		"smtp/rejected":           "other.other",
	} {
		t.Run(name, func(t *testing.T) {
			wantClass(t, classifier.WrapTransport("step", classifiertest.Provoke(t, name)), want)
		})
	}
}

func TestJoins(t *testing.T) {
	var (
		refused = classifiertest.Provoke(t, "dial/refused")
		missing = classifiertest.Provoke(t, "file/not-found")
		answer  = classifiertest.Provoke(t, "smtp/rejected")
		plain   = errors.New("plain")
	)
	wrapped := func(members ...error) error { return classifier.WrapTransport("step", errors.Join(members...)) }

	wantClass(t, errors.Join(refused, missing), "network.refused")
	wantClass(t, errors.Join(missing, refused), "local.not-found")
	wantClass(t, errors.Join(answer, errors.Join(plain, context.Canceled), refused), "canceled.canceled")
	wantClass(t, fmt.Errorf("%w: %w", plain, refused), "network.refused")
	wantClass(t, errors.Join(plain, io.EOF), "other.other")
	wantClass(t, wrapped(plain, missing), "local.not-found")
	wantClass(t, wrapped(plain, io.EOF), "network.unexpected-eof")
	wantClass(t, wrapped(plain, answer), "other.other")
	wantClass(t, wrapped(plain, plain), "network.other")
}

// io.Copy reports any reader's error as a *net.OpError when it writes to TCP.
func TestCopyFromFailingReader(t *testing.T) {
	_, err := io.Copy(classifiertest.Conn(t, classifiertest.Stall), iotest.ErrReader(errors.New("bad record")))
	wantClass(t, err, "other.other")
}

type opinionated struct {
	class classifier.Class
	cause error
}

func (e opinionated) Error() string                { return "opinionated" }
func (e opinionated) Unwrap() error                { return e.cause }
func (e opinionated) ErrorClass() classifier.Class { return e.class }

func TestErrorClass(t *testing.T) {
	refused := classifiertest.Provoke(t, "dial/refused")
	for want, class := range map[string]classifier.Class{
		"local.no-space":  {Origin: classifier.OriginLocal, Kind: classifier.KindNoSpace},
		"other.other":     {Origin: classifier.OriginOther},
		"network.other":   {Origin: classifier.OriginNetwork, Kind: classifiertest.Secret},
		"local.other":     {Origin: classifier.OriginLocal, Kind: classifier.KindDNS},
		"network.refused": {Origin: classifiertest.Secret, Kind: classifier.KindReset},
	} {
		wantClass(t, opinionated{class, refused}, want)
		wantClass(t, classifier.WrapTransport("step", opinionated{class, refused}), want)
	}
	wantClass(t, opinionated{cause: refused}, "network.refused")
}

type link struct{ next error }

func (*link) Error() string   { return "link" }
func (e *link) Unwrap() error { return e.next }

// A list cannot be compared or hashed.
type list []error

func (list) Error() string     { return "list" }
func (e list) Unwrap() []error { return e }

type embedder struct{ *fs.PathError }

func TestMalformedErrors(t *testing.T) {
	cycle := &link{}
	cycle.next = &link{cycle}
	fork := list{nil, nil}
	fork[0], fork[1] = fork, fork
	deep := fs.ErrNotExist
	for range 10_000 {
		deep = errors.Join(&link{deep})
	}

	for name, test := range map[string]struct {
		err  error
		want string
	}{
		"nil *PathError":       {(*fs.PathError)(nil), "other.other"},
		"nil *OpError":         {(*net.OpError)(nil), "other.other"},
		"nil *LinkError":       {(*os.LinkError)(nil), "other.other"},
		"nil *TransportError":  {(*classifier.TransportError)(nil), "other.other"},
		"nil inside":           {&url.Error{Op: "Get", Err: (*net.DNSError)(nil)}, "network.other"},
		"nil embedded":         {embedder{}, "other.other"},
		"nil member":           {list{nil, embedder{}, (*link)(nil), fs.ErrExist}, "local.exists"},
		"no cause":             {&link{}, "other.other"},
		"no members":           {list{}, "other.other"},
		"empty OpError":        {&net.OpError{}, "network.other"},
		"empty TransportError": {&classifier.TransportError{}, "network.other"},
		"cycle":                {cycle, "other.other"},
		"cycle beneath a file": {&fs.PathError{Err: cycle}, "local.other"},
		"cycle that forks":     {fork, "other.other"},
		"deep":                 {deep, "local.not-found"},
	} {
		t.Run(name, func(t *testing.T) {
			wantClass(t, test.err, test.want)
			wrapped := classifier.WrapTransport("step", test.err)
			if classifier.Summary(test.err) == "" || classifier.Summary(wrapped) == "" || wrapped.Error() == "" {
				t.Error("a summary or the wrapped error's text is empty")
			}
		})
	}
}

func TestNil(t *testing.T) {
	wantClass(t, nil, "")
	if got := classifier.Summary(nil); got != "" {
		t.Errorf("Summary(nil) = %q", got)
	}
}
