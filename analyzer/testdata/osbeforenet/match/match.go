// Package match holds predicates that other packages classify with.
package match

import (
	"errors"
	"io/fs"
	"iter"
	"net"
	"os"
	"syscall"
)

func Type[T error](err error) bool { var target T; return errors.As(err, &target) }

func Find[T error](err error) (target T, ok bool) { ok = errors.As(err, &target); return }

func System(err error) bool { return Type[*os.SyscallError](err) || Type[syscall.Errno](err) }

func Socket(err error) bool { return Type[*net.OpError](err) }

func File(err error) bool { return Type[*fs.PathError](err) || Type[*os.LinkError](err) }

func Chain(err error) iter.Seq[error] {
	return func(yield func(error) bool) {
		for ; err != nil; err = errors.Unwrap(err) {
			if !yield(err) {
				return
			}
		}
	}
}
