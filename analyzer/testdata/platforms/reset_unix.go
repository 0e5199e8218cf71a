//go:build unix

package platforms

import (
	"errors"
	"net"
	"os"
	"syscall"
)

func Reset(c net.Conn) bool { _, err := c.Read(nil); return errors.Is(err, syscall.ECONNRESET) }

func ResetByEquality(c net.Conn) bool { _, err := c.Read(nil); return err == syscall.ECONNRESET } // want

func RobsReset(err error) string {
	if errors.As(err, new(*os.SyscallError)) { // want
		return "disk"
	}
	if errors.Is(err, syscall.ECONNRESET) {
		return "network"
	}
	return "other"
}
