package support

import "net"

func Send(c net.Conn) error { _, err := c.Write(nil); return err }
