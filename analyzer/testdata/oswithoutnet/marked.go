package oswithoutnet

import (
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
)

// Network failures are marked where they arise, and the mark is tested first.

var errRemote = errors.New("remote")

func MarkedBySentinel(addr string) string {
	err := dial(addr)
	if err != nil {
		err = fmt.Errorf("%w: %w", errRemote, err)
	}
	if errors.Is(err, errRemote) {
		return "peer"
	}
	if system(err) {
		return "disk"
	}
	return "other"
}

type stage int

const (
	stageFetch stage = iota + 1
	stageSave
)

type stageError struct {
	stage stage
	err   error
}

func (e *stageError) Error() string { return e.err.Error() }

func (e *stageError) Unwrap() error { return e.err }

func (e *stageError) Remote() bool { return e.stage == stageFetch }

func staged(addr, path string) error {
	if err := dial(addr); err != nil {
		return &stageError{stageFetch, err}
	}
	if err := os.Remove(path); err != nil {
		return &stageError{stageSave, err}
	}
	return nil
}

func MarkedByField(addr, path string) string {
	err := staged(addr, path)
	if e, ok := errors.AsType[*stageError](err); ok && e.stage == stageFetch {
		return "peer"
	}
	if system(err) {
		return "disk"
	}
	return "other"
}

func MarkedByFieldInSwitch(addr, path string) string {
	var e *stageError
	if errors.As(staged(addr, path), &e) {
		switch e.stage {
		case stageSave:
			if system(e.err) {
				return "disk"
			}
		}
	}
	return "other"
}

func MarkedByMethod(addr, path string) string {
	err := staged(addr, path)
	var marked interface{ Remote() bool }
	if errors.As(err, &marked) && marked.Remote() {
		return "peer"
	}
	if system(err) {
		return "disk"
	}
	return "other"
}

func MarkIgnored(addr, path string) string {
	if system(staged(addr, path)) { // want
		return "disk"
	}
	return "other"
}

type peerError struct{ error }

func (e peerError) Unwrap() error { return e.error }

func (e peerError) Is(target error) bool { return target == errRemote }

func MarkedByIsMethod(addr string) string {
	var err error = peerError{dial(addr)}
	if errors.Is(err, errRemote) {
		return "peer"
	}
	if system(err) {
		return "disk"
	}
	return "other"
}

func MarkedByText(addr string) string {
	err := fmt.Errorf("upstream: %w", dial(addr))
	if strings.HasPrefix(err.Error(), "upstream") {
		return "peer"
	}
	if system(err) {
		return "disk"
	}
	return "other"
}

func MarkedByItsOwnText(addr string) string {
	err := dial(addr)
	if err != nil && strings.Contains(err.Error(), "dial tcp") {
		return "peer"
	}
	if system(err) {
		return "disk"
	}
	return "other"
}

func MarkedByVariable(addr, path string) string {
	at, err := stageFetch, dial(addr)
	if err == nil {
		at, err = stageSave, os.Remove(path)
	}
	if at == stageSave && system(err) {
		return "disk"
	}
	return "other"
}

func advise(err error, remote bool) string {
	if remote {
		return "peer"
	}
	if system(err) {
		return "disk"
	}
	return "other"
}

func MarkedByArgument(addr, path string) string {
	if err := dial(addr); err != nil {
		return advise(err, true)
	}
	return advise(os.Remove(path), false)
}

func TakenOutByUnknownPredicate(addr string, remote func(error) bool) string {
	err := dial(addr)
	if remote(err) {
		return "peer"
	}
	if system(err) {
		return "disk"
	}
	return "other"
}

func hideSockets(err error) error {
	if errors.As(err, new(*net.OpError)) {
		return errRemote
	}
	return err
}

func ReplacedOnTheWay(addr string) string {
	if system(hideSockets(dial(addr))) {
		return "disk"
	}
	return "other"
}
