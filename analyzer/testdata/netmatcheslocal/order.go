// Package netmatcheslocal holds network arms that take local failures, and near misses.
package netmatcheslocal

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"github.com/errclasslint/errclasslint/classifier"
	"golang.org/x/sys/unix"
)

func anyNet(err error) bool { return errors.As(err, new(net.Error)) }

func BeforePathError(err error) string {
	if errors.As(err, new(net.Error)) { // want
		return "network"
	}
	if errors.As(err, new(*fs.PathError)) {
		return "file"
	}
	return "other"
}

func BeforeLinkError(err error) string {
	if _, ok := errors.AsType[net.Error](err); ok { // want
		return "network"
	}
	if errors.As(err, new(*os.LinkError)) {
		return "file"
	}
	return "other"
}

func BeforeErrno(err error) int {
	if anyNet(err) { // want
		return 69
	}
	if errors.As(err, new(syscall.Errno)) {
		return 74
	}
	return 1
}

func BeforeSyscallError(err error) string {
	if anyNet(err) { // want
		return "network"
	}
	if errors.As(err, new(*os.SyscallError)) {
		return "system"
	}
	return "other"
}

func BeforeNotExist(err error) string {
	if anyNet(err) { // want
		return "network"
	}
	if errors.Is(err, fs.ErrNotExist) {
		return "missing"
	}
	return "other"
}

func BeforeIsNotExist(err error) string {
	if anyNet(err) { // want
		return "network"
	}
	if os.IsNotExist(err) {
		return "missing"
	}
	return "other"
}

func BeforePermission(err error) string {
	if anyNet(err) { // want
		return "network"
	}
	if errors.Is(err, os.ErrPermission) {
		return "forbidden"
	}
	return "other"
}

func BeforeDiskFull(err error) string {
	if anyNet(err) { // want
		return "network"
	}
	if errors.Is(err, unix.ENOSPC) {
		return "disk full"
	}
	return "other"
}

func BeforeReadOnly(err error) string {
	if anyNet(err) { // want
		return "network"
	}
	if errors.Is(err, syscall.EROFS) {
		return "read-only disk"
	}
	return "other"
}

func BeforeIsLocal(err error) string {
	if anyNet(err) { // want
		return "network"
	}
	if classifier.IsLocal(err) {
		return "disk"
	}
	return "other"
}

func BeforeText(err error) string {
	if anyNet(err) { // want
		return "network"
	}
	if strings.Contains(err.Error(), "no space left") {
		return "disk"
	}
	return "other"
}

// fs.ErrClosed is no errno, so net.Error leaves it alone.
func BeforeClosedFile(err error) string {
	if anyNet(err) {
		return "network"
	}
	if errors.Is(err, fs.ErrClosed) {
		return "file closed"
	}
	return "other"
}

func BeforeExitError(err error) string {
	if anyNet(err) {
		return "network"
	}
	if errors.As(err, new(*exec.ExitError)) {
		return "process"
	}
	return "other"
}

func BeforeCanceled(err error) string {
	if anyNet(err) {
		return "network"
	}
	if errors.Is(err, context.Canceled) {
		return "canceled"
	}
	return "other"
}

func Alone(err error) string {
	if anyNet(err) {
		return "network"
	}
	return "other"
}

func OpErrorFirst(err error) string {
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	if errors.As(err, new(*fs.PathError)) {
		return "file"
	}
	return "other"
}

func RequiresTimeout(err error) string {
	if n, ok := errors.AsType[net.Error](err); ok && n.Timeout() {
		return "network"
	}
	if errors.As(err, new(*fs.PathError)) {
		return "file"
	}
	return "other"
}

func RequiresTimeoutInside(err error) string {
	var n net.Error
	if errors.As(err, &n) {
		if n.Timeout() {
			return "network"
		}
	}
	if errors.As(err, new(*fs.PathError)) {
		return "file"
	}
	return "other"
}

func RequiresTimeoutOrTemporary(err error) string {
	var n net.Error
	if errors.As(err, &n) && (n.Timeout() || n.Temporary()) {
		return "network"
	}
	if errors.As(err, new(*fs.PathError)) {
		return "file"
	}
	return "other"
}

func TimeoutOnlyRefines(err error) string {
	var n net.Error
	if errors.As(err, &n) { // want
		if n.Timeout() {
			return "timeout"
		}
		return "network"
	}
	if errors.As(err, new(*fs.PathError)) {
		return "file"
	}
	return "other"
}

func RequiresNoTimeout(err error) string {
	var n net.Error
	if errors.As(err, &n) && !n.Timeout() { // want
		return "network"
	}
	if errors.As(err, new(*fs.PathError)) {
		return "file"
	}
	return "other"
}

func SameOutcome(err error) string {
	if anyNet(err) {
		return "environment"
	}
	if errors.As(err, new(*fs.PathError)) {
		return "environment"
	}
	return "bug"
}

func Asserted(err error) string {
	switch err.(type) {
	case net.Error:
		return "network"
	case *fs.PathError, *os.LinkError:
		return "file"
	}
	return "other"
}

func ExcludesErrno(err error) string {
	var n net.Error
	if errors.As(err, &n) {
		if _, bare := n.(syscall.Errno); !bare {
			return "network"
		}
	}
	if errors.As(err, new(*fs.PathError)) {
		return "file"
	}
	return "other"
}

func ExcludesLocal(err error) string {
	if anyNet(err) && !classifier.IsLocal(err) {
		return "network"
	}
	if errors.As(err, new(*fs.PathError)) {
		return "file"
	}
	return "other"
}

func FileArmInside(err error) string {
	if anyNet(err) {
		if errors.As(err, new(*fs.PathError)) {
			return "file"
		}
		return "network"
	}
	return "other"
}

type networkError = net.Error

func Aliased(err error) string {
	var n networkError
	if errors.As(err, &n) { // want
		return "network"
	}
	if errors.As(err, new(*os.PathError)) {
		return "file"
	}
	return "other"
}

func LinkErrorLeftBehind(err error) string {
	if errors.As(err, new(*fs.PathError)) {
		return "file"
	}
	if anyNet(err) { // want
		return "network"
	}
	if errors.As(err, new(*os.LinkError)) {
		return "file"
	}
	return "other"
}

func AllLocalTypesFirst(err error) string {
	if errors.As(err, new(*fs.PathError)) || errors.As(err, new(*os.LinkError)) {
		return "file"
	}
	if anyNet(err) {
		return "network"
	}
	return "other"
}
