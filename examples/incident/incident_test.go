package main

import (
	"errors"
	"io/fs"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/errclasslint/errclasslint/classifier/classifiertest"
	"github.com/errclasslint/errclasslint/examples/incident/faulty"
	"github.com/errclasslint/errclasslint/examples/incident/fixed"
	"github.com/errclasslint/errclasslint/examples/incident/job"
)

const (
	assignment = "report-7"
	retryDelay = 50 * time.Millisecond
)

var workers = map[string]worker{"faulty": faulty.Run, "fixed": fixed.Run}

// A rig is a stored assignment and a TLS coordinator that records its requests.
type rig struct {
	job.Config
	coordinator job.Coordinator
	log         strings.Builder

	mu       sync.Mutex
	requests []string
	arrivals []time.Time
}

// newRig returns a rig whose coordinator resets its first connections.
func newRig(t *testing.T, resets int) *rig {
	r := &rig{coordinator: job.Coordinator{Token: classifiertest.Secret}}
	handler := classifiertest.FailFirst(t, resets, classifiertest.Reset, &r.coordinator)
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		r.mu.Lock()
		r.requests = append(r.requests, req.Method+" "+req.URL.Path)
		r.arrivals = append(r.arrivals, time.Now())
		r.mu.Unlock()
		handler.ServeHTTP(w, req)
	}))
	t.Cleanup(server.Close)

	r.Config = job.Config{
		Dir:         t.TempDir(),
		Coordinator: server.URL,
		Token:       classifiertest.Secret,
		Client:      server.Client(),
		Log:         slog.New(slog.NewTextHandler(&r.log, &slog.HandlerOptions{ReplaceAttr: dropTime})),
		Attempts:    3,
		RetryDelay:  retryDelay,
	}
	if err := r.Assign(assignment); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *rig) wantLog(t *testing.T, phrases ...string) {
	t.Helper()
	log := r.log.String()
	for _, phrase := range phrases {
		if !strings.Contains(log, phrase) {
			t.Errorf("the log lacks %q:\n%s", phrase, log)
		}
	}
	for _, private := range []string{r.Token, "https://", "127.0.0.1", "/status/", r.Dir} {
		if strings.Contains(log, private) {
			t.Errorf("the log leaks %q:\n%s", private, log)
		}
	}
}

func runThroughReset(t *testing.T, run worker) *rig {
	t.Helper()
	r := newRig(t, 1)
	if err := run(t.Context(), r.Config); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestFaultyWorkerBlamesTheDisk(t *testing.T) {
	runThroughReset(t, faulty.Run).wantLog(t, "local I/O operation failed")
}

func TestFixedWorkerBlamesTheNetwork(t *testing.T) {
	r := runThroughReset(t, fixed.Run)
	r.wantLog(t, "network operation failed: reset", `step="status request"`)
	if strings.Contains(r.log.String(), "local") {
		t.Errorf("the log still blames the disk:\n%s", &r.log)
	}
}

func TestStorageFailureIsStillLocal(t *testing.T) {
	for name, run := range workers {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, 0)
			if err := os.Mkdir(r.ResultPath(), 0o700); err != nil {
				t.Fatal(err)
			}
			if err := run(t.Context(), r.Config); err == nil {
				t.Fatal("wrote a result over a directory")
			}
			r.wantLog(t, "local I/O operation failed", "attempt=3")
			if id, _ := r.Take(); id != assignment || len(r.coordinator.Receipts()) != 0 {
				t.Error("the assignment counts as finished")
			}
		})
	}
}

func TestRetryIsUnchanged(t *testing.T) {
	attempts := map[string][]string{}
	for name, run := range workers {
		t.Run(name, func(t *testing.T) {
			r := runThroughReset(t, run)
			r.mu.Lock()
			defer r.mu.Unlock()
			attempts[name] = r.requests

			want := []string{"GET /status/" + assignment, "GET /status/" + assignment, "POST /receipts/" + assignment}
			if !slices.Equal(r.requests, want) {
				t.Fatalf("got requests %q, want %q", r.requests, want)
			}
			if waited := r.arrivals[1].Sub(r.arrivals[0]); waited < retryDelay {
				t.Errorf("retried after %v, want at least %v", waited, retryDelay)
			}
			if result, err := os.ReadFile(r.ResultPath()); string(result) != assignment+"\n" {
				t.Errorf("got result %q, %v; want the work done once", result, err)
			}
			if got := r.coordinator.Receipts(); !slices.Equal(got, []string{assignment}) {
				t.Errorf("got receipts %q, want one", got)
			}
			if _, err := r.Take(); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("the assignment is still stored: %v", err)
			}
		})
	}
	if len(attempts) == len(workers) && !slices.Equal(attempts["faulty"], attempts["fixed"]) {
		t.Errorf("the workers' attempts differ: %q", attempts)
	}
}

func TestRejectionIsNotRetried(t *testing.T) {
	for name, run := range workers {
		r := newRig(t, 0)
		r.Token = "revoked"
		if err := run(t.Context(), r.Config); !errors.Is(err, job.ErrRejected) || strings.Contains(r.log.String(), "attempt=2") {
			t.Errorf("%s: got %v after\n%s", name, err, &r.log)
		}
	}
}
