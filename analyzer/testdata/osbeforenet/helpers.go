package osbeforenet

import (
	"errors"
	"io/fs"
	"iter"
	"log"
	"net"
	"net/url"
	"os"
	"syscall"

	"example.com/fixtures/osbeforenet/match"
	"example.com/fixtures/osbeforenet/policy"
	"example.com/fixtures/osbeforenet/site"
)

func Generic(err error) string {
	if match.Type[syscall.Errno](err) { // want
		return "disk"
	}
	if match.Type[*net.OpError](err) {
		return "network"
	}
	return "other"
}

func GenericFile(err error) string {
	if match.Type[*fs.PathError](err) {
		return "disk"
	}
	if match.Type[*net.OpError](err) {
		return "network"
	}
	return "other"
}

func GenericResult(err error) string {
	if _, ok := match.Find[*os.SyscallError](err); ok { // want
		return "disk"
	}
	if match.Socket(err) {
		return "network"
	}
	return "other"
}

func GenericNarrowed(err error) string {
	if errno, ok := match.Find[syscall.Errno](err); ok && errno == syscall.EIO {
		return "disk"
	}
	if match.Socket(err) {
		return "network"
	}
	return "other"
}

func GenericOutcome[T any](err error, disk, network, other T) T {
	if match.System(err) { // want
		return disk
	}
	if match.Socket(err) {
		return network
	}
	return other
}

func TwoImports(err error) string {
	if policy.Ours(err) { // want
		return "disk"
	}
	if policy.Theirs(err) {
		return "network"
	}
	return "other"
}

func ThreeImports(err error) string {
	if site.Ours(err) { // want
		return "disk"
	}
	if match.Socket(err) {
		return "network"
	}
	return "other"
}

func ThreeImportsGuarded(err error) string {
	if site.OursOnly(err) {
		return "disk"
	}
	if match.Socket(err) {
		return "network"
	}
	return "other"
}

func MethodValue(err error) string {
	ours := policy.Judge{}.Ours
	if ours(err) { // want
		return "disk"
	}
	if match.Socket(err) {
		return "network"
	}
	return "other"
}

func MethodExpression(err error) string {
	if policy.Judge.Ours(policy.Judge{}, err) { // want
		return "disk"
	}
	if match.Socket(err) {
		return "network"
	}
	return "other"
}

func CapturingClosure(err error) string {
	holds := func(target any) bool { return errors.As(err, target) }
	switch {
	case holds(new(syscall.Errno)): // want
		return "disk"
	case holds(new(*net.OpError)):
		return "network"
	}
	return "other"
}

func holdsAny(err error, targets ...any) bool {
	for _, target := range targets {
		if errors.As(err, target) {
			return true
		}
	}
	return false
}

func VariadicTargets(err error) string {
	if holdsAny(err, new(*fs.PathError), new(*os.SyscallError)) { // want
		return "disk"
	}
	if holdsAny(err, new(*url.Error), new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func VariadicFileTargets(err error) string {
	if holdsAny(err, new(*fs.PathError), new(*os.LinkError)) {
		return "disk"
	}
	if holdsAny(err, new(*url.Error), new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func errnoOf(err error) syscall.Errno { var errno syscall.Errno; errors.As(err, &errno); return errno }

func ExtractedErrno(err error) string {
	if errnoOf(err) != 0 { // want
		return "disk"
	}
	if match.Socket(err) {
		return "network"
	}
	return "other"
}

func ExtractedErrnoCompared(err error) string {
	if errnoOf(err) == syscall.ENOSPC {
		return "disk"
	}
	if match.Socket(err) {
		return "network"
	}
	return "other"
}

func recursivelySystem(err error) bool {
	if err == nil {
		return false
	}
	if _, ok := err.(syscall.Errno); ok {
		return true
	}
	return recursivelySystem(errors.Unwrap(err))
}

func RecursivePredicate(err error) string {
	if recursivelySystem(err) { // want
		return "disk"
	}
	if match.Socket(err) {
		return "network"
	}
	return "other"
}

// Each turn looks at one link, and the *net.OpError comes first.
func RecursiveSwitch(err error) string {
	switch err.(type) {
	case nil:
		return "other"
	case syscall.Errno:
		return "disk"
	case *net.OpError:
		return "network"
	}
	return RecursiveSwitch(errors.Unwrap(err))
}

func LoopForErrnoFirst(err error) string {
	for link := err; link != nil; link = errors.Unwrap(link) {
		if _, ok := link.(syscall.Errno); ok { // want
			return "disk"
		}
	}
	if match.Socket(err) {
		return "network"
	}
	return "other"
}

func LoopWithOwnUnwrap(err error) string {
	for {
		switch link := err.(type) {
		case *os.SyscallError:
			return "disk"
		case *net.OpError:
			return "network"
		case interface{ Unwrap() error }:
			err = link.Unwrap()
		default:
			return "other"
		}
	}
}

func RangeOverChain(err error) string {
	for link := range match.Chain(err) {
		if _, ok := link.(syscall.Errno); ok { // want
			return "disk"
		}
	}
	if match.Socket(err) {
		return "network"
	}
	return "other"
}

func RangeOverChainOutermost(err error) string {
	for link := range match.Chain(err) {
		switch link.(type) {
		case syscall.Errno:
			return "disk"
		case *net.OpError:
			return "network"
		}
	}
	return "other"
}

func RangeOverErrors(errs iter.Seq[error]) (disk, network int) {
	for err := range errs {
		if match.System(err) { // want
			disk++
		} else if match.Socket(err) {
			network++
		}
	}
	return
}

func RangeOverSlice(errs []error) map[string]int {
	counts := map[string]int{}
	for _, err := range errs {
		switch {
		case match.System(err): // want
			counts["disk"]++
		case match.Socket(err):
			counts["network"]++
		}
	}
	return counts
}

func RangeOverChannel(errs <-chan error) {
	for err := range errs {
		if match.System(err) { // want
			log.Print("disk")
			continue
		}
		if match.Socket(err) {
			log.Print("network")
		}
	}
}

func describeSystem(err error) (string, bool) {
	if match.System(err) {
		return "disk", true
	}
	return "", false
}

func describeSocket(err error) (string, bool) {
	if match.Socket(err) {
		return "network", true
	}
	return "", false
}

func StagesNetworkFirst(err error) string {
	if kind, ok := describeSocket(err); ok {
		return kind
	}
	if kind, ok := describeSystem(err); ok {
		return kind
	}
	return "other"
}

// The caller takes socket errors out, and the helper has no network arm to rob.
func CallerFirst(err error) string {
	if match.Socket(err) {
		return "network"
	}
	kind, _ := describeSystem(err)
	return kind
}

// The finding stands in the function that picks the outcome, and not again in its caller.
func CallsFaulty(err error) string { return "failed: " + Generic(err) }
