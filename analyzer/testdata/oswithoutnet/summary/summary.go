// Package summary has a classifier that is right until someone gives it a network failure.
package summary

import (
	"errors"
	"log"
	"net"
	"syscall"
)

func Of(err error) string {
	if errors.As(err, new(syscall.Errno)) {
		return "local I/O failed"
	}
	return "failed"
}

func Log(err error) { log.Print(Of(err)) }

func Careful(err error) string {
	if errors.As(err, new(*net.OpError)) {
		return "network failed"
	}
	return Of(err)
}
