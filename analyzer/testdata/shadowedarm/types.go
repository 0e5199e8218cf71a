// Package shadowedarm holds arms that no error can select, and near misses.
package shadowedarm

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io/fs"
	"log"
	"net"
	"net/url"
	"os"
)

func NetErrorThenOpError(err error) string {
	if errors.As(err, new(net.Error)) {
		return "network"
	}
	if errors.As(err, new(*net.OpError)) { // want
		return "socket"
	}
	return "other"
}

func OpErrorThenNetError(err error) string {
	if errors.As(err, new(*net.OpError)) {
		return "socket"
	}
	if errors.As(err, new(net.Error)) {
		return "network"
	}
	return "other"
}

func NetErrorThenMany(err error) string {
	switch {
	case errors.As(err, new(net.Error)):
		return "network"
	case errors.As(err, new(*net.DNSError)): // want
		return "dns"
	case errors.As(err, new(*url.Error)): // want
		return "http"
	case errors.As(err, new(*net.AddrError)): // want
		return "address"
	case errors.As(err, new(net.UnknownNetworkError)): // want
		return "protocol"
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return "certificate"
	case errors.As(err, new(x509.HostnameError)):
		return "host"
	}
	return "other"
}

func TypeSwitch(err error) string {
	switch err.(type) {
	case net.Error:
		return "network"
	case *net.OpError: // want
		return "socket"
	case *fs.PathError:
		return "file"
	}
	return "other"
}

func TypeSwitchNarrowFirst(err error) string {
	switch err.(type) {
	case *net.OpError:
		return "socket"
	case net.Error:
		return "network"
	}
	return "other"
}

func TypeSwitchOneClause(err error) string {
	switch err.(type) {
	case net.Error, *net.OpError, *url.Error:
		return "network"
	}
	return "other"
}

func Assertions(err error) string {
	if _, ok := err.(net.Error); ok {
		return "network"
	}
	if _, ok := err.(*url.Error); ok { // want
		return "http"
	}
	return "other"
}

func AsThenAssertion(err error) string {
	if errors.As(err, new(*net.OpError)) {
		return "socket"
	}
	if _, ok := err.(*net.OpError); ok { // want
		return "bare"
	}
	return "other"
}

// A wrapped error passes the assertion by.
func AssertionThenAs(err error) string {
	if _, ok := err.(net.Error); ok {
		return "network"
	}
	if errors.As(err, new(*net.OpError)) {
		return "socket"
	}
	return "other"
}

func Twice(err error) string {
	if errors.As(err, new(*fs.PathError)) {
		return "file"
	}
	if errors.As(err, new(*os.PathError)) { // want
		return "path"
	}
	return "other"
}

func TimeoutInterface(err error) string {
	if errors.As(err, new(interface{ Timeout() bool })) {
		return "timeout"
	}
	if errors.As(err, new(net.Error)) { // want
		return "network"
	}
	return "other"
}

func NetErrorThenTimeoutInterface(err error) string {
	if errors.As(err, new(net.Error)) {
		return "network"
	}
	if errors.As(err, new(interface{ Timeout() bool })) {
		return "timeout"
	}
	return "other"
}

// That DNS errors mostly come inside an *net.OpError is the catalogue's knowledge, not the types'.
func OpErrorThenDNSError(err error) string {
	if errors.As(err, new(*net.OpError)) {
		return "socket"
	}
	if errors.As(err, new(*net.DNSError)) {
		return "dns"
	}
	return "other"
}

func RequiresTimeout(err error) string {
	if n, ok := errors.AsType[net.Error](err); ok && n.Timeout() {
		return "timeout"
	}
	if errors.As(err, new(*net.OpError)) {
		return "socket"
	}
	return "other"
}

func BothBranchesReturn(err error) string {
	if n, ok := errors.AsType[net.Error](err); ok {
		if n.Timeout() {
			return "timeout"
		}
		return "network"
	}
	if errors.As(err, new(*net.OpError)) { // want
		return "socket"
	}
	return "other"
}

func RequiresFlag(err error, brief bool) string {
	if brief && errors.As(err, new(net.Error)) {
		return "network"
	}
	if errors.As(err, new(*net.OpError)) {
		return "socket"
	}
	return "other"
}

func FlagSecond(err error, brief bool) string {
	if errors.As(err, new(net.Error)) && brief {
		return "network"
	}
	if errors.As(err, new(*net.OpError)) {
		return "socket"
	}
	return "other"
}

