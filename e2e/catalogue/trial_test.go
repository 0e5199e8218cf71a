//go:build linux

package catalogue

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"sync/atomic"
	"testing"
	"time"
)

// A probe makes one call fail in every way that it knows.
type probe func(*trial)

// A trial is one run of a probe.
type trial struct {
	*testing.T
	// patience is the length of a timeout. If one fires too early on a busy
	// machine, the failure is still real, and the next trial waits longer.
	patience time.Duration
	errs     []error
}

// saw records a call's error, if it failed.
func (t *trial) saw(err error) {
	if err != nil {
		t.errs = append(t.errs, err)
	}
}

func (t *trial) setUp(err error) {
	t.Helper()
	if err != nil {
		t.Fatal("setting up:", err)
	}
}

func (t *trial) closeLater(c io.Closer) { t.Cleanup(func() { c.Close() }) }

func (t *trial) soon() time.Time { return time.Now().Add(t.patience) }

// contexts returns one context that is canceled, and one that has expired.
func (t *trial) contexts() []context.Context {
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	return []context.Context{canceled, t.within(0)}
}

func (t *trial) within(timeout time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), timeout)
	t.Cleanup(cancel)
	return ctx
}

// errOf returns the error of a call, and releases its result if it succeeded.
func errOf[T any](result T, err error) error {
	if err == nil {
		switch result := any(result).(type) {
		case io.Closer:
			result.Close()
		case *http.Response:
			result.Body.Close()
		}
	}
	return err
}

// nameServer gets every query of the process, so that none leaves loopback.
var nameServer atomic.Pointer[net.Resolver]

func TestMain(m *testing.M) {
	net.DefaultResolver = &net.Resolver{PreferGo: true, Dial: func(ctx context.Context, network, addr string) (net.Conn, error) {
		if server := nameServer.Load(); server != nil {
			return server.Dial(ctx, network, addr)
		}
		return nil, errors.New("no name server is set up")
	}}
	m.Run()
}
