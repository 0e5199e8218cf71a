package osbeforenet

import (
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net"
	"os"
	"syscall"
)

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
