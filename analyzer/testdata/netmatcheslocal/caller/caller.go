// Package caller gives file errors to a classifier of another package.
package caller

import (
	"net"
	"os"

	"example.com/fixtures/netmatcheslocal"
)

func File(path string) string {
	return netmatcheslocal.Alone(os.Remove(path)) // want
}

func Socket(c net.Conn) string { _, err := c.Write(nil); return netmatcheslocal.Alone(err) }

// That classifier is wrong whoever calls it, and has its own finding.
func AlreadyReported(path string) string { return netmatcheslocal.BeforePathError(os.Remove(path)) }
