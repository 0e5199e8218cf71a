// Package rangefunc returns from the bodies of loops over functions.
package rangefunc

import (
	"errors"
	"iter"
	"net"
	"syscall"
)

func links(err error) iter.Seq[error] {
	return func(yield func(error) bool) {
		for link := err; link != nil && yield(link); link = errors.Unwrap(link) {
		}
	}
}

func Label(err error) string {
	for link := range links(err) {
		if _, ok := link.(syscall.Errno); ok { // planted os-before-net
			return "disk"
		}
	}
	for link := range links(err) {
		if _, ok := link.(*net.OpError); ok {
			return "network"
		}
	}
	return "other"
}

func Pairs(err error, done func(error)) (n int) {
outer:
	for a := range links(err) {
		defer done(a)
		for b := range links(a) {
			if n++; errors.Unwrap(b) == nil {
				continue outer
			}
		}
	}
	return n
}
