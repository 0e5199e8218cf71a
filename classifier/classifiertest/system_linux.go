package classifiertest

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/errclasslint/errclasslint/classifier"
)

// systemFailures rest on Linux's devices, system calls or choice of errno.
var systemFailures = []Failure{
	network("dial/unix-missing", classifier.KindUnreachable, func(t testing.TB) error {
		return errOf(net.Dial("unix", newPath(t)))
	}),
	network("dial/unreachable", classifier.KindUnreachable, dialUnreachable),
	network("dial/socket-timeout", classifier.KindTimeout, dialFullBacklog),
	network("http/dial-socket-timeout", classifier.KindTimeout, getAfterDialing(dialFullBacklog)),
	network("http/unreachable", classifier.KindUnreachable, getAfterDialing(dialUnreachable)),
	network("conn/datagram-refused", classifier.KindRefused, func(t testing.TB) error {
		conn := dial(t, "udp4", refusingUDPAddr(t))
		setUp(t, conn.SetDeadline(time.Now().Add(time.Minute)))
		setUp(t, errOf(conn.Write([]byte(Secret))))
		return readByte(conn)
	}),

	// Even root may not run a file that has no x bit, or hard-link a directory.
	local("exec/permission", classifier.KindPermission, func(t testing.TB) error {
		return exec.Command(newFile(t)).Run()
	}),
	local("link/permission", classifier.KindPermission, func(t testing.TB) error {
		return os.Link(newDir(t), newPath(t))
	}),
	local("link/exists", classifier.KindExists, func(t testing.TB) error {
		return os.Symlink(newPath(t), newFile(t))
	}),
	local("file/no-space", classifier.KindNoSpace, func(t testing.TB) error {
		return flood(open(t, "/dev/full", os.O_WRONLY))
	}),
	local("file/not-directory", classifier.KindNotDirectory, func(t testing.TB) error {
		return errOf(os.Stat(filepath.Join(newFile(t), Secret)))
	}),
	local("file/name-too-long", classifier.KindOther, func(t testing.TB) error {
		return errOf(os.Open(newPath(t) + strings.Repeat("x", 300)))
	}),
	local("file/write-read-only", classifier.KindOther, func(t testing.TB) error {
		return flood(open(t, newFile(t), os.O_RDONLY))
	}),
	local("pipe/timeout", classifier.KindTimeout, func(t testing.TB) error {
		r, _ := pipe(t)
		setUp(t, r.SetReadDeadline(time.Now().Add(brief)))
		return readByte(r)
	}),
	local("syscall/not-found", classifier.KindNotFound, func(t testing.TB) error {
		return syscall.Unlink(newPath(t))
	}),
	local("syscall/too-many-files", classifier.KindTooManyFiles, duplicatePastLimit),

	// Mixed chains: the outer type belongs to the side that did not fail.
	local("copy/socket-to-full-disk", classifier.KindNoSpace, func(t testing.TB) error {
		// O_APPEND turns off splice, which /dev/full does not support.
		return errOf(io.Copy(open(t, "/dev/full", os.O_WRONLY|os.O_APPEND), Conn(t, Garble)))
	}),
	local("copy/socket-to-broken-pipe", classifier.KindBrokenPipe, func(t testing.TB) error {
		r, w := pipe(t)
		r.Close()
		conn, peer := connect(t)
		go func() { _ = flood(peer) }() // a forked child may hold r for a moment
		return errOf(io.Copy(w, conn))
	}),
	local("copy/directory-to-socket", classifier.KindIsDirectory, func(t testing.TB) error {
		return errOf(io.Copy(idleConn(t), open(t, newDir(t), os.O_RDONLY)))
	}),
	local("http/upload-directory", classifier.KindIsDirectory, func(t testing.TB) error {
		dir := open(t, newDir(t), os.O_RDONLY)
		return errOf(newClient(t, &http.Transport{}).Post(secretURL("http", serve(t, drain)), "text/plain", dir))
	}),
	network("copy/reset-socket-to-file", classifier.KindReset, func(t testing.TB) error {
		return errOf(io.Copy(open(t, newFile(t), os.O_WRONLY), Conn(t, Reset)))
	}),
	network("copy/reset-socket-to-socket", classifier.KindReset, func(t testing.TB) error {
		return errOf(io.Copy(idleConn(t), Conn(t, Reset)))
	}),
	network("copy/file-to-reset-socket", classifier.KindReset, func(t testing.TB) error {
		return errOf(io.Copy(Conn(t, Reset), sparseFile(t)))
	}),
	network("copy/file-to-broken-socket", classifier.KindReset, func(t testing.TB) error {
		return errOf(io.Copy(brokenConn(t), sparseFile(t)))
	}),
}

