// Package job holds what the faulty and the fixed worker share: their settings,
// the assignment on disk, and the coordinator that they report to.
package job

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/errclasslint/errclasslint/classifier"
)

// Config is a worker's settings.
type Config struct {
	Dir         string // holds the assignment and its result
	Coordinator string // a base URL
	Token       string
	Client      *http.Client
	Log         *slog.Logger
	Attempts    int
	RetryDelay  time.Duration
}

// ErrRejected means that the coordinator said no, so a retry would not help.
var ErrRejected = errors.New("rejected by the coordinator")

// AssignmentPath is the file that names the assignment until it is finished.
func (c Config) AssignmentPath() string { return filepath.Join(c.Dir, "assignment") }

// ResultPath is the file that gains a line each time that work is done.
func (c Config) ResultPath() string { return filepath.Join(c.Dir, "result") }

// Assign stores an assignment.
func (c Config) Assign(id string) error {
	return os.WriteFile(c.AssignmentPath(), []byte(id), 0o600)
}

// Take returns the stored assignment, and leaves it stored in case of a crash.
func (c Config) Take() (id string, err error) {
	data, err := os.ReadFile(c.AssignmentPath())
	return string(data), err
}

// Work does the assignment.
func (c Config) Work(id string) error {
	f, err := os.OpenFile(c.ResultPath(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(f, id)
	return errors.Join(err, f.Close())
}

// Finish gets a receipt for the assignment, and then forgets it.
func (c Config) Finish(ctx context.Context, id string) error {
	req, err := c.NewRequest(ctx, http.MethodPost, "/receipts/"+id)
	if err != nil {
		return err
	}
	resp, err := c.Client.Do(req)
	if err != nil {
		return classifier.WrapTransport("receipt request", err)
	}
	resp.Body.Close()
	if resp.StatusCode != http.StatusCreated {
		return ErrRejected
	}
	return os.Remove(c.AssignmentPath())
}

// NewRequest returns an authenticated request to the coordinator.
func (c Config) NewRequest(ctx context.Context, method, path string) (*http.Request, error) {
	req, err := http.NewRequestWithContext(ctx, method, c.Coordinator+path, nil)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Authorization", "Bearer "+c.Token)
	return req, nil
}

// Pause waits for the retry delay, and reports whether ctx outlasted it.
func (c Config) Pause(ctx context.Context) bool {
	select {
	case <-time.After(c.RetryDelay):
		return true
	case <-ctx.Done():
		return false
	}
}
