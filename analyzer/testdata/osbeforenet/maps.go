package osbeforenet

import (
	"errors"
	"net"
	"syscall"
)

var errnoAdvice = map[syscall.Errno]string{syscall.ENOSPC: "free some space", syscall.EIO: "check the drive"}

func MapWithFallback(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) { // want
		if advice, ok := errnoAdvice[errno]; ok {
			return advice
		}
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

func NarrowedByAdvice(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) && errnoAdvice[errno] != "" {
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

var registered = map[syscall.Errno]string{}

func Register(errno syscall.Errno, advice string) { registered[errno] = advice }

// A map that changes may hold the socket errnos too.
func MapThatChanges(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) {
		if advice, ok := registered[errno]; ok {
			return advice
		}
		return "disk"
	}
	if errors.As(err, new(*net.OpError)) {
		return "network"
	}
	return "other"
}

var byKind = map[string]func(error) bool{
	"disk":    func(err error) bool { return errors.As(err, new(syscall.Errno)) },
	"network": func(err error) bool { return errors.As(err, new(*net.OpError)) },
}

func MapOfMatchers(err error) string {
	for _, kind := range []string{"disk", "network"} {
		if byKind[kind](err) { // want
			return kind
		}
	}
	return "other"
}

func MapOfMatchersNetworkFirst(err error) string {
	for _, kind := range []string{"network", "disk"} {
		if byKind[kind](err) {
			return kind
		}
	}
	return "other"
}