// sparseFile returns a file that is larger than any socket's buffer.
func sparseFile(t testing.TB) *os.File {
	f := open(t, newFile(t), os.O_RDWR)
	setUp(t, f.Truncate(256<<20))
	return f
}

// dialUnreachable uses an IPv6-only socket, which has no route to 127.0.0.1, so no packet is sent.
func dialUnreachable(t testing.TB) error {
	fd, err := syscall.Socket(syscall.AF_INET6, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		t.Skipf("classifiertest: an unreachable network needs IPv6 sockets: %v", err)
	}
	setUp(t, syscall.Close(fd))
	return errOf(net.DialTCP("tcp6", nil, idleConn(t).LocalAddr().(*net.TCPAddr)))
}

// getAfterDialing makes a request whose dial fails as failDial does. That runs
// first, since it may end the test and the client dials in another goroutine.
func getAfterDialing(failDial func(testing.TB) error) func(testing.TB) error {
	return func(t testing.TB) error {
		err := failDial(t)
		if err == nil {
			return nil
		}
		dial := func(context.Context, string, string) (net.Conn, error) { return nil, err }
		return get(newClient(t, &http.Transport{DialContext: dial}), secretURL("http", refusingAddr(t)))
	}
}

// dialFullBacklog dials a listener that accepts nothing until its queue is
// full, when the kernel ignores the attempt and the socket's deadline passes.
func dialFullBacklog(t testing.TB) error {
	ln := listen(t)
	raw, err := ln.SyscallConn()
	setUp(t, err)
	setUp(t, raw.Control(func(fd uintptr) { err = syscall.Listen(int(fd), 0) }))
	setUp(t, err)
	for range 100 {
		ctx := socketDeadline{t.Context(), time.Now().Add(brief)}
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", ln.Addr().String())
		if err == nil {
			closeLater(t, conn)
		} else if !errors.Is(err, context.DeadlineExceeded) { // else it passed before the attempt
			return err
		}
	}
	return nil
}

// A socketDeadline has a deadline but no timer, which would race with the
// socket's and leave a different chain when it won.
type socketDeadline struct {
	context.Context
	at time.Time
}

func (c socketDeadline) Deadline() (time.Time, bool) { return c.at, true }

var highestDescriptor sync.Mutex

// duplicatePastLimit asks twice for the highest descriptor that the process
// may have. That gets a real EMFILE and leaves all the others to parallel tests.
func duplicatePastLimit(t testing.TB) error {
	highestDescriptor.Lock()
	t.Cleanup(highestDescriptor.Unlock)

	var limit syscall.Rlimit
	setUp(t, syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit))
	// The kernel allocates a table up to that descriptor, and containers may allow a billion.
	const affordable = 1 << 20
	if limit.Cur > affordable {
		original := limit
		limit.Cur = affordable
		setUp(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit))
		t.Cleanup(func() { setUp(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &original)) })
	}
	f := open(t, newFile(t), os.O_RDONLY)
	for range 2 {
		fd, _, errno := syscall.Syscall(syscall.SYS_FCNTL, f.Fd(), syscall.F_DUPFD_CLOEXEC, uintptr(limit.Cur-1))
		if errno != 0 {
			return os.NewSyscallError("fcntl", errno)
		}
		t.Cleanup(func() { _ = syscall.Close(int(fd)) })
	}
	return nil
}
