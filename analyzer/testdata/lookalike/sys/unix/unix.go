// Package unix stands in for the library whose errnos are constants of type syscall.Errno.
package unix

import "syscall"

type Errno = syscall.Errno

const (
	ENOENT       = syscall.Errno(0x2)
	EINTR        = syscall.Errno(0x4)
	ENOSPC       = syscall.Errno(0x1c)
	EPIPE        = syscall.Errno(0x20)
	ECONNRESET   = syscall.Errno(0x68)
	ECONNREFUSED = syscall.Errno(0x6f)
)

var enter func(trap uintptr, fd int) Errno

func Fsync(fd int) (err error) {
	if errno := enter(74, fd); errno != 0 {
		err = errno
	}
	return
}
