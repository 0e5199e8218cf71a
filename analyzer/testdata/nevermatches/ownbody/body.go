// Package ownbody replaces a response's body with one that fails in its own way.
package ownbody

import (
	"errors"
	"io"
	"net/http"
)

func TooLarge(resp *http.Response) bool {
	resp.Body = http.MaxBytesReader(nil, resp.Body, 1<<20)
	_, err := io.ReadAll(resp.Body)
	return errors.As(err, new(*http.MaxBytesError))
}
