// Package osbeforenet holds broad OS arms that rob a later network arm, and near misses.
package osbeforenet

import (
	"crypto/tls"
	"errors"
	"io/fs"
	"net"
	"net/url"
	"os"
	"strings"
	"syscall"

	"github.com/errclasslint/errclasslint/classifier"
	pkgerrors "github.com/pkg/errors"
	"golang.org/x/sys/unix"
)

func Switch(err error) string {
	var sys *os.SyscallError
	var op *net.OpError
	switch {
	case errors.As(err, &sys): // want
		return "disk"
	case errors.As(err, &op):
		return "network"
	}
	return "other"
}

func SwitchNetworkFirst(err error) string {
	var sys *os.SyscallError
	var op *net.OpError
	switch {
	case errors.As(err, &op):
		return "network"
	case errors.As(err, &sys):
		return "disk"
	}
	return "other"
}

func ElseIf(err error) (kind string) {
	if _, ok := errors.AsType[syscall.Errno](err); ok { // want
		kind = "io"
	} else if _, ok := errors.AsType[*url.Error](err); ok {
		kind = "http"
	}
	return
}

func Negated(err error) string {
	if !errors.As(err, new(syscall.Errno)) { // want
		if !errors.As(err, new(*net.OpError)) {
			return "other"
		}
		return "network"
	}
	return "disk"
}

func StoredBooleans(err error) string {
	remote := errors.As(err, new(*net.OpError))
	system := errors.As(err, new(syscall.Errno)) // want
	if system {
		return "disk"
	}
	if remote {
		return "network"
	}
	return "other"
}

// The order of the branches counts, not that of the calls.
func StoredBooleansNetworkFirst(err error) string {
	system := errors.As(err, new(syscall.Errno))
	remote := errors.As(err, new(*net.OpError))
	if remote {
		return "network"
	}
	if system {
		return "disk"
	}
	return "other"
}

// The last assignment wins, so here the later arm is the first.
func Overwritten(err error) string {
	kind := "other"
	if errors.As(err, new(*net.OpError)) {
		kind = "network"
	}
	if errors.As(err, new(syscall.Errno)) { // want
		kind = "disk"
	}
	return kind
}

func OverwrittenByNetwork(err error) string {
	kind := "other"
	if errors.As(err, new(syscall.Errno)) {
		kind = "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		kind = "network"
	}
	return kind
}

func SwitchTrue(err error) string {
	switch true {
	case errors.As(err, new(syscall.Errno)): // want
		return "disk"
	case errors.As(err, new(net.Error)):
		return "network"
	default:
		return "other"
	}
}

func TargetTestedForNil(err error) string {
	var sys *os.SyscallError
	var op *net.OpError
	errors.As(err, &sys) // want
	errors.As(err, &op)
	if sys != nil {
		return "disk"
	}
	if op != nil {
		return "network"
	}
	return "other"
}

func Fallthrough(err error) string {
	switch {
	case errors.As(err, new(*os.SyscallError)): // want
		fallthrough
	case errors.As(err, new(*fs.PathError)):
		return "disk"
	case errors.As(err, new(*net.OpError)):
		return "network"
	}
	return "other"
}

func Goto(err error) string {
	if errors.As(err, new(syscall.Errno)) { // want
		goto local
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
local:
	return "disk"
}

func UnrelatedCondition(err error, verbose bool) string {
	if verbose && errors.As(err, new(syscall.Errno)) { // want
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func NarrowNetworkArm(err error) string {
	if errors.As(err, new(*os.SyscallError)) { // want
		return "disk"
	}
	if errors.Is(err, syscall.ECONNRESET) {
		return "peer went away"
	}
	return "other"
}

func VendorErrno(err error) string {
	if errors.As(err, new(unix.Errno)) { // want
		return "disk"
	}
	if errors.Is(err, unix.ECONNREFUSED) {
		return "server down"
	}
	return "other"
}

func TextArm(err error) string {
	if errors.As(err, new(syscall.Errno)) { // want
		return "disk"
	}
	if strings.Contains(err.Error(), "connection refused") {
		return "network"
	}
	return "other"
}

func LoweredTextArm(err error) string {
	text := strings.ToLower(err.Error())
	if errors.As(err, new(syscall.Errno)) { // want
		return "disk"
	}
	for _, hint := range []string{"connection reset", "connection refused"} {
		if strings.Contains(text, hint) {
			return "network"
		}
	}
	return "other"
}

func TextArmFirst(err error) string {
	if text := err.Error(); strings.Contains(text, "tcp") || strings.Contains(text, "connect") || strings.Contains(text, "broken pipe") || strings.Contains(text, "address already") || strings.Contains(text, "unreachable") {
		return "network"
	}
	if errors.As(err, new(syscall.Errno)) {
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

// No DNS failure holds an errno, so that arm loses nothing.
func OnlyDNSLater(err error) string {
	if errors.As(err, new(syscall.Errno)) {
		return "disk"
	}
	if errors.As(err, new(*net.DNSError)) {
		return "network"
	}
	return "other"
}

func OnlyCertificateLater(err error) string {
	if errors.As(err, new(*os.SyscallError)) {
		return "disk"
	}
	if errors.As(err, new(*tls.CertificateVerificationError)) {
		return "network"
	}
	return "other"
}

func ClassifierLater(err error) string {
	if errors.As(err, new(syscall.Errno)) { // want
		return "disk"
	}
	if classifier.IsNetwork(err) {
		return "network"
	}
	return "other"
}

func ClassifyLater(err error) string {
	if errors.As(err, new(syscall.Errno)) { // want
		return "disk"
	}
	if classifier.Classify(err).Origin == classifier.OriginNetwork {
		return "network"
	}
	return "other"
}

func ClassifierGuard(err error) string {
	if !classifier.IsNetwork(err) && errors.As(err, new(syscall.Errno)) {
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func LocalGuard(err error) string {
	if errors.As(err, new(syscall.Errno)) && classifier.IsLocal(err) {
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func TransportErrorLater(err error) string {
	if errors.As(err, new(syscall.Errno)) { // want
		return "disk"
	}
	if errors.As(err, new(*classifier.TransportError)) {
		return "network"
	}
	return "other"
}

func ReexportedAs(err error) string {
	var errno syscall.Errno
	var op *net.OpError
	if pkgerrors.As(err, &errno) { // want
		return "disk"
	}
	if pkgerrors.As(err, &op) {
		return "network"
	}
	return "other"
}

func Recovered(work func()) (kind string) {
	defer func() {
		err, ok := recover().(error)
		if !ok {
			return
		}
		if errors.As(err, new(syscall.Errno)) { // want
			kind = "disk"
		} else if errors.As(err, new(*net.OpError)) {
			kind = "network"
		}
	}()
	work()
	return "ok"
}

var PackageLevel = func(err error) string {
	if errors.As(err, new(syscall.Errno)) { // want
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}
