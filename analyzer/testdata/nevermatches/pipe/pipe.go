// Package pipe visibly uses a connection that is no socket.
package pipe

import (
	"io"
	"net"
)

func Closed() bool { c, _ := net.Pipe(); _, err := c.Read(nil); return err == io.ErrClosedPipe }
