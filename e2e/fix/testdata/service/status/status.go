// Package status makes requests, and mishandles their errors.
package status

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"

	"github.com/errclasslint/errclasslint/classifier"
)

const target = "http://127.0.0.1/status"

// Get has no safe fix: package caller asserts the type of its error.
func Get(c *http.Client) (*http.Response, error) {
	return c.Get(target)
}

func Compared(c *http.Client) string {
	_, err := c.Get(target)
	if op, ok := err.(*net.OpError); ok && op.Op == "dial" {
		return "down"
	}
	return "failed"
}

func flatten(c *http.Client) error {
	if _, err := c.Get(target); err != nil {
		return fmt.Errorf("status: %v", err)
	}
	return nil
}

func Flattened(c *http.Client) string {
	if op, ok := errors.AsType[*net.OpError](flatten(c)); ok && op.Op == "dial" {
		return "down"
	}
	return "failed"
}

func body(c *http.Client) ([]byte, error) {
	resp, err := c.Get(target)
	if err != nil {
		return nil, nil
	}
	defer resp.Body.Close()
	return io.ReadAll(resp.Body)
}

func Body(c *http.Client) string {
	switch _, err := body(c); {
	case err == nil:
		return "nothing"
	case classifier.IsNetwork(err):
		return "network"
	}
	return "failed"
}

func reply(c net.Conn) (int, error) {
	return c.Read(make([]byte, 64))
}

func Reply(c net.Conn) string {
	if _, err := c.Write([]byte("status\n")); err != nil {
		return "unsent"
	}
	switch _, err := reply(c); {
	case err == nil:
		return "answered"
	case err == io.EOF:
		return "ended"
	}
	return "failed"
}
