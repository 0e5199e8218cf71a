// Package readscause asks a context for its cause, and sets none.
package readscause

import (
	"context"
	"net/http"
	"os"
)

func Cause(ctx context.Context) bool { return context.Cause(ctx) == os.ErrDeadlineExceeded }

func Request(target string) bool { _, err := http.Get(target); return err == context.Canceled } // want
