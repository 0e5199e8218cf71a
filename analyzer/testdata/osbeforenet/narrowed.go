package osbeforenet

import (
	"errors"
	"io/fs"
	"net"
	"os"
	"slices"
	"strings"
	"syscall"
)

func NarrowedByAnd(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) && errno == syscall.ENOSPC {
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func NarrowedTooLittle(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) && errno != syscall.EINTR { // want
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func NonZero(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) && errno != 0 { // want
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func InnerSwitch(err error) string {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		switch errno {
		case syscall.ENOSPC, syscall.EDQUOT:
			return "disk full"
		case syscall.EROFS:
			return "read-only disk"
		}
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func InnerSwitchWithDefault(err error) string {
	if errno, ok := errors.AsType[syscall.Errno](err); ok { // want
		switch errno {
		case syscall.ENOSPC:
			return "disk full"
		default:
			return "disk failure"
		}
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func diskErrno(errno syscall.Errno) bool { return errno == syscall.ENOSPC || errno == syscall.EIO }

func NarrowedByHelper(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) && diskErrno(errno) {
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

var diskErrnos = []syscall.Errno{syscall.ENOSPC, syscall.EIO}

var diskAdvice = map[syscall.Errno]string{syscall.ENOSPC: "disk full", syscall.EIO: "disk broken"}

func NarrowedBySlice(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) && slices.Contains(diskErrnos, errno) {
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func NarrowedByLoop(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) {
		for _, known := range diskErrnos {
			if known == errno {
				return "disk"
			}
		}
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func NarrowedByMap(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) {
		if advice, ok := diskAdvice[errno]; ok {
			return advice
		}
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func NarrowedByCallersSet(err error, fatal map[syscall.Errno]bool) string {
	var errno syscall.Errno
	if errors.As(err, &errno) && fatal[errno] {
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func NarrowedByCallback(err error, fatal func(syscall.Errno) bool) string {
	var errno syscall.Errno
	if errors.As(err, &errno) && fatal(errno) {
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func NarrowedByParameter(err error, code syscall.Errno) string {
	var errno syscall.Errno
	if errors.As(err, &errno) && errno == code {
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func NarrowedByNumber(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) && (int(errno) == 28 || uintptr(errno) < 3) {
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func NarrowedByCallName(err error) string {
	var sys *os.SyscallError
	if errors.As(err, &sys) && sys.Syscall == "fsync" {
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func NarrowedByCallPrefix(err error) string {
	var sys *os.SyscallError
	if errors.As(err, &sys) && strings.HasPrefix(sys.Syscall, "inotify") {
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func NarrowedByOSPredicate(err error) string {
	var sys *os.SyscallError
	if errors.As(err, &sys) && os.IsPermission(sys.Err) {
		return "file access"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func NarrowedByIsMethod(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) && errno.Is(fs.ErrNotExist) {
		return "file missing"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func NarrowedByText(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) && strings.Contains(errno.Error(), "no space") {
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func NarrowedByPathError(err error) string {
	var path *fs.PathError
	if errors.As(err, &path) && errors.As(path.Err, new(syscall.Errno)) {
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

// Naming a socket's errno is a choice, not an accident.
func NarrowedToSocketErrno(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) && errno == syscall.ECONNREFUSED {
		return "daemon is not running"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func NarrowedToBrokenPipe(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) && errno == syscall.EPIPE {
		return "output file closed"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func NetworkArmInside(err error) string {
	if errors.As(err, new(syscall.Errno)) {
		if errors.As(err, new(*net.OpError)) {
			return "network"
		}
		return "disk"
	}
	if errors.As(err, new(net.Error)) {
		return "network"
	}
	return "other"
}

func RefinesNetworkArm(err error) string {
	var op *net.OpError
	if errors.As(err, &op) {
		if errors.As(op.Err, new(*os.SyscallError)) {
			return "kernel"
		}
		return "network"
	}
	return "other"
}
