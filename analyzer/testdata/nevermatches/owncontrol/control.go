// Package owncontrol supplies hooks whose errors come back inside the standard layers.
package owncontrol

import (
	"errors"
	"net"
	"net/http"
	"syscall"
)

func Refused(addr string) bool {
	d := net.Dialer{Control: func(string, string, syscall.RawConn) error { return syscall.ECONNREFUSED }}
	_, err := d.Dial("tcp", addr)
	return errors.Unwrap(err) == syscall.ECONNREFUSED
}

func Redirected(target string) bool {
	c := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrServerClosed }}
	_, err := c.Get(target)
	return errors.Is(err, http.ErrServerClosed)
}
