// Package fixed is the corrected worker: it logs where a failure came from, and
// retries exactly as package faulty does.
package fixed

import (
	"context"
	"errors"
	"log/slog"
	"net/http"

	"github.com/errclasslint/errclasslint/classifier"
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
		c.Log.Error(classifier.Summary(err), "attempt", n, step(err))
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
		return classifier.WrapTransport("status request", err)
	}
	resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return job.ErrRejected
	}
	return nil
}

// step names the request that failed, if one did. The names are this program's
// own constants, so they are safe to log.
func step(err error) slog.Attr {
	if transport, ok := errors.AsType[*classifier.TransportError](err); ok {
		return slog.String("step", transport.Op)
	}
	return slog.Attr{}
}
