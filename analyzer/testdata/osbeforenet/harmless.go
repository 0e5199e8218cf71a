package osbeforenet

import (
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/url"
	"os"
	"strconv"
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

const (
	exitSystem      = 2
	exitUnavailable = 2
)

func SameValueUnderTwoNames(err error) int {
	if system(err) {
		return exitSystem
	}
	if socket(err) {
		return exitUnavailable
	}
	return 1
}

func SameErrorReturned(err error) (int, error) {
	if system(err) {
		return 0, err
	}
	if socket(err) {
		return 0, err
	}
	return 0, nil
}

func SameJump(work func() error) error {
	for range 3 {
		err := work()
		if system(err) {
			continue
		}
		if socket(err) {
			continue
		}
		return err
	}
	return nil
}

func SameClosure(err error, fail func(error)) {
	if system(err) {
		fail(err)
		return
	}
	if socket(err) {
		fail(err)
		return
	}
	log.Print(err)
}

func SameConstructor(err error) error {
	if system(err) {
		return errors.New("try later")
	}
	if socket(err) {
		return errors.New("try later")
	}
	return err
}

func NarrowedByReturnedValue(err error) bool {
	var errno syscall.Errno
	if errors.As(err, &errno) {
		return errno == syscall.EINTR || errno == syscall.EAGAIN
	}
	return socket(err)
}

func NarrowedByReturnedSwitch(err error) bool {
	var errno syscall.Errno
	if errors.As(err, &errno) {
		switch errno {
		case syscall.ECONNRESET, syscall.ECONNREFUSED:
			return true
		default:
			return false
		}
	}
	return socket(err)
}

func AsksTheErrno(err error) bool {
	var errno syscall.Errno
	if errors.As(err, &errno) {
		return errno.Temporary()
	}
	return socket(err)
}

var errnoNames = map[syscall.Errno]string{syscall.ECONNREFUSED: "refused"}

func EchoesThroughTable(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) {
		return errnoNames[errno]
	}
	if socket(err) {
		return "network"
	}
	return "other"
}

func errnoName(errno syscall.Errno) string { return "errno " + strconv.Itoa(int(errno)) }

func EchoesThroughHelper(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) {
		return errnoName(errno)
	}
	if socket(err) {
		return "network"
	}
	return "other"
}

type coded struct{ code syscall.Errno }

func (c *coded) Error() string { return c.code.Error() }

func EchoesInLiteral(err error) error {
	var errno syscall.Errno
	if errors.As(err, &errno) {
		return &coded{errno}
	}
	if socket(err) {
		return ErrOffline
	}
	return err
}

func EchoesItself(err error) syscall.Errno {
	var errno syscall.Errno
	if errors.As(err, &errno) {
		return errno
	}
	if socket(err) {
		return syscall.ENETDOWN
	}
	return syscall.EIO
}

func EchoesIntoNamedResult(err error) (errno syscall.Errno) {
	if errors.As(err, &errno) {
		return
	}
	if socket(err) {
		return syscall.ENETDOWN
	}
	return syscall.EIO
}

func EchoesThenGoesOn(err error) (text string) {
	var sys *os.SyscallError
	if errors.As(err, &sys) {
		text = sys.Syscall + ": "
	}
	if socket(err) {
		return text + "network"
	}
	return text + "other"
}

func AddsAttribute(err error) {
	logger := slog.Default()
	if system(err) {
		logger = logger.With("system", true)
	}
	if socket(err) {
		logger.Warn("network")
		return
	}
	logger.Error("failed")
}

func PassesOnToNextClassifier(err error) string {
	var sys *os.SyscallError
	if errors.As(err, &sys) {
		return PassesOnToNextClassifier(sys.Err)
	}
	if errors.Is(err, syscall.ECONNREFUSED) || socket(err) {
		return "network"
	}
	return "other"
}

const brief = false

func SwitchedOff(err error) string {
	if brief && system(err) {
		return "disk"
	}
	if socket(err) {
		return "network"
	}
	return "other"
}

// Whatever holds a socket's errno has been taken by then.
func GuardedByTwoArms(err error) string {
	if errors.As(err, new(*url.Error)) {
		return "request"
	}
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Op
	}
	if system(err) {
		return "disk"
	}
	if errors.As(err, new(net.Error)) {
		return "network"
	}
	return "other"
}

func GuardedByCallersPredicate(err error, remote func(error) bool) string {
	if remote(err) {
		return "remote"
	}
	if system(err) {
		return "disk"
	}
	if socket(err) {
		return "network"
	}
	return "other"
}
