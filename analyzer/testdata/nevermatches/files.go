package nevermatches

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func openError(path string) error {
	_, err := os.Open(path)
	return err
}

func Open(path string) []func() bool {
	return []func() bool{
		func() bool { return openError(path) == os.ErrNotExist },                 // want
		func() bool { return openError(path) != fs.ErrPermission },               // want
		func() bool { return openError(path) == syscall.ENOENT },                 // want
		func() bool { return unix.ENOENT == openError(path) },                    // want
		func() bool { return errors.As(openError(path), new(*os.LinkError)) },    // want
		func() bool { return errors.As(openError(path), new(*os.SyscallError)) }, // want
		func() bool { return errors.As(openError(path), new(*net.OpError)) },     // want
		func() bool { return os.IsNotExist(openError(path)) },
		func() bool { return os.IsPermission(openError(path)) },
		func() bool { return os.IsTimeout(openError(path)) },
		func() bool { return errors.Is(openError(path), syscall.ENAMETOOLONG) },
		func() bool { return errors.Is(openError(path), syscall.EINVAL) },
		func() bool { return errors.Is(openError(path), errors.ErrUnsupported) },
		func() bool { return errors.Unwrap(openError(path)) == syscall.ENOENT },
		func() bool { return errors.Unwrap(openError(path)) == fs.ErrNotExist }, // want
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

func mkdirError(path string) error { return os.Mkdir(path, 0o700) }

func Mkdir(path string) []func() bool {
	return []func() bool{
		func() bool { return mkdirError(path) == os.ErrExist }, // want
		func() bool { return os.IsExist(mkdirError(path)) },
	}
}

func Rename(from, to string) string {
	switch err := os.Rename(from, to).(type) {
	case *os.PathError: // a precaution: each failure has an arm of its own
		return "path"
	case *os.LinkError:
		if err.Err == syscall.EXDEV {
			return "other device"
		}
	}
	return "other"
}

func closedFileError(f *os.File) error { return f.Close() }

func ClosedFile(f *os.File) []func() bool {
	return []func() bool{
		func() bool { return closedFileError(f) == os.ErrClosed },           // want
		func() bool { return errors.Is(closedFileError(f), net.ErrClosed) }, // want
		func() bool { return errors.Is(closedFileError(f), os.ErrClosed) },
		func() bool { return closedFileError(f) == os.ErrInvalid },
	}
}

func brokenPipeError() error {
	_, err := os.Stdout.Write(nil)
	return err
}

func BrokenPipe() []func() bool {
	return []func() bool{
		func() bool { return brokenPipeError() == syscall.EPIPE }, // want
		func() bool { return errors.Is(brokenPipeError(), syscall.EPIPE) },
		func() bool { return errors.Is(brokenPipeError(), os.ErrDeadlineExceeded) },
		func() bool { return brokenPipeError() == io.ErrShortWrite },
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

func systemCallError(fd int) error { return syscall.Close(fd) }

func SystemCall(fd int) []func() bool {
	return []func() bool{
		func() bool { return systemCallError(fd) == syscall.EINTR },
		func() bool { return os.IsPermission(systemCallError(fd)) },
		func() bool { return errors.Is(systemCallError(fd), fs.ErrPermission) },
		func() bool { return systemCallError(fd) == fs.ErrPermission },               // want
		func() bool { return errors.As(systemCallError(fd), new(*os.SyscallError)) }, // want
	}
}

func VendorSystemCall(fd int) bool { return unix.Fsync(fd) == unix.EINTR }

func ownSyscallErrorError(fd int) error { return os.NewSyscallError("close", syscall.Close(fd)) }

func OwnSyscallError(fd int) []func() bool {
	return []func() bool{
		func() bool { return ownSyscallErrorError(fd) == syscall.EINTR }, // want
		func() bool { return errors.Is(ownSyscallErrorError(fd), syscall.EINTR) },
		func() bool { return os.IsPermission(ownSyscallErrorError(fd)) },
	}
}

func OpenPeeledToErrno(path string) bool {
	p, ok := openError(path).(*os.PathError)
	return ok && p.Err == syscall.ENOTDIR
}

func OpenPeeledToSentinel(path string) bool {
	p, ok := openError(path).(*os.PathError)
	return ok && p.Err == os.ErrNotExist // want
}

func OpenPeeledForOSPredicate(path string) bool {
	p, ok := openError(path).(*os.PathError)
	return ok && os.IsNotExist(p.Err)
}
