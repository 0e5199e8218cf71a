package platforms

import (
	"errors"
	"net"
	"os"
	"syscall"
)

func Reset(c net.Conn) bool { _, err := c.Read(nil); return errors.Is(err, syscall.WSAECONNRESET) }

func ResetByEquality(c net.Conn) bool {
	_, err := c.Read(nil)
	return err == syscall.WSAECONNRESET // want
}

func RobsReset(err error) string {
	if errors.As(err, new(*os.SyscallError)) { // want
		return "disk"
	}
	if errors.Is(err, syscall.WSAECONNRESET) {
		return "network"
	}
	return "other"
}

func LoadLibrary(name string) bool {
	_, err := syscall.LoadDLL(name)
	_, ok := err.(*syscall.DLLError)
	return ok
}
