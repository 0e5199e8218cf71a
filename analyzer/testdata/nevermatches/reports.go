package nevermatches

import (
	"bufio"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

func loadSealed(path string) error {
	if err := stat(path); err != nil {
		return &sealed{err}
	}
	return nil
}

func BehindSealed(path string) bool { return errors.Is(loadSealed(path), fs.ErrNotExist) } // want

func loadFlattened(path string) error {
	if err := stat(path); err != nil {
		return fmt.Errorf("load: %v", err)
	}
	return nil
}

func BehindText(path string) bool { return errors.Is(loadFlattened(path), fs.ErrNotExist) } // want

func TextStillReadable(path string) bool {
	err := loadFlattened(path)
	return err != nil && strings.Contains(err.Error(), "no such file")
}

func RetryOnTimeout(target string) (err error) {
	for range 3 {
		if _, err = http.Get(target); err != context.DeadlineExceeded { // want
			break
		}
	}
	return err
}

func AcceptLoop(l net.Listener) error {
	for {
		c, err := l.Accept()
		if err == net.ErrClosed { // want
			return nil
		}
		if n, ok := err.(net.Error); ok && n.Timeout() {
			continue
		}
		if err != nil {
			return err
		}
		c.Close()
	}
}

func ReadLoop(c net.Conn) error {
	for {
		switch _, err := c.Read(nil); err {
		case nil:
		case io.EOF:
			return nil
		case os.ErrDeadlineExceeded: // want
			log.Print("idle")
		default:
			return err
		}
	}
}

func HandlerLabels(c *http.Client, req *http.Request) int {
	_, err := c.Do(req)
	switch {
	case err == nil:
		return 200
	case err == context.Canceled: // want
		return 499
	case errors.Is(err, context.DeadlineExceeded):
		return 504
	}
	return 502
}

func TimeoutOfWrapped(c net.Conn) bool {
	t, ok := fmt.Errorf("frame: %w", read(c)).(interface{ Timeout() bool }) // want
	return ok && t.Timeout()
}

func UnwrappedTooLittle(target string) bool {
	_, err := http.Get(target)
	return errors.Unwrap(err) == syscall.ECONNREFUSED // want
}

func AssertedErrno(c net.Conn) bool {
	op, ok := read(c).(*net.OpError)
	if !ok {
		return false
	}
	errno, ok := op.Err.(syscall.Errno) // want
	return ok && errno == syscall.ECONNRESET
}

var quiet = []error{context.Canceled, io.EOF}

// A list of sentinels may hold some that this origin never gives.
func AmongSentinels(c net.Conn) bool {
	err := read(c)
	for _, sentinel := range quiet {
		if errors.Is(err, sentinel) {
			return true
		}
	}
	return false
}

func ClosedWithCause(err error, w *io.PipeWriter, r *io.PipeReader) bool {
	w.CloseWithError(err)
	_, err = io.ReadAll(r)
	return err == context.Canceled
}

func RawControl(raw syscall.RawConn) bool {
	return errors.Is(raw.Control(func(uintptr) {}), net.ErrClosed)
}

func RawConn(c syscall.Conn) bool {
	_, err := c.SyscallConn()
	return errors.As(err, new(*net.OpError))
}

func Walk(root string) error {
	return filepath.WalkDir(root, func(_ string, _ fs.DirEntry, err error) error {
		if os.IsNotExist(err) {
			return nil
		}
		return err
	})
}

func WalkResult(ctx context.Context, root string) bool {
	return filepath.WalkDir(root, func(string, fs.DirEntry, error) error { return ctx.Err() }) == context.Canceled
}

func ShortWrite(path string) bool { return errors.Is(os.WriteFile(path, nil, 0o600), io.ErrShortWrite) }

func KeyPair(s *http.Server) bool { return os.IsNotExist(s.ListenAndServeTLS("cert.pem", "key.pem")) }

func UploadFromPipe(target string, body io.Reader) bool {
	_, err := http.Post(target, "text/plain", body)
	return errors.Is(err, exec.ErrNotFound)
}

func UploadFromRequest(target string, in *http.Request) bool {
	_, err := http.Post(target, "text/plain", in.Body)
	return errors.Is(err, http.ErrBodyReadAfterClose)
}

type contextReader struct {
	ctx context.Context
	r   io.Reader
}

func (c contextReader) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.r.Read(p)
}

func ReadThroughOwnReader(ctx context.Context, c net.Conn) bool {
	_, err := io.ReadAll(contextReader{ctx, c})
	return err == context.Canceled
}

func ReadThroughEither(c net.Conn, other io.Reader, remote bool) bool {
	r := other
	if remote {
		r = c
	}
	_, err := io.ReadAll(r)
	return err == context.Canceled
}

func ReadThroughTee(c net.Conn, f *os.File) bool {
	_, err := io.ReadAll(io.TeeReader(c, f))
	return errors.As(err, new(*fs.PathError))
}

func ReadThroughMulti(c net.Conn, f *os.File) bool {
	_, err := io.ReadAll(io.MultiReader(c, f))
	return errors.Is(err, os.ErrClosed)
}

func ReadAfterReset(c net.Conn, f *os.File) bool {
	r := bufio.NewReader(c)
	r.Reset(f)
	_, err := r.ReadByte()
	return errors.Is(err, os.ErrClosed)
}

func ScanWithOwnSplit(c net.Conn, split bufio.SplitFunc) bool {
	s := bufio.NewScanner(c)
	s.Split(split)
	s.Scan()
	return s.Err() == context.Canceled
}

func CopyToUnknown(w io.Writer, resp *http.Response) bool {
	_, err := io.Copy(w, resp.Body)
	return err == http.ErrHandlerTimeout
}

func CopyToFile(f *os.File, resp *http.Response) bool {
	_, err := io.Copy(f, resp.Body)
	return errors.Is(err, syscall.ENOSPC)
}

func TLSOverPipe(f net.Conn) bool {
	_, err := tls.Client(f, nil).Read(nil)
	return err == io.ErrClosedPipe
}

func FileOfSocket(c *net.TCPConn) bool {
	f, _ := c.File()
	_, err := f.Read(nil)
	return errors.Is(err, syscall.ECONNRESET)
}
