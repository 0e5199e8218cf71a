// Package generics has functions and types that instantiate each other.
package generics

import (
	"errors"
	"net"
	"syscall"
)

type left[A, B error] struct{ next *right[B, A] }

type right[A, B error] struct{ next *left[A, B] }

func (l *left[A, B]) holds(err error) bool {
	if l != nil && l.next != nil {
		return l.next.holds(err)
	}
	return has[A](err)
}

func (r *right[A, B]) holds(err error) bool { return r.next.holds(err) }

func has[T error](err error) bool {
	var target T
	return errors.As(err, &target)
}

func former[A, B error](err error, turns int) bool {
	if turns > 0 {
		return latter[B, A](err, turns-1)
	}
	return has[A](err)
}

func latter[A, B error](err error, turns int) bool { return former[B, A](err, turns) }

func Either(err error, l *left[*net.DNSError, *net.OpError]) bool { return l.holds(err) }

func Label(err error, turns int) string {
	switch {
	case former[syscall.Errno, *net.DNSError](err, turns): // planted os-before-net
		return "disk"
	case latter[*net.DNSError, *net.OpError](err, turns):
		return "network"
	}
	return "other"
}
