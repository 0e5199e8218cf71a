package untypedtransport

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log"
	"net"

	"golang.org/x/sync/errgroup"
)

func alwaysWrapped(c net.Conn) error { _, err := c.Write(nil); return err }

func passesOn(c net.Conn) error { return fmt.Errorf("step: %w", alwaysWrapped(c)) }

func WrapsTwoCallsUp(c net.Conn) error { return wrapOnce(passesOn(c)) }

func comparedWithNil(c net.Conn) error { _, err := c.Write(nil); return err }

func Alive(c net.Conn) bool { return comparedWithNil(c) == nil }

func onceBare(c net.Conn) error { _, err := c.Write(nil); return err } // want

func WrapsIt(c net.Conn) error { return wrapOnce(onceBare(c)) }

func ReturnsIt(c net.Conn) error { return onceBare(c) }

func recursive(c net.Conn, tries int) error {
	_, err := c.Write(nil)
	if err != nil && tries > 0 {
		return recursive(c, tries-1)
	}
	return err
}

func WrapsRecursive(c net.Conn) error { return wrapOnce(recursive(c, 3)) }

func wrappedOnExit(c net.Conn) error { _, err := c.Write(nil); return err }

func WrapsInDefer(c net.Conn) (err error) { defer mark(&err); return wrappedOnExit(c) }

func loggedAndWrapped(c net.Conn) error { _, err := c.Write(nil); return err }

func LogsAndWraps(c net.Conn) error {
	if err := loggedAndWrapped(c); err != nil {
		log.Print(err)
		return &Error{err}
	}
	return nil
}

func classified(c net.Conn) error { _, err := c.Write(nil); return err } // want

func Classifies(c net.Conn) bool { return errors.As(classified(c), new(*Error)) }

func handedOut(c net.Conn) error { _, err := c.Write(nil); return err } // want

func HandsOut() func(net.Conn) error { return handedOut }

func ReturnsClosure(c net.Conn) func() error {
	return func() error { _, err := c.Write(nil); return err } // want
}

func WrapsClosure(c net.Conn) error {
	send := func() error { _, err := c.Write(nil); return err }
	return wrapOnce(send())
}

func retry[T any](work func() (T, error)) (value T, err error) {
	for range 3 {
		if value, err = work(); err == nil {
			break
		}
	}
	return
}

func WrapsGenericRetry(c net.Conn) (int, error) {
	return checked(retry(func() (int, error) { return c.Write(nil) }))
}

func ReturnsGenericRetry(c net.Conn) (int, error) {
	return retry(func() (int, error) { return c.Write(nil) }) // want
}

func WrapsGroup(c net.Conn) error {
	var g errgroup.Group
	g.Go(func() error { _, err := c.Write(nil); return err })
	return wrapOnce(g.Wait())
}

func ReturnsGroup(c net.Conn) error {
	var g errgroup.Group
	g.Go(func() error { _, err := c.Write(nil); return err }) // want
	return g.Wait()
}

func WrapsChannel(c net.Conn) error {
	done := make(chan error, 1)
	go func() { _, err := c.Write(nil); done <- err }()
	return wrapOnce(<-done)
}

func ReturnsFromSelect(ctx context.Context, c net.Conn) error {
	done := make(chan error, 1)
	go func() { _, err := c.Write(nil); done <- err }() // want
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func ReturnsFromStructChannel(c net.Conn) (int, error) {
	type result struct {
		n   int
		err error
	}
	done := make(chan result, 1)
	go func() { n, err := c.Write(nil); done <- result{n, err} }() // want
	r := <-done
	return r.n, r.err
}

func ReturnsJoinedSlice(conns []net.Conn) error {
	var all []error
	for _, c := range conns {
		if _, err := c.Write(nil); err != nil { // want
			all = append(all, err)
		}
	}
	return errors.Join(all...)
}

func WrapsJoinedSlice(conns []net.Conn) error {
	var all []error
	for _, c := range conns {
		if _, err := c.Write(nil); err != nil {
			all = append(all, &Error{err})
		}
	}
	return errors.Join(all...)
}

func ReturnsFromRangeOverFunc(conns iter.Seq[net.Conn]) error {
	for c := range conns {
		if _, err := c.Write(nil); err != nil { // want
			return err
		}
	}
	return nil
}

func WrapsInRangeOverFunc(conns iter.Seq[net.Conn]) error {
	for c := range conns {
		if _, err := c.Write(nil); err != nil {
			return &Error{err}
		}
	}
	return nil
}

var Send = func(c net.Conn) error { _, err := c.Write(nil); return err } // want

// The exported function owes the wrapper, and has the only finding.
func CallsExported(c net.Conn) error { return PercentW(c) }

type sender struct{ conn net.Conn }

func (s sender) send() error { _, err := s.conn.Write(nil); return err }

func WrapsMethodValue(c net.Conn) error { send := sender{c}.send; return wrapOnce(send()) }
