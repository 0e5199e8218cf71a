// Package caller depends on the concrete type of another package's error.
package caller

import (
	"net/http"
	"net/url"

	"example.com/scratch/status"
)

func Method(c *http.Client) string {
	_, err := status.Get(c)
	if urlErr, ok := err.(*url.Error); ok {
		return urlErr.Op
	}
	return "none"
}
