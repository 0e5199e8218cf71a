package classifiertest

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// A scene is a test whose cleanups run when one failure has been provoked, so
// that a test can provoke thousands without running out of descriptors.
type scene struct {
	testing.TB
	cleanups []func()
}

func (s *scene) Cleanup(f func()) { s.cleanups = append(s.cleanups, f) }

func (s *scene) strike() {
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
}

// brief is the length of a timeout that is meant to fire. No failure depends
// on anything finishing within it.
const brief = 10 * time.Millisecond

// setUp ends the test on an error that is not the one being provoked.
func setUp(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("classifiertest: setting up: %v", err)
	}
}

func closeLater(t testing.TB, c io.Closer) { t.Cleanup(func() { c.Close() }) }

// errOf returns the error of a call, and releases its result if it succeeded.
func errOf[T any](result T, err error) error {
	if c, ok := any(result).(io.Closer); ok && err == nil {
		c.Close()
	}
	return err
}

func readByte(r io.Reader) error { return errOf(r.Read(make([]byte, 1))) }

// flood writes until that fails, or well past any socket's buffer.
func flood(w io.Writer) error {
	block := make([]byte, 64<<10)
	for range 4096 {
		if _, err := w.Write(block); err != nil {
			return err
		}
	}
	return nil
}

func canceledContext() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

func expiredContext(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), 0)
	t.Cleanup(cancel)
	return ctx
}

// contextEndingWith returns a context that ends with err when end is called.
// A deadline on cue cannot fire too early on a busy machine, as a timer can.
func contextEndingWith(t testing.TB, err error) (ctx context.Context, end func()) {
	done, cancel := context.WithCancel(context.Background())
	t.Cleanup(cancel)
	return cuedContext{context.Background(), done.Done(), err}, cancel
}

type cuedContext struct {
	context.Context
	done <-chan struct{}
	err  error
}

func (c cuedContext) Done() <-chan struct{} { return c.done }

func (c cuedContext) Err() error {
	select {
	case <-c.done:
		return c.err
	default:
		return nil
	}
}

// newPath returns a path at which nothing exists yet. It is shorter than those
// of t.TempDir, which can be too long for a Unix socket.
func newPath(t testing.TB) string {
	dir, err := os.MkdirTemp("", "") //nolint:usetesting // see above
	setUp(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return filepath.Join(dir, Secret)
}

func newFile(t testing.TB) string {
	path := newPath(t)
	setUp(t, os.WriteFile(path, []byte(Secret), 0o600))
	return path
}

func newDir(t testing.TB) string {
	path := newPath(t)
	setUp(t, os.Mkdir(path, 0o700))
	return path
}

func open(t testing.TB, path string, flag int) *os.File {
	f, err := os.OpenFile(path, flag, 0o600)
	setUp(t, err)
	closeLater(t, f)
	return f
}

func pipe(t testing.TB) (r, w *os.File) {
	r, w, err := os.Pipe()
	setUp(t, err)
	closeLater(t, r)
	closeLater(t, w)
	return r, w
}
