package oswithoutnet

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"syscall"

	"github.com/errclasslint/errclasslint/classifier"
	"golang.org/x/sys/unix"
)

func ReadsAsNothing(addr string) string {
	if system(dial(addr)) {
		return "system"
	}
	return "other"
}

func ReadsAsNetwork(addr string) string {
	if system(dial(addr)) {
		return "connection failed"
	}
	return "other"
}

func AlsoNamesPathError(addr string) int {
	err := dial(addr)
	if errors.As(err, new(*fs.PathError)) || errors.As(err, new(*os.SyscallError)) { // want
		return 74
	}
	return 1
}

func SeparatePathErrorArm(addr string) int {
	err := dial(addr)
	if errors.As(err, new(*fs.PathError)) {
		return 74
	}
	if errors.As(err, new(*os.SyscallError)) {
		return 71
	}
	return 1
}

func Echoes(addr string) string {
	if errno, ok := errors.AsType[syscall.Errno](dial(addr)); ok {
		return "failed: " + errno.Error()
	}
	return "other"
}

func Narrowed(addr string) string {
	if errno, ok := errors.AsType[syscall.Errno](dial(addr)); ok && errno == syscall.EMFILE {
		return "too many open files"
	}
	return "other"
}

func NarrowedBySentinel(addr string) string {
	if errors.Is(dial(addr), fs.ErrNotExist) {
		return "socket file is missing"
	}
	return "other"
}

func Asserted(addr string) string {
	switch dial(addr).(type) {
	case *fs.PathError, *os.SyscallError, syscall.Errno:
		return "disk"
	}
	return "other"
}

// The words merely hold the letters of "io", "file" or "disk".
func WordsInsideWords(addr string) string {
	if system(dial(addr)) {
		return "profile operation failed"
	}
	return "other"
}

// Package io is only the means of printing.
func WritesThroughPackageIO(w io.Writer, addr string) {
	if system(dial(addr)) {
		io.WriteString(w, "system call failed")
	}
}

func WritesToStderr(addr string) {
	if system(dial(addr)) {
		os.Stderr.WriteString("system call failed")
	}
}

func PrintsToStderr(addr string) {
	if system(dial(addr)) {
		fmt.Fprintln(os.Stderr, "system call failed")
	}
}

func MentionsLocalAddress(c net.Conn) {
	if _, err := c.Write(nil); system(err) {
		log.Printf("dropping connection %v", c.LocalAddr())
	}
}

type StorageError struct{ Err error }

func (e *StorageError) Error() string { return e.Err.Error() }

func (e *StorageError) Unwrap() error { return e.Err }

func TypeNameReadsLocal(addr string) error {
	err := dial(addr)
	if system(err) { // want
		return &StorageError{err}
	}
	return err
}

const exitIOError = 74

func ConstantNameReadsLocal(addr string) {
	if system(dial(addr)) { // want
		os.Exit(exitIOError)
	}
}

func alertDiskTeam() { log.Print("paged") }

func CallNameReadsLocal(addr string) {
	if system(dial(addr)) { // want
		alertDiskTeam()
	}
}

func ErrnoOfSystemCall(fd int) string {
	if system(unix.Fsync(fd)) {
		return "disk"
	}
	return "other"
}

func afterGuard(err error) string {
	if system(err) {
		return "disk"
	}
	return "other"
}

func GuardedByOpError(addr string) string {
	err := dial(addr)
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return afterGuard(err)
}

func GuardedByAssertion(addr string) string {
	err := dial(addr)
	if _, ok := err.(net.Error); ok {
		return "network"
	}
	return afterGuard(err)
}

func GuardedByClassifier(addr string) string {
	if err := dial(addr); !classifier.IsNetwork(err) {
		return afterGuard(err)
	}
	return "network"
}

func GuardedByURLError(target string) string {
	_, err := http.Get(target)
	if errors.As(err, new(*url.Error)) {
		return "network"
	}
	return afterGuard(err)
}

func GuardedByOwnWrapper(addr string) string {
	err := classifier.WrapTransport("dial", dial(addr))
	if errors.As(err, new(*classifier.TransportError)) {
		return "network"
	}
	return afterGuard(err)
}

func afterWeakGuard(err error) string {
	if system(err) { // want
		return "disk"
	}
	return "other"
}

func GuardedByTimeoutAlone(addr string) string {
	err := dial(addr)
	if os.IsTimeout(err) {
		return "network"
	}
	return afterWeakGuard(err)
}

// One flag picks both the call and the arm.
func SameFlag(remote bool, name string) string {
	var err error
	if remote {
		err = dial(name)
	} else {
		err = os.Remove(name)
	}
	if !remote && system(err) {
		return "disk"
	}
	return "other"
}
