// Package borrowedconn visibly takes its connection from another package.
package borrowedconn

import (
	"context"
	"net"

	"example.com/fixtures/nevermatches/ownconn"
)

func Canceled(ctx context.Context, c net.Conn) bool {
	_, err := ownconn.Bind(ctx, c).Read(nil)
	return err == context.Canceled
}

func Stopped() bool { _, err := ownconn.Closed().Accept(); return err == net.ErrClosed }

func Standard(addr string) bool { _, err := net.Dial("tcp", addr); return err == context.Canceled } // want
