//go:build !unix

package gocmd

import "os/exec"

// cancelChildrenToo has nothing to arrange: Windows sends an interrupt to every process of the console.
func cancelChildrenToo(*exec.Cmd) {}
