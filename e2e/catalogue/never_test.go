//go:build linux

package catalogue

import (
	"context"
	"crypto/x509"
	"io/fs"
	"net"
	"net/url"
	"os"
	"reflect"
	"syscall"
	"testing"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/failure/failuretest"
)

func forType[T any](form failure.Form) failure.Test {
	return failure.Test{Form: form, Type: failuretest.TypeOf(reflect.TypeFor[T]())}
}

func forValue(form failure.Form, err error) failure.Test {
	return failure.Test{Form: form, Target: failuretest.Target(err)}
}

// Wildcards make the linter quieter. They must not hide the faults that people really write.
func TestWildcardsAreNarrow(t *testing.T) {
	call := func(name string) failure.Origin {
		origin, _ := failure.Call(name)
		return origin
	}
	type tests = []failure.Test
	do, dial := call("net/http.Client.Do"), call("net.Dialer.DialContext")
	inOpError, inURLError := forType[*net.OpError](failure.As), forType[*url.Error](failure.As)
	bareErrno := tests{
		forType[syscall.Errno](failure.Assert), forValue(failure.Equal, syscall.ECONNRESET),
		forValue(failure.Equal, syscall.ECONNREFUSED), forValue(failure.Equal, syscall.EPIPE),
	}
	for name, c := range map[string]struct {
		origin failure.Origin
		within *failure.Test // if set, the tests are on the field Err of what this finds
		tests  tests
	}{
		"Do": {origin: do, tests: tests{forType[*net.OpError](failure.Assert), forType[*net.DNSError](failure.Assert)}},
		"Do, url.Error.Err": {do, &inURLError, tests{forType[x509.UnknownAuthorityError](failure.Assert),
			forType[x509.HostnameError](failure.Assert), forType[x509.CertificateInvalidError](failure.Assert),
			forType[*net.DNSError](failure.Assert), forType[syscall.Errno](failure.Assert)}},
		"system call": {origin: failure.FromLibrary(failure.SystemCall), tests: tests{
			forType[*os.SyscallError](failure.As), forValue(failure.Equal, fs.ErrPermission)}},
		"Do, OpError.Err":         {do, &inOpError, bareErrno},
		"dial, OpError.Err":       {dial, &inOpError, bareErrno},
		"listen, OpError.Err":     {call("net.Listen"), &inOpError, tests{forValue(failure.Equal, syscall.EADDRINUSE)}},
		"TCP read, OpError.Err":   {failure.Reading(failure.SocketStream), &inOpError, bareErrno},
		"TCP write, OpError.Err":  {failure.Writing(failure.SocketStream), &inOpError, bareErrno},
		"Conn read, OpError.Err":  {failure.Reading(failure.ConnStream), &inOpError, bareErrno},
		"Conn write, OpError.Err": {failure.Writing(failure.ConnStream), &inOpError, bareErrno},
		"Conn read": {origin: failure.Reading(failure.ConnStream), tests: tests{forValue(failure.Equal, os.ErrDeadlineExceeded),
			forValue(failure.Is, context.DeadlineExceeded), forValue(failure.Is, os.ErrClosed)}},
		"Accept":    {origin: call("net.Listener.Accept"), tests: tests{forValue(failure.Equal, net.ErrClosed)}},
		"dial":      {origin: dial, tests: tests{inURLError}},
		"RoundTrip": {origin: call("net/http.RoundTripper.RoundTrip"), tests: tests{inURLError}},
		"Rename":    {origin: call("os.Rename"), tests: tests{forType[*fs.PathError](failure.As)}},
		"Open":      {origin: call("os.Open"), tests: tests{forValue(failure.Equal, fs.ErrNotExist)}},
	} {
		t.Run(name, func(t *testing.T) {
			if c.origin.Open || c.origin.Failures.Empty() {
				t.Fatal("the origin is open or empty")
			}
			for f := range c.origin.Failures.All() {
				link := f.Chain
				if c.within != nil {
					answer, found := c.within.Apply(link)
					if answer == failure.No {
						continue
					}
					if found == nil {
						t.Fatalf("%s hides what errors.As finds", f.Name)
					}
					link = found.Next
				}
				for _, test := range c.tests {
					if answer, _ := test.Apply(link); answer != failure.No {
						t.Errorf("%s may pass the test for %s", f.Name, test.Subject())
					}
				}
			}
		})
	}
}
