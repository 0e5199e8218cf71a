package shadowedarm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"syscall"

	"github.com/errclasslint/errclasslint/classifier"
	"golang.org/x/sys/unix"
)

func NetErrorThenDeadline(err error) string {
	if errors.As(err, new(net.Error)) {
		return "network"
	}
	if errors.Is(err, context.DeadlineExceeded) { // want
		return "deadline"
	}
	return "other"
}

func NetErrorThenCanceled(err error) string {
	if errors.As(err, new(net.Error)) {
		return "network"
	}
	if errors.Is(err, context.Canceled) {
		return "canceled"
	}
	return "other"
}

func NetErrorThenRefused(err error) string {
	if errors.As(err, new(net.Error)) {
		return "network"
	}
	if errors.Is(err, syscall.ECONNREFUSED) { // want
		return "refused"
	}
	return "other"
}

func NetErrorThenClosed(err error) string {
	if errors.As(err, new(net.Error)) {
		return "network"
	}
	if errors.Is(err, net.ErrClosed) { // want
		return "closed"
	}
	return "other"
}

func NetErrorThenEOF(err error) string {
	if errors.As(err, new(net.Error)) {
		return "network"
	}
	if errors.Is(err, io.EOF) {
		return "eof"
	}
	return "other"
}

func ErrnoThenOneErrno(err error) string {
	if errors.As(err, new(syscall.Errno)) {
		return "system"
	}
	if errors.Is(err, unix.ENOSPC) { // want
		return "full"
	}
	return "other"
}

// fs.ErrNotExist also travels without an errno.
func ErrnoThenNotExist(err error) string {
	if errors.As(err, new(syscall.Errno)) {
		return "system"
	}
	if errors.Is(err, fs.ErrNotExist) {
		return "missing"
	}
	return "other"
}

func SameSentinel(err error) string {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "missing"
	case errors.Is(err, os.ErrNotExist): // want
		return "absent"
	}
	return "other"
}

func NotExistThenENOENT(err error) string {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "missing"
	case errors.Is(err, syscall.ENOENT): // want
		return "no entry"
	}
	return "other"
}

func ENOENTThenNotExist(err error) string {
	switch {
	case errors.Is(err, syscall.ENOENT):
		return "no entry"
	case errors.Is(err, fs.ErrNotExist):
		return "missing"
	}
	return "other"
}

func ExistThenNotEmpty(err error) string {
	switch {
	case errors.Is(err, fs.ErrExist):
		return "exists"
	case errors.Is(err, syscall.ENOTEMPTY): // want
		return "not empty"
	}
	return "other"
}

func IsThenEqual(err error) string {
	if errors.Is(err, context.Canceled) {
		return "canceled"
	}
	if err == context.Canceled { // want
		return "bare"
	}
	return "other"
}

func EqualThenIs(err error) string {
	if err == context.Canceled {
		return "bare"
	}
	if errors.Is(err, context.Canceled) {
		return "canceled"
	}
	return "other"
}

func OldThenNew(err error) string {
	if os.IsNotExist(err) {
		return "bare"
	}
	if errors.Is(err, fs.ErrNotExist) {
		return "wrapped"
	}
	return "other"
}

func NewThenOld(err error) string {
	if errors.Is(err, fs.ErrNotExist) {
		return "missing"
	}
	if os.IsNotExist(err) { // want
		return "absent"
	}
	return "other"
}

func TwoDeadlines(err error) string {
	if errors.Is(err, context.DeadlineExceeded) {
		return "context"
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return "socket"
	}
	return "other"
}

// An outer net.Error may deny the timeout that it wraps.
func TimeoutThenDeadline(err error) string {
	if n, ok := errors.AsType[net.Error](err); ok && n.Timeout() {
		return "timeout"
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return "deadline"
	}
	return "other"
}

func AfterNil(err error) string {
	if err == nil {
		return "ok"
	}
	if errors.Is(err, context.Canceled) {
		return "canceled"
	}
	return "failed"
}

func TwoContexts(request, server context.Context) string {
	if errors.Is(request.Err(), context.Canceled) {
		return "client left"
	}
	if errors.Is(server.Err(), context.Canceled) {
		return "shutting down"
	}
	return "running"
}

func SentinelParameters(err, first, second error) string {
	if errors.Is(err, first) {
		return "first"
	}
	if errors.Is(err, second) {
		return "second"
	}
	return "other"
}

// The two are one number here, but not on every platform that this file builds for.
func PortableErrnos(err error) string {
	if errors.Is(err, syscall.EAGAIN) {
		return "again"
	}
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return "would block"
	}
	return "other"
}

func ClassifierThenRefused(err error) string {
	if classifier.IsLocal(err) {
		return "local"
	}
	if errors.Is(err, syscall.ECONNREFUSED) {
		return "refused"
	}
	return "other"
}

var (
	ErrUnreachable = errors.New("unreachable")
	ErrNoRoute     = fmt.Errorf("no route: %w", ErrUnreachable)
	ErrMissing     = fs.ErrNotExist
)

func ParentThenChild(err error) string {
	if errors.Is(err, ErrUnreachable) {
		return "unreachable"
	}
	if errors.Is(err, ErrNoRoute) { // want
		return "no route"
	}
	return "other"
}

func ChildThenParent(err error) string {
	if errors.Is(err, ErrNoRoute) {
		return "no route"
	}
	if errors.Is(err, ErrUnreachable) {
		return "unreachable"
	}
	return "other"
}

func OwnSentinelTwice(err error) string {
	switch err {
	case ErrUnreachable:
		return "unreachable"
	case io.EOF:
		return "eof"
	case ErrUnreachable: // want
		return "offline"
	}
	return "other"
}

func RenamedSentinel(err error) string {
	if errors.Is(err, fs.ErrNotExist) {
		return "missing"
	}
	if errors.Is(err, ErrMissing) { // want
		return "absent"
	}
	return "other"
}
