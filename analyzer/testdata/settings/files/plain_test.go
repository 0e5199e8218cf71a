package files

import (
	"fmt"
	"io/fs"
	"net"
	"testing"
)

// That a test file imports testing does not make the package test support.
func TestReason(t *testing.T) {
	_, err := net.Dial("tcp", "127.0.0.1:0")
	if reason(err) == "" || !missing(fs.ErrNotExist) {
		t.Fail()
	}
}

func InTest(c net.Conn) error { _, err := c.Write(nil); return fmt.Errorf("send: %v", err) }
