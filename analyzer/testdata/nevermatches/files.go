package nevermatches

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/url"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func Open(path string) []bool {
	_, err := os.Open(path)
	return []bool{
		err == os.ErrNotExist,                 // want
		err != fs.ErrPermission,               // want
		err == syscall.ENOENT,                 // want
		unix.ENOENT == err,                    // want
		errors.As(err, new(*os.LinkError)),    // want
		errors.As(err, new(*os.SyscallError)), // want
		errors.As(err, new(*net.OpError)),     // want
		os.IsNotExist(err),
		os.IsPermission(err),
		os.IsTimeout(err),
		errors.Is(err, syscall.ENAMETOOLONG),
		errors.Is(err, syscall.EINVAL),
		errors.Is(err, errors.ErrUnsupported),
		errors.Unwrap(err) == syscall.ENOENT,
		errors.Unwrap(err) == fs.ErrNotExist, // want
	}
}

func OpenBySwitch(path string) string {
	switch _, err := os.Stat(path); err {
	case nil:
		return "found"
	case os.ErrNotExist: // want
		return "missing"
	}
	return "other"
}

func OpenPeeled(path string) []bool {
	_, err := os.Open(path)
	p, ok := err.(*os.PathError)
	if !ok {
		return nil
	}
	return []bool{
		p.Err == syscall.ENOTDIR,
		p.Err == os.ErrNotExist, // want
		os.IsNotExist(p.Err),
	}
}

func Mkdir(path string) []bool {
	err := os.Mkdir(path, 0o700)
	return []bool{
		err == os.ErrExist, // want
		os.IsExist(err),
	}
}

func Rename(from, to string) string {
	switch err := os.Rename(from, to).(type) {
	case *os.PathError: // want
		return "path"
	case *os.LinkError:
		if err.Err == syscall.EXDEV {
			return "other device"
		}
	}
	return "other"
}

func ClosedFile(f *os.File) []bool {
	err := f.Close()
	return []bool{
		err == os.ErrClosed,           // want
		errors.Is(err, net.ErrClosed), // want
		errors.Is(err, os.ErrClosed),
		err == os.ErrInvalid,
	}
}

func BrokenPipe() []bool {
	_, err := os.Stdout.Write(nil)
	return []bool{
		err == syscall.EPIPE, // want
		errors.Is(err, syscall.EPIPE),
		errors.Is(err, os.ErrDeadlineExceeded),
		err == io.ErrShortWrite,
	}
}

func Sync(f *os.File) bool {
	err := f.Sync()
	return errors.Is(err, syscall.EINVAL) || errors.Is(err, syscall.ENOTTY) || errors.Is(err, errors.ErrUnsupported)
}

func Deadline(f *os.File) bool { return f.SetDeadline(time.Time{}) == os.ErrNoDeadline }

// On Windows a failed Truncate, Seek or Stat may hold further layers, but always under a *fs.PathError.
func Truncate(f *os.File) bool { _, ok := f.Truncate(0).(*fs.PathError); return ok }

func TempFile(dir string) bool {
	_, err := os.CreateTemp(dir, "")
	return os.IsExist(err) || os.IsNotExist(err)
}

// After too many collisions os.CreateTemp puts fs.ErrExist itself in the *fs.PathError.
func TempFilePeeled(dir string) bool {
	_, err := os.CreateTemp(dir, "")
	p, ok := err.(*fs.PathError)
	return ok && p.Err == fs.ErrExist
}

// Directories are read with system calls of their own.
func ReadDir(dir string) bool {
	_, err := os.ReadDir(dir)
	return os.IsNotExist(err) || errors.Is(err, syscall.ENOTDIR)
}

func MakeAll(dir string) bool {
	err := os.MkdirAll(dir, 0o700)
	return os.IsExist(err) || os.IsNotExist(err)
}

func RemoveAll(dir string) bool { return os.IsNotExist(os.RemoveAll(dir)) }

func ClosedRoot(root *os.Root) bool {
	_, err := root.Open("state")
	return errors.Is(err, os.ErrClosed)
}

func FileSystem(files fs.FS) bool {
	_, err := fs.ReadFile(files, "state")
	return err == fs.ErrNotExist
}

func Signal(p *os.Process) bool { return p.Kill() == os.ErrProcessDone }

func Process(cmd *exec.Cmd) bool {
	err := cmd.Run()
	_, exited := err.(*exec.ExitError)
	return exited || err == context.Canceled || errors.Is(err, exec.ErrNotFound)
}

func SystemCall(fd int) []bool {
	err := syscall.Close(fd)
	return []bool{
		err == syscall.EINTR,
		os.IsPermission(err),
		errors.Is(err, fs.ErrPermission),
		err == fs.ErrPermission,               // want
		errors.As(err, new(*os.SyscallError)), // want
	}
}

func VendorSystemCall(fd int) bool { return unix.Fsync(fd) == unix.EINTR }

func OwnSyscallError(fd int) []bool {
	err := os.NewSyscallError("close", syscall.Close(fd))
	return []bool{
		err == syscall.EINTR, // want
		errors.Is(err, syscall.EINTR),
		os.IsPermission(err),
	}
}

func Context(ctx context.Context) []bool {
	err := ctx.Err()
	_, timeout := err.(net.Error)
	return []bool{
		timeout,
		err == context.Canceled,
		err == context.DeadlineExceeded,
		os.IsTimeout(err),
		errors.Is(err, os.ErrDeadlineExceeded), // want
		context.Cause(ctx) == os.ErrDeadlineExceeded,
	}
}

func Parse(raw string) []bool {
	_, err := url.Parse(raw)
	_, bare := err.(url.EscapeError) // want
	return []bool{bare, errors.As(err, new(url.EscapeError)), errors.As(err, new(*url.Error))}
}
