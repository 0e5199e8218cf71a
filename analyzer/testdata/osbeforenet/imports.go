package osbeforenet

import (
	. "errors"
	stdnet "net"
	sys "syscall"
)

type errno = sys.Errno

type socketError = *stdnet.OpError

func RenamedAndAliased(err error) string {
	if As(err, new(errno)) { // want
		return "disk"
	}
	if _, ok := AsType[socketError](err); ok {
		return "network"
	}
	return "other"
}

// ownErrno is a new type, which no socket failure holds.
type ownErrno sys.Errno

func (e ownErrno) Error() string { return "errno" }

func DefinedType(err error) string {
	if As(err, new(ownErrno)) {
		return "disk"
	}
	if As(err, new(socketError)) {
		return "network"
	}
	return "other"
}
