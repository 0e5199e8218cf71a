// Package faulty is the worker as it was: it logs a connection reset as a disk
// error. It is wrong on purpose; package fixed is its corrected twin.
package faulty

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"syscall"

	"github.com/errclasslint/errclasslint/examples/incident/job"
)

// Run does the stored assignment, and retries until it has a receipt.
func Run(ctx context.Context, c job.Config) error {
	for n := 1; ; n++ {
		err := attempt(ctx, c)
		if err == nil {
			c.Log.Info("assignment finished", "attempt", n)
			return nil
		}
		c.Log.Error(summary(err), "attempt", n)
		if n >= c.Attempts || errors.Is(err, job.ErrRejected) || !c.Pause(ctx) {
			return err
		}
	}
}

func attempt(ctx context.Context, c job.Config) error {
	id, err := c.Take()
	if err != nil {
		return err
	}
	if err := checkStatus(ctx, c, id); err != nil {
		return err
	}
	if err := c.Work(id); err != nil {
		return err
	}
	return c.Finish(ctx, id)
}

func checkStatus(ctx context.Context, c job.Config, id string) error {
	req, err := c.NewRequest(ctx, http.MethodGet, "/status/"+id)
	if err != nil {
		return err
	}
	resp, err := c.Client.Do(req)
	if err != nil {
		return fmt.Errorf("status request: %w", err)
	}
	resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return job.ErrRejected
	}
	return nil
}

// summary keeps an error's text out of the log, since URLs and paths are private.
func summary(err error) string {
	var pathErr *fs.PathError
	var errno syscall.Errno
	switch {
	case errors.Is(err, context.Canceled):
		return "operation canceled"
	case errors.As(err, &pathErr), errors.As(err, &errno):
		return "local I/O operation failed"
	default:
		return "operation failed"
	}
}
