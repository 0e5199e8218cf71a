// Package ownconn supplies its own connection and listener, which fail in their own way.
package ownconn

import (
	"context"
	"io"
	"net"
	"net/http"
)

type conn struct {
	net.Conn
	ctx context.Context
}

func (c conn) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Conn.Read(p)
}

func Bind(ctx context.Context, c net.Conn) net.Conn { return conn{c, ctx} }

func Canceled(c net.Conn) bool { _, err := c.Read(nil); return err == context.Canceled }

func CanceledThroughReadFull(c net.Conn) bool {
	_, err := io.ReadFull(c, nil)
	return err == context.Canceled
}

// A *net.TCPConn is the standard one whatever the package supplies.
func Concrete(c *net.TCPConn) bool { _, err := c.Read(nil); return err == context.Canceled } // want

type listener struct{ net.Listener }

func (listener) Accept() (net.Conn, error) { return nil, net.ErrClosed }

func Closed() net.Listener { return listener{} }

func Stopped(l net.Listener) bool { _, err := l.Accept(); return err == net.ErrClosed }

func Served(l net.Listener) bool { return http.Serve(l, nil) == net.ErrClosed }
