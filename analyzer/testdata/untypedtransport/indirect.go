package untypedtransport

import (
	"bufio"
	"context"
	"log"
	"net"
	"net/http"
	"sync"

	"example.com/fixtures/untypedtransport/backoff"
)

func dropped(c net.Conn) error { _, err := c.Write(nil); return err }

func DropsResult(c net.Conn) { defer dropped(c); go dropped(c); _ = dropped(c) }

// Logging is not among the things that excuse a function.
func onlyLogged(c net.Conn) error { _, err := c.Write(nil); return err } // want

func LogsResult(c net.Conn) {
	if err := onlyLogged(c); err != nil {
		log.Print(err)
	}
}

func WrapsImportedRetry(c net.Conn) error {
	return wrapOnce(backoff.Retry(func() error { _, err := c.Write(nil); return err }))
}

func WrapsImportedMethod(c net.Conn, p *backoff.Policy) error {
	return wrapOnce(p.Run(func(int) error { _, err := c.Write(nil); return err }))
}

func ReturnsImportedRetry(c net.Conn) error {
	return backoff.Retry(func() error { _, err := c.Write(nil); return err }) // want
}

func RetryWrapsItself(c net.Conn) error {
	return backoff.Typed(func() error { _, err := c.Write(nil); return err })
}

func WrapsEachStep(c net.Conn) error {
	for _, step := range []func() error{
		func() error { _, err := c.Write(nil); return err },
		func() error { _, err := c.Read(nil); return err },
	} {
		if err := step(); err != nil {
			return &Error{err}
		}
	}
	return nil
}

func WrapsChosenClosure(c net.Conn, write bool) error {
	step := func() error { _, err := c.Read(nil); return err }
	if write {
		step = func() error { _, err := c.Write(nil); return err }
	}
	return wrapOnce(step())
}

func WrapsRecursiveClosure(c net.Conn) error {
	var send func(int) error
	send = func(tries int) error {
		_, err := c.Write(nil)
		if err != nil && tries > 0 {
			return send(tries - 1)
		}
		return err
	}
	return wrapOnce(send(3))
}

func WrapsOnceValue(c net.Conn) error {
	send := sync.OnceValue(func() error { _, err := c.Write(nil); return err })
	return wrapOnce(send())
}

func greet(c net.Conn) error { _, err := c.Write(nil); return err }

func withConn(c net.Conn, use func(net.Conn) error) error { defer c.Close(); return wrapOnce(use(c)) }

func HandsFunctionToWrapper(c net.Conn) error { return withConn(c, greet) }

func stepFor(c net.Conn) func() error { return func() error { _, err := c.Write(nil); return err } }

func WrapsMadeClosure(c net.Conn) error { return wrapOnce(stepFor(c)()) }

type backend interface{ flush() error }

type socketBackend struct{ conn net.Conn }

func (b socketBackend) flush() error { _, err := b.conn.Write(nil); return err }

type Queue struct{ backend backend }

func NewQueue(c net.Conn) *Queue { return &Queue{socketBackend{c}} }

// An unexported method of an interface can be called only here.
func (q *Queue) WrapsInterfaceCall() error { return wrapOnce(q.backend.flush()) }

type Sticky struct {
	conn net.Conn
	err  error
}

func (s *Sticky) Put(p []byte) {
	if s.err == nil {
		_, s.err = s.conn.Write(p)
	}
}

func (s *Sticky) WrapsField() error { return wrapOnce(s.err) }

func (s *Sticky) StoresWrapped(p []byte) error {
	_, err := s.conn.Write(p)
	s.err = wrapOnce(err)
	return s.err
}

type Latched struct {
	conn net.Conn
	err  error
}

func (l *Latched) WrapsInPlace(p []byte) error {
	if _, l.err = l.conn.Write(p); l.err != nil {
		l.err = &Error{l.err}
	}
	return l.err
}

var wrapVariable = func(err error) error { return wrapOnce(err) }

func WrapsThroughVariable(c net.Conn) error { _, err := c.Write(nil); return wrapVariable(err) }

type lazyError struct{ causes []error }

func (e *lazyError) Error() string { return "failed" }

func (e *lazyError) last() error { return e.causes[len(e.causes)-1] }

func (e *lazyError) Unwrap() error { return e.last() }

func WrapperWithComputedUnwrap(c net.Conn) error {
	if _, err := c.Write(nil); err != nil {
		return &lazyError{[]error{err}}
	}
	return nil
}

func ConnectDatagram(addr *net.UDPAddr) (net.PacketConn, error) { return net.DialUDP("udp", nil, addr) }

func ConnectBuffered(addr string) (net.Conn, *bufio.Reader, error) {
	c, err := net.Dial("tcp", addr)
	return c, bufio.NewReader(c), err
}

func ConnectByName(ctx context.Context, host string) (net.Conn, error) {
	addr, err := firstAddress(ctx, host)
	if err != nil {
		return nil, err
	}
	return net.Dial("tcp", addr)
}

// Its only caller is a dial function.
func firstAddress(ctx context.Context, host string) (string, error) {
	addrs, err := net.DefaultResolver.LookupHost(ctx, host)
	if err != nil {
		return "", err
	}
	return addrs[0], nil
}

func DecoratorWithRetry(next Doer) func(*http.Request) (*http.Response, error) {
	return func(req *http.Request) (resp *http.Response, err error) {
		err = backoff.Retry(func() (err error) { resp, err = next.Do(req); return err })
		return resp, err
	}
}
