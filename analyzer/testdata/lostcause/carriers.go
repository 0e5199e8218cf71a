package lostcause

import (
	"net"
	"sync/atomic"
)

// These types are errors without Unwrap, but only carry the cause to a place that takes it out again.

type stop struct{ error }

func retry(work func() error) (err error) {
	for range 3 {
		err = work()
		if final, ok := err.(stop); ok {
			return final.error
		}
	}
	return err
}

func StopsRetrying(addr string) error {
	return retry(func() error {
		if err := dial(addr); err != nil {
			return stop{err}
		}
		return nil
	})
}

type sized struct {
	n int
	error
}

func OverChannel(c net.Conn) (int, error) {
	done := make(chan sized, 1)
	go func() { n, err := c.Write(nil); done <- sized{n, err} }()
	r := <-done
	return r.n, r.error
}

type boxed struct{ error }

type Health struct{ last atomic.Value }

func (h *Health) InAtomicValue(addr string) { h.last.Store(boxed{dial(addr)}) }

func (h *Health) Err() error { box, _ := h.last.Load().(boxed); return box.error }

type bailout struct{ error }

func ThroughPanic(addr string) (err error) {
	defer func() {
		if b, ok := recover().(bailout); ok {
			err = b.error
		}
	}()
	if err := dial(addr); err != nil {
		panic(bailout{err})
	}
	return nil
}

// Its Error method gives an error, so it is not one.
type Future struct{ err error }

func (f *Future) Error() error { return f.err }

func InFuture(addr string) *Future { return &Future{dial(addr)} }
