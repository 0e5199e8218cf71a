package oswithoutnet

import (
	"errors"
	"log"
	"net"
	"os"
)

// One type or helper carries network failures for some callers and file errors for others.

type report struct{ err error }

func probe(addr string) *report { return &report{dial(addr)} }

func scrub(path string) *report { return &report{os.Remove(path)} }

func Probe(addr string) bool { return probe(addr).err == nil }

func SharedResultType(path string) string {
	if system(scrub(path).err) {
		return "disk"
	}
	return "other"
}

type future[T any] struct {
	value T
	err   error
}

func start[T any](work func() (T, error)) <-chan future[T] {
	done := make(chan future[T], 1)
	go func() { value, err := work(); done <- future[T]{value, err} }()
	return done
}

func StartDial(addr string) bool {
	return (<-start(func() (net.Conn, error) { return net.Dial("tcp", addr) })).err == nil
}

func SharedGenericFuture(path string) string {
	if system((<-start(func() (*os.File, error) { return os.Open(path) })).err) {
		return "disk"
	}
	return "other"
}

func background(work func() error) <-chan error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	return done
}

func BackgroundDial(addr string) string {
	if system(<-background(func() error { return dial(addr) })) { // want
		return "disk"
	}
	return "other"
}

func SharedChannelHelper(path string) string {
	if system(<-background(func() error { return os.Remove(path) })) {
		return "disk"
	}
	return "other"
}

type collector struct{ errs []error }

func (c *collector) add(err error) {
	if err != nil {
		c.errs = append(c.errs, err)
	}
}

func (c *collector) err() error { return errors.Join(c.errs...) }

func CollectDials(addr string) error { var c collector; c.add(dial(addr)); return c.err() }

func SharedCollector(path string) string {
	var c collector
	c.add(os.Remove(path))
	if system(c.err()) {
		return "disk"
	}
	return "other"
}

type firstError struct{ err error }

func (f *firstError) keep(err error) {
	if f.err == nil {
		f.err = err
	}
}

func KeepDial(addr string) error { f := new(firstError); f.keep(dial(addr)); return f.err }

func SharedKeeper(path string) string {
	f := new(firstError)
	f.keep(os.Remove(path))
	if system(f.err) {
		return "disk"
	}
	return "other"
}

func SharedWrapperType(path string) string {
	err := os.Remove(path)
	if err == nil {
		return "ok"
	}
	wrapped := &stageError{stageSave, err}
	if system(wrapped.Unwrap()) {
		return "disk"
	}
	return "other"
}

// The caller is unknown, so nothing says that this wrapper holds a network failure.
func WrapperFromUnknownCaller(err error) string {
	if e, ok := errors.AsType[*stageError](err); ok && e.stage == stageSave && system(e.err) {
		return "disk"
	}
	return "other"
}

type worker struct{ last error }

func (w *worker) Poll(addr string) { w.last = dial(addr) }

func (w *worker) FieldJustOverwritten(path string) string {
	w.last = os.Remove(path)
	if system(w.last) {
		return "disk"
	}
	return "other"
}

func (w *worker) FieldSetElsewhere() string {
	if system(w.last) { // want
		return "disk"
	}
	return "other"
}

var lastDial error

func Remember(addr string) { lastDial = dial(addr) }

func PackageVariable() string {
	if system(lastDial) { // want
		return "disk"
	}
	return "other"
}

type pool struct{ failures chan error }

func (p *pool) Run(addr string) { p.failures <- dial(addr) }

func (p *pool) ChannelInField() string {
	if system(<-p.failures) { // want
		return "disk"
	}
	return "other"
}

func dialThrough(addr string, err *error) { *err = dial(addr) }

func OutParameter(addr string) string {
	var err error
	dialThrough(addr, &err)
	if system(err) { // want
		return "disk"
	}
	return "other"
}

func onFailure(addr string, handle func(error)) {
	if err := dial(addr); err != nil {
		handle(err)
	}
}

func Callback(addr string) {
	onFailure(addr, func(err error) {
		if system(err) { // want
			log.Print("disk")
		}
	})
}
