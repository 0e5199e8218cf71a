package shadowedarm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"runtime"
	"sync"
	"syscall"
	"time"

	pkgerrors "github.com/pkg/errors"
)

func dnsFailure(err error) bool { return errors.As(err, new(*net.DNSError)) }

func describe(err error) string {
	if dnsFailure(err) {
		return "dns"
	}
	return "other"
}

// The helper's arm is dead on this way in, but the other caller selects it.
func HelperAfterNetError(err error) string {
	if errors.As(err, new(net.Error)) {
		return "network"
	}
	return describe(err)
}

func HelperAlone(err error) string { return describe(err) }

func FirstAttemptOnly(work func() error) string {
	for attempt := range 3 {
		err := work()
		if attempt == 0 && errors.As(err, new(net.Error)) {
			continue
		}
		if errors.As(err, new(*net.OpError)) {
			return "socket"
		}
	}
	return "other"
}

func OtherCase(err error, brief bool) string {
	if brief {
		if errors.As(err, new(net.Error)) {
			return "network"
		}
	} else if errors.As(err, new(*net.OpError)) {
		return "socket"
	}
	return "other"
}

func TwoOperations(err error) string {
	var op *net.OpError
	if errors.As(err, &op) && op.Op == "dial" {
		return "dial"
	}
	if errors.As(err, &op) && op.Op == "read" {
		return "read"
	}
	return "other"
}

func TimeoutThenTemporary(err error) string {
	if n, ok := err.(net.Error); ok && n.Timeout() {
		return "timeout"
	}
	if n, ok := err.(net.Error); ok && n.Temporary() {
		return "temporary"
	}
	return "other"
}

func TwoErrnos(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) && errno == syscall.EPIPE {
		return "pipe"
	}
	if errors.Is(err, syscall.ECONNRESET) {
		return "reset"
	}
	return "other"
}

// errors.As finds the first errno of a join, and errors.Is any of them.
func FirstErrnoOnly(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) && errno == syscall.EPIPE {
		return "pipe"
	}
	if errors.Is(err, syscall.EPIPE) {
		return "one of several"
	}
	return "other"
}

func WrappedBetween(err error) string {
	if errors.Is(err, context.Canceled) {
		return "canceled"
	}
	err = errors.Join(err, context.Cause(context.Background()))
	if errors.Is(err, context.Canceled) {
		return "cause"
	}
	return "other"
}

func UnwrappedBetween(err error) string {
	if _, ok := err.(net.Error); ok {
		return "network"
	}
	if _, ok := errors.Unwrap(err).(*net.OpError); ok {
		return "socket"
	}
	return "other"
}

func CauseBetween(err error) string {
	if errors.Is(err, context.Canceled) {
		return "canceled"
	}
	if pkgerrors.Cause(err) == context.Canceled {
		return "behind Cause"
	}
	return "other"
}

type hidden struct{ cause error }

func (h *hidden) Error() string { return "hidden" }

func FieldWithoutUnwrap(err error) string {
	if errors.As(err, new(net.Error)) {
		return "network"
	}
	if h, ok := errors.AsType[*hidden](err); ok && errors.As(h.cause, new(*net.OpError)) {
		return "socket"
	}
	return "other"
}

func AskedAgain(ctx context.Context) string {
	if ctx.Err() == context.Canceled {
		return "before"
	}
	time.Sleep(time.Second)
	if ctx.Err() == context.Canceled {
		return "after"
	}
	return "running"
}

func ChangedByClosure(err error, work func() error) string {
	again := func() { err = work() }
	if errors.As(err, new(net.Error)) {
		return "network"
	}
	again()
	if errors.As(err, new(*net.OpError)) {
		return "socket"
	}
	return "other"
}

func ChangedThroughPointer(err *error, amend func(*error)) string {
	if errors.As(*err, new(net.Error)) {
		return "network"
	}
	amend(err)
	if errors.As(*err, new(*net.OpError)) {
		return "socket"
	}
	return "other"
}

type poller struct {
	mu      sync.Mutex
	changed sync.Cond
	err     error
}

func (p *poller) ChangedWhileWaiting() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.err == io.EOF {
		return "ended before"
	}
	p.changed.Wait()
	if p.err == io.EOF {
		return "ended meanwhile"
	}
	return "open"
}

func (p *poller) fill(r io.Reader) { _, p.err = r.Read(nil) }

func (p *poller) ChangedByMethod(r io.Reader) string {
	if p.err == io.EOF {
		return "ended before"
	}
	p.fill(r)
	if p.err == io.EOF {
		return "ended now"
	}
	return "open"
}

func TwoElements(errs []error) string {
	if errors.As(errs[0], new(net.Error)) {
		return "network"
	}
	if errors.As(errs[1], new(*net.OpError)) {
		return "socket"
	}
	return "other"
}

func TwoReceivers(a, b *poller) string {
	if a.err == io.EOF {
		return "first"
	}
	if b.err == io.EOF {
		return "second"
	}
	return "neither"
}

func TwoReceives(errs <-chan error) string {
	if <-errs == io.EOF {
		return "first"
	}
	if <-errs == io.EOF {
		return "second"
	}
	return "neither"
}

// The first arm is dead on Windows alone.
func PlatformBranch(err error) string {
	if runtime.GOOS != "windows" && errors.As(err, new(syscall.Errno)) {
		return "errno"
	}
	if errors.Is(err, syscall.EPIPE) {
		return "pipe"
	}
	return "other"
}

func RedundantGuard(err error) error {
	if errors.Is(err, context.Canceled) {
		return nil
	}
	if err != nil && !errors.Is(err, context.Canceled) {
		return fmt.Errorf("run: %w", err)
	}
	return nil
}

func SameOutcomeLogged(err error) {
	if errors.As(err, new(net.Error)) {
		log.Printf("retrying: %v", err)
		return
	}
	if errors.As(err, new(*net.OpError)) {
		log.Printf("retrying: %v", err)
		return
	}
	log.Fatal(err)
}

func SameOutcomeContinued(work func() error) error {
	for {
		err := work()
		if errors.As(err, new(net.Error)) {
			continue
		}
		if errors.Is(err, syscall.ECONNRESET) {
			continue
		}
		return err
	}
}

func SameOutcomeByErrno(err error) bool {
	if errors.As(err, new(net.Error)) {
		return true
	}
	var errno syscall.Errno
	if errors.As(err, &errno) {
		switch errno {
		case syscall.ECONNRESET, syscall.EPIPE:
			return true
		}
	}
	return false
}
