// Package owncause cancels with a cause, which a request then gives back.
package owncause

import (
	"context"
	"errors"
	"net/http"
)

func Shutdown(ctx context.Context, req *http.Request) bool {
	ctx, cancel := context.WithCancelCause(ctx)
	cancel(http.ErrServerClosed)
	_, err := http.DefaultClient.Do(req.WithContext(ctx))
	return errors.Is(err, http.ErrServerClosed)
}

// The cause still comes inside a *url.Error.
func Bare(req *http.Request) bool {
	_, err := http.DefaultClient.Do(req)
	return err == context.Canceled // want
}
