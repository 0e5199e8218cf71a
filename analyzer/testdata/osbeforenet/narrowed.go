package osbeforenet

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"log/slog"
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

func EchoesText(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) {
		return errno.Error()
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func EchoesNumber(err error) int {
	var errno syscall.Errno
	if errors.As(err, &errno) {
		return int(errno)
	}
	if errors.As(err, new(*net.OpError)) {
		return 69
	}
	return 1
}

func EchoesFormatted(err error) string {
	var sys *os.SyscallError
	if errors.As(err, &sys) {
		return fmt.Sprintf("%s failed", sys.Syscall)
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func EchoesCause(err error) error {
	var sys *os.SyscallError
	var op *net.OpError
	if errors.As(err, &sys) {
		return sys.Err
	}
	if errors.As(err, &op) {
		return op.Err
	}
	return err
}

func EchoesToLog(err error) {
	var errno syscall.Errno
	if errors.As(err, &errno) {
		slog.Error("failed", "errno", errno)
	} else if errors.As(err, new(*net.OpError)) {
		slog.Error("network")
	}
}

// Quoting the errno does not excuse calling it a disk error.
func EchoesButReadsLocal(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) { // want
		return "disk error: " + errno.Error()
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func ReadsAsNetwork(err error) string {
	if errors.As(err, new(*os.SyscallError)) {
		return "connection broken"
	}
	if errors.As(err, new(*net.OpError)) {
		return "dial failed"
	}
	return "other"
}

func ReadsAsRetry(err error) string {
	if errors.As(err, new(*os.SyscallError)) {
		return "retry"
	}
	if errors.As(err, new(*net.OpError)) {
		return "give up"
	}
	return "other"
}

func ReadsAsBoth(err error) string {
	if errors.As(err, new(*os.SyscallError)) { // want
		return "disk failed, retry"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func SameOutcome(err error) string {
	if errors.As(err, new(syscall.Errno)) {
		return "system"
	}
	if errors.As(err, new(*net.OpError)) {
		return "system"
	}
	return "other"
}

func SameCall(err error) {
	if errors.As(err, new(syscall.Errno)) {
		log.Printf("skipped: %v", err)
		return
	}
	if errors.As(err, new(*net.OpError)) {
		log.Printf("skipped: %v", err)
		return
	}
	panic(err)
}

func SameWrap(err error) error {
	if errors.As(err, new(syscall.Errno)) {
		return fmt.Errorf("system: %w", err)
	}
	if errors.As(err, new(*net.OpError)) {
		return fmt.Errorf("system: %w", err)
	}
	return err
}

func SameAnswer(err error) bool {
	return errors.As(err, new(syscall.Errno)) || errors.As(err, new(*net.OpError))
}

// Both arms run, so neither is robbed.
func BothTags(err error) (tags []string) {
	if errors.As(err, new(syscall.Errno)) {
		tags = append(tags, "errno")
	}
	if errors.As(err, new(*net.OpError)) {
		tags = append(tags, "network")
	}
	return tags
}

func BothFlags(err error) (flags int) {
	if errors.As(err, new(syscall.Errno)) {
		flags |= 1
	}
	if errors.As(err, new(*net.OpError)) {
		flags |= 2
	}
	return flags
}

func TwoErrors(write, send error) string {
	if errors.As(write, new(syscall.Errno)) {
		return "disk"
	}
	if errors.As(send, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func Reassigned(err error, next func() error) string {
	if errors.As(err, new(syscall.Errno)) {
		return "disk"
	}
	err = next()
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}
