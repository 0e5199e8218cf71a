// Package files has the same fault in an ordinary, a generated and a test file.
package files

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"syscall"
)

func Plain(c net.Conn) error { _, err := c.Write(nil); return err }

// Only a test gives this a network failure, and callers in tests do not count.
func reason(err error) string {
	if errors.As(err, new(syscall.Errno)) {
		return "disk"
	}
	return "other"
}

func Remove(path string) string { return reason(os.Remove(path)) }

// Only a test gives this an error that matches.
func missing(err error) bool { return err == fs.ErrNotExist }

func Missing(path string) bool { return missing(os.Remove(path)) }

// The origin is in a generated file, and the fault in this one.
func FlattensGenerated(c net.Conn) error { return fmt.Errorf("send: %v", Generated(c)) }
