// Incident runs a faulty worker and its corrected twin through the same
// connection reset, and prints what each of them logs.
package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"sync/atomic"
	"time"

	"github.com/errclasslint/errclasslint/examples/incident/faulty"
	"github.com/errclasslint/errclasslint/examples/incident/fixed"
	"github.com/errclasslint/errclasslint/examples/incident/job"
)

type worker func(context.Context, job.Config) error

func main() {
	if err := errors.Join(replay("faulty", faulty.Run), replay("fixed", fixed.Run)); err != nil {
		log.Fatal(err)
	}
}

func replay(name string, run worker) error {
	dir, err := os.MkdirTemp("", "incident")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	coordinator := &job.Coordinator{Token: "made-up-token"}
	server := httptest.NewTLSServer(resetFirst(coordinator))
	defer server.Close()

	config := job.Config{
		Dir:         dir,
		Coordinator: server.URL,
		Token:       coordinator.Token,
		Client:      server.Client(),
		Log:         slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{ReplaceAttr: dropTime})),
		Attempts:    3,
		RetryDelay:  100 * time.Millisecond,
	}
	if err := config.Assign("report-7"); err != nil {
		return err
	}
	fmt.Printf("%s worker:\n", name)
	return run(context.Background(), config)
}

// resetFirst answers the first request with a TCP reset. In a test, use
// classifiertest.FailFirst.
func resetFirst(next http.Handler) http.Handler {
	var done atomic.Bool
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if done.Swap(true) {
			next.ServeHTTP(w, r)
			return
		}
		conn, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			panic(http.ErrAbortHandler)
		}
		tcp := conn.(*tls.Conn).NetConn().(*net.TCPConn)
		_ = tcp.SetLinger(0)
		tcp.Close()
	})
}

func dropTime(_ []string, a slog.Attr) slog.Attr {
	if a.Key == slog.TimeKey {
		return slog.Attr{}
	}
	return a
}