func DoesNotReturn(err error) string {
	if errors.As(err, new(net.Error)) {
		log.Print("network")
	}
	if errors.As(err, new(*net.OpError)) {
		return "socket"
	}
	return "other"
}

func Exits(err error) {
	if errors.As(err, new(net.Error)) {
		log.Fatal("network")
	}
	if errors.As(err, new(*net.OpError)) { // want
		log.Fatal("socket")
	}
}

func Nested(err error) string {
	if errors.As(err, new(net.Error)) {
		if errors.As(err, new(*net.OpError)) {
			return "socket"
		}
		return "network"
	}
	return "other"
}

func SameOutcome(err error) string {
	if errors.As(err, new(net.Error)) {
		return "network"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func SameAnswer(err error) bool {
	return errors.As(err, new(net.Error)) || errors.As(err, new(*net.OpError)) || errors.As(err, new(*net.DNSError))
}

func SameAnswerNarrowed(err error) bool {
	if errors.As(err, new(net.Error)) {
		return true
	}
	var op *net.OpError
	if errors.As(err, &op) && op.Op == "dial" {
		return true
	}
	return false
}

func SameAnswerByTimeout(err error) bool {
	if n, ok := errors.AsType[net.Error](err); ok {
		return n.Timeout()
	}
	if u, ok := errors.AsType[*url.Error](err); ok {
		return u.Timeout()
	}
	return false
}

func TwoErrors(first, second error) string {
	if errors.As(first, new(net.Error)) {
		return "network"
	}
	if errors.As(second, new(*net.OpError)) {
		return "socket"
	}
	return "other"
}

func Retried(work func() error) string {
	err := work()
	if errors.As(err, new(net.Error)) {
		return "network"
	}
	err = work()
	if errors.As(err, new(*net.OpError)) {
		return "socket"
	}
	return "other"
}

func Peeled(err error) string {
	if u, ok := err.(*url.Error); ok {
		err = u.Err
	}
	if _, ok := err.(*url.Error); ok {
		return "nested"
	}
	return "other"
}

func InLoop(errs []error) (socket int) {
	for _, err := range errs {
		if errors.As(err, new(net.Error)) {
			continue
		}
		if errors.As(err, new(*net.OpError)) { // want
			socket++
		}
	}
	return
}

func OneLinkATurn(err error) string {
	for ; err != nil; err = errors.Unwrap(err) {
		if _, ok := err.(*net.OpError); ok {
			return "socket"
		}
		if _, ok := err.(net.Error); ok {
			return "network"
		}
	}
	return "other"
}

func holds[T error](err error) bool { _, ok := errors.AsType[T](err); return ok }

func Generic(err error) string {
	if holds[net.Error](err) {
		return "network"
	}
	if holds[*net.OpError](err) { // want
		return "socket"
	}
	return "other"
}

func TypeParameters[A, B error](err error) string {
	if _, ok := errors.AsType[A](err); ok {
		return "first"
	}
	if _, ok := errors.AsType[B](err); ok {
		return "second"
	}
	return "other"
}

func socketOrFile(err error) bool { return holds[*net.OpError](err) || holds[*fs.PathError](err) }

// Half of the predicate is dead here, but its arm is not.
func PartlyShadowed(err error) string {
	if holds[net.Error](err) {
		return "network"
	}
	if socketOrFile(err) {
		return "system"
	}
	return "other"
}

func InPredicate(err error) bool {
	if errors.As(err, new(net.Error)) {
		return false
	}
	return errors.As(err, new(*net.DNSError)) // want
}

type quotaError struct{}

func (quotaError) Error() string { return "quota" }

func (quotaError) Timeout() bool { return false }

func (quotaError) Temporary() bool { return true }

type authError struct{}

func (authError) Error() string { return "auth" }

func OwnTypes(err error) string {
	switch {
	case errors.As(err, new(net.Error)):
		return "network"
	case errors.As(err, new(quotaError)): // want
		return "quota"
	case errors.As(err, new(authError)):
		return "auth"
	}
	return "other"
}

type job struct{ err error }

func (j *job) FieldChanges(again func()) string {
	if errors.As(j.err, new(net.Error)) {
		return "network"
	}
	again()
	if errors.As(j.err, new(*net.OpError)) {
		return "socket"
	}
	return "other"
}
