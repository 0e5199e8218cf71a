// Package classifiertest provokes real failures for tests, as package
// httptest provides real servers.
//
// [Error] and [Provoke] return an error that the standard library really
// produced, and [Failures] lists them all. To make your own code meet a
// failure, hand it a [Server], [Client], [Conn] or [FailFirst] handler that
// fails as a [Fault] says, or a failing [Resolver].
//
// Traffic stays on loopback, and no name reaches a real resolver. Everything
// is safe in parallel tests, and a failure that cannot be set up ends the test.
package classifiertest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/classifier"
)

// Secret is part of the URLs, host names, paths and peers' replies behind the
// [Failures]. Search a log for it to find out whether those leak.
const Secret = "hunter2"

// A Failure is one way to make a real call fail.
type Failure struct {
	// Name is stable, and has the form "http/refused".
	Name string
	// Class is what really went wrong.
	Class classifier.Class
	// NeedsWrap reports that the error alone does not show its Class:
	// it does once it has been through [classifier.WrapTransport].
	NeedsWrap bool

	provoke func(testing.TB) error
}

// Provoke causes the failure, and returns its error exactly as the failing
// call did. The sockets and files involved are gone when it returns.
func (f Failure) Provoke(t testing.TB) error {
	t.Helper()
	if f.provoke == nil {
		t.Fatalf("classifiertest: failure %q is not one of Failures()", f.Name)
	}
	s := &scene{TB: t}
	defer s.strike()
	err := f.provoke(s)
	if err == nil {
		t.Fatalf("classifiertest: %s did not fail", f.Name)
	}
	return err
}

// all lists the plainest failure of each class before its rarer ones.
func all() []Failure {
	return slices.Concat(socketFailures, httpFailures, http2Failures, dnsFailures, tlsFailures,
		fileFailures, systemFailures, otherFailures)
}

// Failures returns every failure that this system can provoke, sorted by name.
// Linux has the most.
func Failures() []Failure {
	return slices.SortedFunc(slices.Values(all()), func(a, b Failure) int {
		return cmp.Compare(a.Name, b.Name)
	})
}

// Provoke causes the member of [Failures] with the given name.
func Provoke(t testing.TB, name string) error {
	t.Helper()
	for _, f := range all() {
		if f.Name == name {
			return f.Provoke(t)
		}
	}
	t.Fatalf("classifiertest: no failure %q on this system; see Failures()", name)
	return nil
}

// Error returns a real error of the given origin and kind, which needs no
// wrapping. It skips the test if this system cannot provoke one.
func Error(t testing.TB, origin classifier.Origin, kind classifier.Kind) error {
	t.Helper()
	class := classifier.Class{Origin: origin, Kind: kind}
	if !slices.Contains(classifier.Classes(), class) {
		t.Fatalf("classifiertest: %q is not a class", class)
	}
	for _, f := range all() {
		if f.Class == class && !f.NeedsWrap {
			return f.Provoke(t)
		}
	}
	t.Skipf("classifiertest: this system cannot provoke %s", class)
	return nil
}

// Chain returns the dynamic types in err, outermost first, for test messages:
//
//	*url.Error > *net.OpError > *os.SyscallError > syscall.Errno
//
// The members of a join are in brackets. After 100 links it prints "...".
func Chain(err error) string {
	budget := 100
	return chain(err, &budget)
}

func chain(err error, budget *int) (types string) {
	if *budget--; *budget < 0 {
		return "..."
	}
	types = fmt.Sprintf("%T", err)
	defer func() { _ = recover() }() // Unwrap on a nil pointer ends the chain

	if join, ok := err.(interface{ Unwrap() []error }); ok {
		var members []string
		for _, member := range join.Unwrap() {
			members = append(members, chain(member, budget))
		}
		return types + "[" + strings.Join(members, "; ") + "]"
	}
	if next := errors.Unwrap(err); next != nil {
		return types + " > " + chain(next, budget)
	}
	return types
}

func network(name string, kind classifier.Kind, provoke func(testing.TB) error) Failure {
	return Failure{Name: name, Class: classifier.Class{Origin: classifier.OriginNetwork, Kind: kind}, provoke: provoke}
}

// unmarked is a network failure whose chain does not say so.
func unmarked(name string, kind classifier.Kind, provoke func(testing.TB) error) Failure {
	f := network(name, kind, provoke)
	f.NeedsWrap = true
	return f
}

func local(name string, kind classifier.Kind, provoke func(testing.TB) error) Failure {
	return Failure{Name: name, Class: classifier.Class{Origin: classifier.OriginLocal, Kind: kind}, provoke: provoke}
}

func canceled(name string, kind classifier.Kind, provoke func(testing.TB) error) Failure {
	return Failure{Name: name, Class: classifier.Class{Origin: classifier.OriginCanceled, Kind: kind}, provoke: provoke}
}

func other(name string, provoke func(testing.TB) error) Failure {
	return Failure{Name: name, Class: classifier.Class{Origin: classifier.OriginOther, Kind: classifier.KindOther}, provoke: provoke}
}
